/* The state of one parse: it hands the grammar its tokens, and words its syntax errors.
 *
 * After an error the grammar gets only TOKEN_REFUSED. Each operand that the statement still lacks
 * then matches `error` and stays zeroed, so even a broken statement is a whole node. Between two
 * statements the grammar takes that token, and calls parser_resume(). */
#ifndef CRASHSPR_PARSER_PARSER_H
#define CRASHSPR_PARSER_PARSER_H

#include "lexer/preprocessor.h"
#include "parser/tree.h"

typedef struct {
    Diag *diag;
    Preprocessor input;
    Tree tree;
    /* The node that the actions fill: the latest statement, or NULL after a boundary. */
    Statement *statement;
    /* Its tokens so far, the latest included. */
    size_t operand_count;
    /* The latest token, the language that it is in, and the place of the one before it. */
    Token token;
    Language language;
    Span previous;
    /* In object code: the tokens so far, and the braces that are open. */
    size_t code_tokens, open_braces;
    bool has_started, repeats_token, is_recovering;
} Parser;

/* Makes a node, at the latest token, for the actions to fill. */
void parser_begin(Parser *parser, Directive directive);
void parser_limit_operands(Parser *parser);

/* The rarer steps of the two functions below, which run for every token. */
void parser_pass_mark(Parser *parser);
void parser_count_code(Parser *parser);
void parser_settle(Parser *parser);

static inline void parser_read(Parser *parser) {
    if (parser->token.kind >= TOKEN_DIRECTIVE) {
        parser_pass_mark(parser);
    }
    parser->previous = parser->token.span;
    preprocessor_next(&parser->input, &parser->token);
    if (parser->token.kind == TOKEN_CODE) {
        parser_count_code(parser);
    }
}

/* Moves on to the next token for the grammar: a sign is folded into its number, and a bad token is
 * reported. Returns false while the parser recovers. */
static inline bool parser_advance(Parser *parser) {
    if (parser->is_recovering) {
        return false;
    }
    if (!parser->repeats_token) {
        parser_read(parser);
    }
    parser->repeats_token = false;
    parser->operand_count++;
    if (parser->token.kind >= TOKEN_SIGN) {
        parser_settle(parser);
    }
    return !parser->is_recovering;
}

/* Takes a word between two statements of a .gooc file as the start of object code. */
void parser_enter_code(Parser *parser);

static inline bool parser_reads_code(const Parser *parser) {
    return parser->input.includes.settings->reads_code;
}

/* Whether the latest statement is object code that is being read. */
static inline bool parser_is_in_code(const Parser *parser) {
    const Statement *statement = parser->statement;
    return statement && parser_reads_code(parser) &&
           (statement->directive == DIRECTIVE_CODE || directive_is_code(statement->directive));
}

/* Starts the recovery from an error that has been reported. */
void parser_recover(Parser *parser);

/* Each of these reports a syntax error and starts the recovery, unless that is under way. */

/* The latest token is not the operand `what`, which would be of that kind. */
void parser_miss(Parser *parser, TokenKind kind, const char *what);
/* The latest token follows a complete statement, or none. */
void parser_refuse(Parser *parser);
/* An option was given before. */
void parser_refuse_repeat(Parser *parser, Span keyword);
/* Any other error. The cure is the directive's form. */
void parser_fail(Parser *parser, Span span, const char *text);

/* Drops the rest of the broken statement. */
void parser_resume(Parser *parser);

#endif
