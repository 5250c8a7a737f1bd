/* Messages for what the scanner could not read. */
#ifndef CRASHSPR_LEXER_FAULTS_H
#define CRASHSPR_LEXER_FAULTS_H

#include "diag/diag.h"
#include "lexer/directive.h"
#include "lexer/token.h"

/* `kind` is TOKEN_BAD_NUMBER or a later one. */
void report_bad_token(Diag *diag, TokenKind kind, Span span);
/* The directive at `span` does not exist, or not in this language. */
void report_foreign_directive(Diag *diag, Directive directive, Language language, Span span);
/* Adds the directive's form as the cure. */
void cure_with_usage(Diag *diag, Directive directive, Language language);

/* The source text of a span, cut short if it is long. */
const char *span_text(Arena *arena, Span span);

#endif
