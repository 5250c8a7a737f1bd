/* The words of a script. */
#ifndef CRASHSPR_LEXER_TOKEN_H
#define CRASHSPR_LEXER_TOKEN_H

#include <stdint.h>

typedef enum {
    TOKEN_END_OF_FILE,
    TOKEN_NUMBER,
    TOKEN_NAME,
    /* [Xxxxx] */
    TOKEN_EID,
    TOKEN_STRING,
    TOKEN_DIRECTIVE,
    TOKEN_BANG,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_MINUS,
    TOKEN_PLUS,
    /* One of = == != < <= > >=. */
    TOKEN_COMPARISON,
    /* The scanner found nothing of the kind that its mode asks for, and has not moved past it. */
    TOKEN_NOTHING,
    /* Made by the stream, not the scanner. */
    TOKEN_WHEN,
    TOKEN_END_OF_STATEMENT,
    TOKEN_REFUSED,
    /* Faults, which the stream reports. */
    TOKEN_BAD_NUMBER,
    TOKEN_BAD_EID,
    TOKEN_BAD_CHARACTER,
    TOKEN_OPEN_STRING,
    TOKEN_OPEN_COMMENT,
} TokenKind;

/* A longer number reads as this, which no field accepts. */
#define NUMBER_TOO_LARGE ((int64_t)1 << 40)

typedef struct {
    union {
        /* A number, an EID, or a Directive. */
        int64_t number;
        /* A name, a comparison, or a string without its quotes and with \" and \\ undone. */
        const char *text;
    };
    uint32_t offset;
    /* Only for underlining, so a longer token stops at UINT16_MAX. */
    uint16_t length;
    uint8_t kind;
} Token;

#endif
