/* Messages for what the scanner could not read. */
#ifndef CRASHSPR_LEXER_FAULTS_H
#define CRASHSPR_LEXER_FAULTS_H

#include "diag/diag.h"
#include "lexer/directive.h"
#include "lexer/token.h"

void report_bad_token(Diag *diag, const Token *token);
void report_bad_code_token(Diag *diag, const Token *token);
void report_arithmetic(Diag *diag, Span span);
/* The directive at `span` does not exist, or not in this language. */
void report_foreign_directive(Diag *diag, Directive directive, Language language, Span span);
/* Adds the directive's form as the cure. */
void cure_with_usage(Diag *diag, Directive directive, Language language);
/* Replaces the cure if the text is six hexadecimal digits. */
void cure_if_colour(Diag *diag, const char *text);

/* Whether reading can start afresh at this token, after an error. */
bool code_starts_declaration(const Token *token, size_t open_braces);

/* The source text of a span, cut short if it is long. */
char *span_text(Arena *arena, Span span);

#endif
