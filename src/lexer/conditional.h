/* The #if... directives that are open, and whether text counts under them. */
#ifndef CRASHSPR_LEXER_CONDITIONAL_H
#define CRASHSPR_LEXER_CONDITIONAL_H

#include "base/limits.h"
#include "lexer/settings.h"
#include "lexer/token.h"

typedef struct {
    Span span;
    bool is_skipped;
    /* A branch was taken, or the whole conditional lies in a skipped block. */
    bool is_settled;
    bool has_else;
    /* The region or the game rules this branch out, or all later ones, whatever the level. */
    bool is_ruled_out;
    bool rules_out_rest;
} Conditional;

typedef struct {
    Diag *diag;
    const ScriptSettings *settings;
    /* The first is the script as a whole, and the one at `depth` is the innermost. */
    Conditional open[LIMIT_CONDITIONAL_DEPTH + 1];
    size_t depth;
    /* Something was read as the default game, so #game comes too late to change it. */
    Span game_assumed_at;
    /* Their warnings wait for the script's end, since an #allow may follow. */
    SpanList unknown_regions, unclosed;
} Conditionals;

/* `operand` is NULL if there is none, or a faulty one. `outer` is the depth at which the file
 * began. Returns false if the directive would pass LIMIT_CONDITIONAL_DEPTH. */
bool conditionals_obey(Conditionals *all, const Token *directive, const Token *operand,
                       size_t outer);
/* Drops those that a file has left open, which gooc tolerates. */
void conditionals_end_file(Conditionals *all, size_t outer, bool is_gooc);
void conditionals_end_script(const Conditionals *all);

#endif
