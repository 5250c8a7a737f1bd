/* The shape of statements. Which operands a directive takes is checked when it is resolved, where
 * a message can name the operand. */

%require "3.6"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {GRAMMAR_}
%define api.token.raw
%define api.value.type {Token}
%param {Builder *builder}
%expect 0

%code requires {
#include "parser/builder.h"
}

%code {
/* What bison generates is not written for our warnings. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

static int grammar_lex(Token *value, Builder *builder);

static void grammar_error(Builder *builder, const char *message) {
    (void)message;
    builder_refuse_token(builder);
}

#define ADD(token) builder_add_operand(builder, token)
}

%token NUMBER NAME EID STRING
%token BANG OPEN_BRACE CLOSE_BRACE MINUS PLUS COMPARISON WHEN
%token DIRECTIVE FRAME_DIRECTIVE ANIMATOR_DIRECTIVE EVENT END

%%

file:
  %empty
| file statement END  { builder_finish_statement(builder); }
| file error END      { builder->statement = NULL; yyerrok; }
;

statement:
  DIRECTIVE operands
| FRAME_DIRECTIVE operands orientation corners
| ANIMATOR_DIRECTIVE operands rule
| EVENT operands assignment
;

/* A glyph's or fragment's own numbers follow whichever part comes last. */
orientation:
  %empty
| BANG { ADD($1); } operands
;

corners:
  %empty
| OPEN_BRACE { ADD($1); } operands CLOSE_BRACE { ADD($4); } operands
;

rule:
  %empty
| WHEN conditions
;

conditions:
  condition
| conditions condition
;

condition:
  NAME                    { builder_add_condition(builder, $1, "!=", zero_at($1)); }
| BANG NAME               { builder_add_condition(builder, $2, "==", zero_at($2)); }
| NAME COMPARISON number  { builder_add_condition(builder, $1, $2.text, $3); }
;

assignment:
  %empty
| COMPARISON { ADD($1); } operands
;

operands:
  %empty
| operands NUMBER        { ADD($2); }
| operands NAME          { ADD($2); }
| operands EID           { ADD($2); }
| operands STRING        { ADD($2); }
| operands signed_number { ADD($2); }
;

number:
  NUMBER
| signed_number
;

signed_number:
  MINUS NUMBER  { $$ = signed_number($1, $2); }
| PLUS NUMBER   { $$ = signed_number($1, $2); }
;

%%

static int directive_symbol(Directive directive) {
    Role role = directive_info(directive)->role;
    return directive == DIRECTIVE_EVENT ? GRAMMAR_EVENT
           : role == ROLE_FRAME         ? GRAMMAR_FRAME_DIRECTIVE
           : role == ROLE_ANIMATOR      ? GRAMMAR_ANIMATOR_DIRECTIVE
                                        : GRAMMAR_DIRECTIVE;
}

static int grammar_lex(Token *value, Builder *builder) {
    static const int symbols[] = {
        [TOKEN_END_OF_FILE] = GRAMMAR_YYEOF,
        [TOKEN_NUMBER] = GRAMMAR_NUMBER,
        [TOKEN_NAME] = GRAMMAR_NAME,
        [TOKEN_EID] = GRAMMAR_EID,
        [TOKEN_STRING] = GRAMMAR_STRING,
        [TOKEN_BANG] = GRAMMAR_BANG,
        [TOKEN_OPEN_BRACE] = GRAMMAR_OPEN_BRACE,
        [TOKEN_CLOSE_BRACE] = GRAMMAR_CLOSE_BRACE,
        [TOKEN_MINUS] = GRAMMAR_MINUS,
        [TOKEN_PLUS] = GRAMMAR_PLUS,
        [TOKEN_COMPARISON] = GRAMMAR_COMPARISON,
        [TOKEN_WHEN] = GRAMMAR_WHEN,
        [TOKEN_END_OF_STATEMENT] = GRAMMAR_END,
        /* Already reported: this starts recovery without a second message. */
        [TOKEN_REFUSED] = GRAMMAR_GRAMMAR_error,
    };
    builder_advance(builder);
    *value = builder->token;
    return value->kind == TOKEN_DIRECTIVE ? directive_symbol((Directive)value->number)
                                          : symbols[value->kind];
}
