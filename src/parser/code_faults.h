/* Syntax errors in object code. */
#ifndef CRASHSPR_PARSER_CODE_FAULTS_H
#define CRASHSPR_PARSER_CODE_FAULTS_H

#include "lexer/code_words.h"
#include "parser/parser.h"

/* The grammar cannot take the latest token. `is_expected` has an item for each CodeWord. */
void refuse_in_code(Parser *parser, const bool *is_expected);
void report_bad_code_token(Diag *diag, const Token *token);
/* Whether reading can start afresh at this token, after an error. */
bool code_starts_declaration(const Token *token, size_t open_braces);

#endif
