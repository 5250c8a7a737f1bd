/* Syntax errors in object code. */
#ifndef CRASHSPR_PARSER_CODE_FAULTS_H
#define CRASHSPR_PARSER_CODE_FAULTS_H

#include "lexer/code_words.h"
#include "parser/parser.h"

/* The grammar cannot take the latest token. `is_expected` has an item for each CodeWord. */
void refuse_in_code(Parser *parser, const bool *is_expected);

#endif
