#include "parser/builder.h"

#include "lexer/faults.h"
#include "lexer/preprocess.h"
#include "parser/shortcut.h"

static void *keep(Arena *arena, const void *items, size_t count, size_t size) {
    return count ? memcpy(arena_alloc(arena, count, size), items, count * size) : NULL;
}

static inline Statement *add_statement(Builder *builder, Directive directive, Span span) {
    Stream *stream = &builder->stream;
    Statement *statement = ARENA_NEW(stream->run->arena, Statement, 1);
    statement->directive = directive;
    statement->language = stream_file(stream)->language;
    statement->span = span;
    *ARRAY_PUSH(stream->run->arena, &builder->syntax.statements) = statement;
    if (builder->syntax.statements.count > LIMIT_DIRECTIVES) {
        stop_at_limit(stream, span, "statements", LIMIT_DIRECTIVES);
    }
    return statement;
}

/* Returns whether it took the #tex just read, and with it any that follow. */
static bool take_plain_lines(Builder *builder) {
    Stream *stream = &builder->stream;
    Span span = stream_span(stream, &builder->token);
    for (bool is_tex = true; is_tex && !stream->has_stopped;) {
        if (!builder->spare_numbers) {
            builder->spare_numbers = ARENA_NEW(stream->run->arena, Token, PLAIN_OPERANDS);
        }
        uint32_t next = read_plain_line(span.source->text, span.offset, builder->spare_numbers);
        if (!next) {
            break;
        }
        Statement *statement = add_statement(builder, DIRECTIVE_TEX, span);
        statement->operands = builder->spare_numbers;
        statement->operand_count = PLAIN_OPERANDS;
        statement->is_plain = true;
        const Token *last = &statement->operands[PLAIN_OPERANDS - 1];
        statement->span.length = last->offset + last->length - span.offset;
        builder->spare_numbers = NULL;
        span.offset = next;
        is_tex = span.source->text[next + 1] == 't';
    }
    if (span.offset != builder->token.offset) {
        stream_resume_at(stream, span.offset);
    }
    return span.offset != builder->token.offset;
}

void builder_advance(Builder *builder) {
    const Token *token = &builder->token;
    builder->previous_token = *token;
    do {
        stream_next(&builder->stream, &builder->token);
    } while (token->kind == TOKEN_DIRECTIVE && token->number == DIRECTIVE_TEX &&
             take_plain_lines(builder));
    if (token->kind == TOKEN_DIRECTIVE) {
        builder->statement =
            add_statement(builder, (Directive)token->number, stream_span(&builder->stream, token));
        builder->statement->is_broken = true;
        builder->operands.count = 0;
        builder->conditions.count = 0;
    }
}

static bool has_room(Builder *builder, size_t count) {
    if (count == LIMIT_OPERANDS && !builder->stream.has_stopped) {
        stop_at_limit(&builder->stream, builder->statement->span, "operands", LIMIT_OPERANDS);
    }
    return count < LIMIT_OPERANDS;
}

void builder_add_operand(Builder *builder, Token operand) {
    if (has_room(builder, builder->operands.count)) {
        *ARRAY_PUSH(builder->stream.run->arena, &builder->operands) = operand;
    }
}

void builder_add_condition(Builder *builder, Token input, const char *comparison, Token value) {
    bool or_equal = comparison[1] == '=';
    Comparison meaning = comparison[0] == '<'   ? (or_equal ? IS_AT_MOST : IS_LESS)
                         : comparison[0] == '>' ? (or_equal ? IS_AT_LEAST : IS_GREATER)
                         : comparison[0] == '!' ? IS_UNEQUAL
                                                : IS_EQUAL;
    if (has_room(builder, builder->conditions.count)) {
        *ARRAY_PUSH(builder->stream.run->arena, &builder->conditions) =
            (ConditionSyntax){input, meaning, value};
    }
}

void builder_finish_statement(Builder *builder) {
    Arena *arena = builder->stream.run->arena;
    Statement *statement = builder->statement;
    builder->statement = NULL;
    if (statement->directive == DIRECTIVE_UNKNOWN || builder->stream.has_stopped) {
        return;
    }
    statement->is_broken = false;
    statement->operand_count = builder->operands.count;
    statement->operands =
        keep(arena, builder->operands.items, builder->operands.count, sizeof(Token));
    statement->condition_count = builder->conditions.count;
    statement->conditions =
        keep(arena, builder->conditions.items, builder->conditions.count, sizeof(ConditionSyntax));
}

void builder_refuse_token(Builder *builder) {
    Stream *stream = &builder->stream;
    Diag *diag = stream->run->diag;
    if (stream->has_stopped) {
        return;
    }
    bool ends_early = builder->token.kind == TOKEN_END_OF_STATEMENT;
    Span span = stream_span(stream, ends_early ? &builder->previous_token : &builder->token);
    const char *text = span_text(diag->arena, span);
    if (!builder->statement) {
        diag_report(diag, CHECK_SYNTAX, span, "'%s' belongs to no directive", text);
        diag_cure(diag, "start the line with a directive, or with // if it is a comment");
        stream_skip_statement(stream);
        return;
    }
    diag_report(diag, CHECK_SYNTAX, span,
                ends_early ? "the statement ends too soon, after '%s'" : "'%s' cannot stand here",
                text);
    cure_with_usage(diag, builder->statement->directive, builder->statement->language);
    if (!ends_early) {
        stream_skip_statement(stream);
    }
}

Token signed_number(Token sign, Token number) {
    number.number *= sign.kind == TOKEN_MINUS ? -1 : 1;
    number.length = (uint16_t)MIN(number.offset + number.length - sign.offset, UINT16_MAX);
    number.offset = sign.offset;
    return number;
}

Token zero_at(Token token) {
    token.kind = TOKEN_NUMBER;
    token.number = 0;
    return token;
}
