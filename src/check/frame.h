/* The checks of one texture. */
#ifndef CRASHSPR_CHECK_FRAME_H
#define CRASHSPR_CHECK_FRAME_H

#include "model/animation.h"

void check_frame(Diag *diag, Game game, const Animation *animation, const Frame *frame);

#endif
