/* Object code, as gooc source, that does what sequencer.c does. */
#ifndef CRASHSPR_ANIMATOR_GOOC_H
#define CRASHSPR_ANIMATOR_GOOC_H

#include "animator/animator.h"
#include "base/buffer.h"

/* The script must have at least one animator. */
void animators_write_gooc(Diag *diag, const Script *script, Buffer *out);

#endif
