/* The flex scanner over one source. Written by hand, since flex's own header misses the tarball. */
#ifndef CRASHSPR_LEXER_SCANNER_H
#define CRASHSPR_LEXER_SCANNER_H

#include "lexer/token.h"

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

typedef struct Scanner Scanner;

Scanner *scanner_open(Arena *arena, const Source *source);
void scanner_next(Scanner *scanner, ScanMode mode, Token *token);
/* The next token starts where the latest one did, which was not the end of the file. */
void scanner_go_back(Scanner *scanner);
void scanner_close(Scanner *scanner);

#endif
