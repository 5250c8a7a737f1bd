/* The words of a script. */
#ifndef CRASHSPR_LEXER_TOKEN_H
#define CRASHSPR_LEXER_TOKEN_H

#include "diag/source.h"

typedef enum {
    TOKEN_NUMBER,
    TOKEN_NAME,
    /* [Xxxxx] */
    TOKEN_EID,
    TOKEN_STRING,
    TOKEN_BANG,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_EQUALS,
    /* One of == != < <= > >=. */
    TOKEN_COMPARISON,
    /* Anything in object code but an EID. Its number is a CodeWord. */
    TOKEN_CODE,
    /* The parser folds it into its number. */
    TOKEN_SIGN,

    TOKEN_DIRECTIVE,
    /* Only in the modes where a line's end matters. */
    TOKEN_NEWLINE,
    TOKEN_END_OF_FILE,
    /* From the preprocessor: a setting that it obeyed, or the end of an included file. */
    TOKEN_BOUNDARY,
    /* From the preprocessor: a fault that it has reported. */
    TOKEN_REFUSED,

    /* Faults that have yet to be reported. */
    TOKEN_BAD_NUMBER,
    TOKEN_BAD_NAME,
    TOKEN_BAD_COLOUR,
    TOKEN_BAD_EID,
    TOKEN_BAD_CHARACTER,
    TOKEN_OPEN_STRING,
    TOKEN_OPEN_COMMENT,
} TokenKind;

typedef enum {
    SCAN_TOKENS,
    /* Names may hold '!' and '-' and start with a digit: the next one, all, or all on this line. */
    SCAN_WORD,
    SCAN_WORDS,
    SCAN_WORDS_ON_LINE,
    /* Line ends count, and # starts a comment. */
    SCAN_EVENTS,
    /* Pass over object code or a skipped block, up to the next directive. */
    SCAN_DIRECTIVES,
    /* Object code. */
    SCAN_CODE,
} ScanMode;

/* A longer number reads as this, which no field accepts. */
#define NUMBER_TOO_LARGE ((int64_t)1 << 40)

typedef struct {
    TokenKind kind;
    union {
        /* A number, an EID, a Directive, or a sign's 1 or -1. */
        int64_t number;
        /* A name, a comparison, or a string without its quotes and with \" and \\ undone. */
        const char *text;
    };
    Span span;
} Token;

static inline bool token_is_bad(const Token *token) {
    return token->kind >= TOKEN_BAD_NUMBER;
}

/* Whether no operand can follow it, so that what precedes it must be complete. */
static inline bool token_ends_statement(const Token *token) {
    return token->kind >= TOKEN_DIRECTIVE && token->kind <= TOKEN_BOUNDARY;
}

#endif
