/* Strings that stand for bytes: game text, and the hexadecimal of #raw. */
#ifndef CRASHSPR_PARSER_STRINGS_H
#define CRASHSPR_PARSER_STRINGS_H

#include "base/buffer.h"
#include "parser/syntax.h"

/* The string in the game's character set. Each letter that the game lacks is reported. */
const char *read_game_text(Diag *diag, const Statement *statement, const Token *string);
void read_hex_bytes(Diag *diag, const Statement *statement, const Token *string, Buffer *out);

#endif
