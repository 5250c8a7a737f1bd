/* UTF-8, letter case and spelling, independent of the locale. */
#ifndef CRASHSPR_BASE_TEXT_H
#define CRASHSPR_BASE_TEXT_H

#include "base/buffer.h"

/* Decodes one character and returns its length in bytes, or 0 if it is not valid UTF-8. */
size_t utf8_decode(const char *text, size_t size, uint32_t *code_point);
void utf8_append(Buffer *out, uint32_t code_point);

/* Appends valid UTF-8 that is safe for a terminal: control characters and stray bytes become
 * <XX>. Returns how many columns it takes. */
size_t text_append_printable(Buffer *out, const char *text, size_t size);
const char *text_printable(Arena *arena, const char *text);

/* A hexadecimal digit's value, or -1. */
static inline int hex_digit(char c) {
    unsigned letter = (unsigned)((c | 0x20) - 'a');
    return (unsigned)(c - '0') < 10 ? c - '0' : letter < 6 ? (int)letter + 10 : -1;
}

bool text_equal_ignoring_case(const char *a, const char *b);
bool text_starts_with_ignoring_case(const char *text, const char *prefix);

/* Finds the likeliest meaning of a misspelt word: offer each candidate, then read `best`, which
 * stays NULL when nothing comes near. Start as `Suggestion s = {.word = word};`. */
typedef struct {
    const char *word;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* "" for one thing, "s" otherwise. */
const char *plural(size_t count);

#endif
