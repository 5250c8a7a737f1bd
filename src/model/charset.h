/* The games' character set: ASCII, and Japanese from byte 0x80 up. */
#ifndef CRASHSPR_MODEL_CHARSET_H
#define CRASHSPR_MODEL_CHARSET_H

#include "base/buffer.h"

/* Appends a character's one or two bytes; false if the games lack it. */
bool charset_encode(Buffer *out, uint32_t code_point);
/* Reads one character from a NUL-ended string such that encoding it gives the same bytes. Returns
 * how many it took, or 0 for a byte that no character gives. */
size_t charset_decode(const char *text, uint32_t *code_point);

#endif
