/* Most of a large script is #tex lines of nine plain numbers. Taking those past the scanner and the
 * grammar, which would give the same statement, halves the time of a compilation. */
#ifndef CRASHSPR_PARSER_SHORTCUT_H
#define CRASHSPR_PARSER_SHORTCUT_H

#include "lexer/token.h"

enum { PLAIN_OPERANDS = 9, TEX_WORD_LENGTH = 4 };

/* Reads the numbers of the #tex at `offset` in a NUL-ended text. Returns the offset of the #tex or
 * #sprite that follows, or 0 if the line is anything but plain and must go the long way. */
uint32_t read_plain_line(const char *text, uint32_t offset, Token numbers[PLAIN_OPERANDS]);

#endif
