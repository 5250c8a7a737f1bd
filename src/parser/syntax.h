/* A parsed file: its statements in order, not yet given any meaning. */
#ifndef CRASHSPR_PARSER_SYNTAX_H
#define CRASHSPR_PARSER_SYNTAX_H

#include "base/bytes.h"
#include "io/run.h"
#include "lexer/directive.h"
#include "lexer/settings.h"
#include "lexer/token.h"

typedef enum { IS_EQUAL, IS_UNEQUAL, IS_LESS, IS_AT_MOST, IS_GREATER, IS_AT_LEAST } Comparison;

/* `INPUT` is read as INPUT != 0 and `!INPUT` as INPUT == 0; `value` then has the input's place. */
typedef struct {
    Token input;
    Comparison comparison;
    Token value;
} ConditionSyntax;

typedef struct Statement {
    Directive directive;
    Language language;
    /* The directive's own word; for an event, its first token. */
    Span span;
    /* A syntax error in it has been reported, and its operands are missing. */
    bool is_broken;
    /* A #tex that is known to have nine numbers and nothing else. Its span covers them. */
    bool is_plain;
    /* A sign is folded into its number. '!', '{', '}' and an event's '=' are operands too. */
    const Token *operands;
    size_t operand_count;
    /* What follows `when`. */
    const ConditionSyntax *conditions;
    size_t condition_count;
} Statement;

typedef struct {
    ARRAY_OF(const Statement *) statements;
    /* It has a conditional, so other settings may give other statements. */
    bool is_conditional;
    /* The directives of a recipe that only #iflev has kept out. */
    SpanList skipped_for_level;
} Syntax;

/* Parses a file and all that it includes, reporting every syntax error. #game is recorded in
 * `settings`, and #allow in the run's Diag. */
Syntax parse_file(Run *run, ScriptSettings *settings, const char *path, Language language);
/* The same for text in memory, which a NUL must follow; `path` names it in messages and anchors its
 * includes. */
Syntax parse_bytes(Run *run, ScriptSettings *settings, const char *path, Bytes content,
                   Language language);

static inline Span operand_span(const Statement *statement, const Token *operand) {
    return (Span){statement->span.source, operand->offset, operand->length};
}

/* From the directive to its last operand. */
Span statement_span(const Statement *statement);

#endif
