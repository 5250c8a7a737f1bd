/* The flex scanner over one source. Written by hand, since flex's own header misses the tarball. */
#ifndef CRASHSPR_LEXER_SCANNER_H
#define CRASHSPR_LEXER_SCANNER_H

#include "diag/source.h"
#include "lexer/token.h"

typedef enum {
    SCAN_TOKENS,
    /* Pass over object code or a skipped block, up to the next directive. */
    SCAN_DIRECTIVES,
    /* One name that may hold '!' and '-' or start with a digit: anywhere, or on this line. */
    SCAN_WORD,
    SCAN_WORD_ON_LINE,
    SCAN_REST_OF_LINE,
} ScanMode;

typedef struct Scanner Scanner;

Scanner *scanner_open(Arena *arena, const Source *source);
void scanner_next(Scanner *scanner, ScanMode mode, Token *token);
/* Goes on from there. It must not have reached the end. */
void scanner_seek(Scanner *scanner, uint32_t offset);
void scanner_close(Scanner *scanner);

#endif
