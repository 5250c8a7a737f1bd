/* Strings that stand for bytes: game text, and the hexadecimal of #raw. */
#ifndef CRASHSPR_LOWER_STRINGS_H
#define CRASHSPR_LOWER_STRINGS_H

#include "base/buffer.h"
#include "lower/line.h"

/* The string in the game's character set. Each letter that the game lacks is reported. */
const char *lower_game_text(const Line *line, Operand string);
void lower_hex_bytes(const Line *line, Operand string, Buffer *out);

#endif
