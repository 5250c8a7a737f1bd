#include "parser/shortcut.h"

#include "base/text.h"

/* Anything longer is out of range or oddly written, so nothing here can overflow. */
enum { LONGEST_NUMBER = 9 };

static inline unsigned decimal_digit(char c) {
    return (unsigned)(uint8_t)c - '0';
}

/* The first character is a digit. */
static inline const char *read_digits(const char *at, uint32_t *number) {
    uint32_t value = decimal_digit(*at++);
    if (*at == 'x' && value == 0 && hex_digit(at[1]) >= 0) {
        for (at++; hex_digit(*at) >= 0; at++) {
            value = value << 4 | (uint32_t)hex_digit(*at);
        }
    }
    for (; decimal_digit(*at) < 10; at++) {
        value = value * 10 + decimal_digit(*at);
    }
    *number = value;
    return at;
}

uint32_t read_plain_line(const char *text, uint32_t offset, Token numbers[PLAIN_OPERANDS]) {
    const char *at = text + offset + TEX_WORD_LENGTH;
    /* Unrolled, each operand has branches of its own, and those repeat from line to line. */
#pragma GCC unroll 9
    for (size_t i = 0; i < PLAIN_OPERANDS; i++) {
        do {
            if (*at != ' ' && *at != '\t') {
                return 0;
            }
        } while (decimal_digit(*++at) >= 10);
        const char *start = at;
        uint32_t value;
        at = read_digits(start, &value);
        if (at - start > LONGEST_NUMBER) {
            return 0;
        }
        numbers[i].number = value;
        numbers[i].offset = (uint32_t)(start - text);
        numbers[i].length = (uint16_t)(at - start);
        numbers[i].kind = TOKEN_NUMBER;
    }
    while (*at == '\n' || *at == ' ' || *at == '\t') {
        at++;
    }
    /* Anything else could still belong to this statement, as the inside of a conditional can. */
    bool is_tex = at[0] == '#' && at[1] == 't' && at[2] == 'e' && at[3] == 'x' && at[4] == ' ';
    return is_tex || strncmp(at, "#sprite ", strlen("#sprite ")) == 0 ? (uint32_t)(at - text) : 0;
}
