/* The scanner's tokens with conditionals applied, and #include, #game and #allow obeyed. */
#ifndef CRASHSPR_LEXER_PREPROCESSOR_H
#define CRASHSPR_LEXER_PREPROCESSOR_H

#include "lexer/conditional.h"
#include "lexer/include.h"

typedef struct {
    Includes includes;
    Conditionals conditionals;
    /* Each directive sets how its operands are scanned. */
    ScanMode mode;
    /* A token that ended a setting's operands, and is next. */
    bool has_held_token;
    Token held_token;
    bool has_conditional;
    /* The directives of a recipe that only #iflev has kept out. */
    SpanList skipped_for_level;
} Preprocessor;

/* Returns false after an error; otherwise preprocessor_close() must follow. */
bool preprocessor_open(Preprocessor *input, Run *run, ScriptSettings *settings, const char *path,
                       Bytes content, Language language);
/* A directive that does not exist in the file's language comes as DIRECTIVE_UNKNOWN. */
void preprocessor_next(Preprocessor *input, Token *token);
void preprocessor_close(Preprocessor *input);

#endif
