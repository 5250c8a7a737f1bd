/* Who else sees it when an animation is repainted. */
#ifndef CRASHSPR_LEVEL_SHARERS_H
#define CRASHSPR_LEVEL_SHARERS_H

#include "level/repainter.h"
#include "model/reskin.h"

/* Notes each twin, and reports every other user of the page that the change would show in. */
void report_sharers(Repainter *repainter, const Reskin *request, const Animation *animation,
                    const uint8_t *before, const uint8_t *after);

#endif
