/* #tex, #char and #frag, whose numbers the two dialects order and scale differently. */
#ifndef CRASHSPR_LOWER_FRAME_H
#define CRASHSPR_LOWER_FRAME_H

#include "model/animation.h"
#include "parser/tree.h"

/* Refuses each number that does not fit its field. Where the texture lies is for the checks. */
void lower_frame(Diag *diag, const Statement *statement, Game game, Frame *frame);

#endif
