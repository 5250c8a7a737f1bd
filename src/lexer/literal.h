/* The numbers of object code, which may have a fraction and a unit. */
#ifndef CRASHSPR_LEXER_LITERAL_H
#define CRASHSPR_LEXER_LITERAL_H

#include <stdbool.h>
#include <stdint.h>

/* `text` is one that the scanner has matched as a number. False if it does not fit in 32 bits. */
bool literal_value(const char *text, bool is_pal, int32_t *value);

/* `region` may be NULL. */
bool region_is_pal(const char *region);

#endif
