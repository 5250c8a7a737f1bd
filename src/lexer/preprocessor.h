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
void preprocessor_close(Preprocessor *input);
/* For preprocessor_next(). Returns whether the token is now one for the grammar. */
bool preprocessor_obey(Preprocessor *input, Token *token);

/* A directive that does not exist in the file's language comes as DIRECTIVE_UNKNOWN. */
static inline void preprocessor_next(Preprocessor *input, Token *token) {
    do {
        if (input->has_held_token) {
            *token = input->held_token;
            input->has_held_token = false;
        } else {
            bool is_skipped = input->conditionals.open[input->conditionals.depth].is_skipped;
            scanner_next(input->includes.file.scanner, is_skipped ? SCAN_DIRECTIVES : input->mode,
                         token);
        }
    } while ((token->kind >= TOKEN_DIRECTIVE || input->mode == SCAN_WORD) &&
             !preprocessor_obey(input, token));
}

#endif
