/* Palettes that lie inside pictures. */
#ifndef CRASHSPR_CHECK_OVERLAP_H
#define CRASHSPR_CHECK_OVERLAP_H

#include "model/animation.h"

/* Reports each such palette once. Time grows with the number of frames, not with their pairs. */
void check_palette_overlap(Diag *diag, AnimationList *animations);

#endif
