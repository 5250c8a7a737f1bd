/* The flex scanner over one source. Written by hand, since flex's own header misses the tarball. */
#ifndef CRASHSPR_LEXER_SCANNER_H
#define CRASHSPR_LEXER_SCANNER_H

#include "lexer/token.h"

typedef struct {
    /* flex's own; NULL once the scanner is closed. */
    void *state;
    Arena *arena;
    const Source *source;
    /* A copy of the source, since flex writes into what it scans. */
    char *text;
} Scanner;

Scanner *scanner_open(Arena *arena, const Source *source);
/* What flex generates. */
void scanner_match(Scanner *scanner, ScanMode mode, Token *token, void *state);

static inline void scanner_next(Scanner *scanner, ScanMode mode, Token *token) {
    /* flex would turn to standard input if it were asked again after the end. */
    if (scanner->state) {
        scanner_match(scanner, mode, token, scanner->state);
    } else {
        token->kind = TOKEN_END_OF_FILE;
    }
}

/* The next token starts where the latest one did, which was not the end of the file. */
void scanner_go_back(Scanner *scanner);
void scanner_close(Scanner *scanner);

#endif
