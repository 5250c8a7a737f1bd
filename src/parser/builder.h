/* What the grammar's actions call to collect statements. */
#ifndef CRASHSPR_PARSER_BUILDER_H
#define CRASHSPR_PARSER_BUILDER_H

#include "lexer/stream.h"
#include "parser/syntax.h"

typedef struct {
    Stream stream;
    Syntax syntax;
    /* The statement being read, or NULL between two. */
    Statement *statement;
    ARRAY_OF(Token) operands;
    ARRAY_OF(ConditionSyntax) conditions;
    /* Where the next plain line's numbers go, or NULL. */
    Token *spare_numbers;
    /* The latest two tokens, for messages. */
    Token token, previous_token;
} Builder;

/* Reads the next token into `builder->token`; a directive starts a statement. */
void builder_advance(Builder *builder);
void builder_add_operand(Builder *builder, Token operand);
/* `comparison` is the operator's text. */
void builder_add_condition(Builder *builder, Token input, const char *comparison, Token value);
void builder_finish_statement(Builder *builder);
/* Reports the latest token as unexpected. */
void builder_refuse_token(Builder *builder);

/* A number with its sign. */
Token signed_number(Token sign, Token number);
/* A zero that has the place of `token`. */
Token zero_at(Token token);

#endif
