/* Runs checks, and marks the frames that they report for later stages and the preview. */
#ifndef CRASHSPR_COMPILE_MARK_H
#define CRASHSPR_COMPILE_MARK_H

#include "model/script.h"

void mark_frame(Diag *diag, Game game, const Animation *animation, Frame *frame);
/* The checks of whole animations, once their frames are marked. */
void mark_animations(Diag *diag, Script *script);

#endif
