/* A texture as the operands of a script line. */
#ifndef CRASHSPR_EMIT_PRINT_TEXTURE_H
#define CRASHSPR_EMIT_PRINT_TEXTURE_H

#include "base/buffer.h"
#include "model/animation.h"

/* What keeps the dialect's fields from giving this frame's bytes, or NULL. */
const char *texture_obstacle(const Frame *frame, AnimationType type, Game game, Dialect dialect);

/* Appends the fields of a frame that has no obstacle. */
void texture_print_fields(Buffer *out, const Frame *frame, Game game, Dialect dialect);
void texture_print_raw(Buffer *out, const Frame *frame, Game game);

#endif
