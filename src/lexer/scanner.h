/* The flex scanner over one source. Written by hand, since flex's own header misses the tarball. */
#ifndef CRASHSPR_LEXER_SCANNER_H
#define CRASHSPR_LEXER_SCANNER_H

#include "lexer/token.h"

typedef struct Scanner Scanner;

Scanner *scanner_open(Arena *arena, const Source *source);
void scanner_next(Scanner *scanner, ScanMode mode, Token *token);
/* The next token starts where the latest one did, which was not the end of the file. */
void scanner_go_back(Scanner *scanner);
void scanner_close(Scanner *scanner);

#endif
