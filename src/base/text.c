#include "base/text.h"

enum { LONGEST_SUGGESTED_WORD = 40 };

size_t utf8_decode(const char *text, size_t size, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code_point = size ? bytes[0] : 0;
    if (*code_point < 0x80) {
        return size > 0;
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > size) {
        return 0;
    }
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) {
        return 0;
    }
    *code_point = value;
    return length;
}

void utf8_append(Buffer *out, uint32_t code_point) {
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    int tail = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_u8(out, (uint8_t)(lead[tail] | code_point >> 6 * tail));
    while (tail--) {
        buffer_u8(out, (uint8_t)(0x80 | (code_point >> 6 * tail & 0x3F)));
    }
}

/* Direction overrides count too, since they reorder what a terminal shows. */
static bool is_control(uint32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

static bool is_wide(uint32_t c) {
    return (c >= 0x2E80 && c < 0xD7A4) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
}

size_t text_append_printable(Buffer *out, const char *text, size_t size) {
    size_t columns = 0;
    for (size_t at = 0; at < size;) {
        uint32_t c;
        size_t length = utf8_decode(text + at, size - at, &c);
        size_t before = out->size;
        if (c == '\t') {
            buffer_puts(out, "    ");
            columns += 4;
        } else if (length == 0 || is_control(c)) {
            buffer_printf(out, "<%02X>", (unsigned)c);
            columns += out->size - before;
        } else {
            buffer_append(out, text + at, length);
            columns += is_wide(c) ? 2 : 1;
        }
        at += MAX(length, 1);
    }
    return columns;
}

const char *text_printable(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    text_append_printable(&out, text, strlen(text));
    return buffer_text(&out);
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool text_starts_with_ignoring_case(const char *text, const char *prefix) {
    while (*prefix && lower(*text) == lower(*prefix)) {
        text++;
        prefix++;
    }
    return !*prefix;
}

bool text_equal_ignoring_case(const char *a, const char *b) {
    while (*a && (*a == *b || lower(*a) == lower(*b))) {
        a++;
        b++;
    }
    return *a == *b;
}

/* Insertions, deletions, changes and swaps of neighbours each cost one; letter case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_SUGGESTED_WORD + 1][LONGEST_SUGGESTED_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1])) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t word_length = strlen(suggestion->word);
    size_t length = strlen(candidate);
    size_t tolerance = (MAX(word_length, length) + 2) / 3;
    if (MAX(word_length, length) >
        MIN(LONGEST_SUGGESTED_WORD, MIN(word_length, length) + tolerance)) {
        return;
    }
    size_t distance = edit_distance(suggestion->word, word_length, candidate, length);
    bool is_near = distance <= tolerance && distance < length;
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
