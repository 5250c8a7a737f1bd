/* A run of an animator as an animated PNG, at its real speed. */
#ifndef CRASHSPR_PREVIEW_PLAYBACK_PNG_H
#define CRASHSPR_PREVIEW_PLAYBACK_PNG_H

#include "animator/events.h"
#include "tpage/page.h"

/* Gives no bytes after reporting that the run is too long to draw. Warns of each animation that
 * stays blank for lack of its page. */
Bytes playback_png(Diag *diag, const Script *script, const PageList *pages, Player player,
                   uint32_t ticks);

#endif
