/* The checks of one texture. */
#ifndef CRASHSPR_CHECK_FRAME_H
#define CRASHSPR_CHECK_FRAME_H

#include "model/animation.h"

/* Checks a frame and sets its has_error and has_warning. A frame from a script line gets its
 * texture here, since a value must be known to fit before it can be stored. */
void check_frame(Diag *diag, Game game, const Animation *animation, Frame *frame);

#endif
