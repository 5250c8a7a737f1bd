/* Palettes that lie inside pictures. */
#ifndef CRASHSPR_CHECK_OVERLAP_H
#define CRASHSPR_CHECK_OVERLAP_H

#include "model/animation.h"

/* Reports each such palette once. Time grows with the number of frames, not with their pairs. */
typedef struct {
    size_t animation, frame;
} FramePlace;

typedef ARRAY_OF(FramePlace) FramePlaces;

/* A palette is reported once. Returns all the frames that a warning is about. */
FramePlaces check_palette_overlap(Diag *diag, const AnimationList *animations);

#endif
