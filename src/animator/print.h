/* Animators and behaviours as text: their own lines for .spr, and their object code for .gooc. */
#ifndef CRASHSPR_ANIMATOR_PRINT_H
#define CRASHSPR_ANIMATOR_PRINT_H

#include "animator/animator.h"
#include "base/buffer.h"

/* Appends to the script's printed animations. Does nothing if it has neither. */
void animators_print(Diag *diag, const Script *script, Dialect dialect, Buffer *out);

#endif
