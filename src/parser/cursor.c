#include "parser/cursor.h"

#include "base/text.h"
#include "lexer/faults.h"

#include <inttypes.h>

Cursor cursor_on(Diag *diag, const Statement *statement) {
    return (Cursor){diag, statement, 0, statement->is_broken, statement->is_broken};
}

Span cursor_span(const Cursor *cursor) {
    const Statement *statement = cursor->statement;
    return cursor->next ? operand_span(statement, &statement->operands[cursor->next - 1])
                        : statement->span;
}

void cursor_abandon(Cursor *cursor) {
    cure_with_usage(cursor->diag, cursor->statement->directive, cursor->statement->language);
    cursor->is_lost = true;
    cursor->has_failed = true;
}

static const char *describe_kind(TokenKind kind) {
    switch (kind) {
    case TOKEN_NUMBER:
        return " as a number";
    case TOKEN_EID:
        return " as five characters in brackets";
    case TOKEN_STRING:
        return " in double quotes";
    default:
        return "";
    }
}

const Token *cursor_take(Cursor *cursor, TokenKind kind, const char *what) {
    if (cursor_sees(cursor, kind)) {
        return &cursor->statement->operands[cursor->next++];
    }
    if (cursor_has_more(cursor)) {
        cursor->next++;
        diag_report(cursor->diag, CHECK_SYNTAX, cursor_span(cursor), "expected %s%s, not '%s'",
                    what, describe_kind(kind), span_text(cursor->diag->arena, cursor_span(cursor)));
        cursor_abandon(cursor);
    } else if (!cursor->is_lost) {
        Span last = cursor_span(cursor);
        diag_report(cursor->diag, CHECK_SYNTAX, (Span){last.source, last.offset + last.length, 0},
                    "%s is missing", what);
        cursor_abandon(cursor);
    }
    return NULL;
}

bool cursor_take_word(Cursor *cursor, const char *word) {
    bool found = cursor_sees(cursor, TOKEN_NAME) &&
                 text_equal_ignoring_case(cursor->statement->operands[cursor->next].text, word);
    cursor->next += found;
    return found;
}

const char *cursor_name(Cursor *cursor, const char *what) {
    const Token *operand = cursor_take(cursor, TOKEN_NAME, what);
    return operand ? operand->text : "";
}

const char *cursor_string(Cursor *cursor, const char *what) {
    const Token *operand = cursor_take(cursor, TOKEN_STRING, what);
    return operand ? operand->text : "";
}

Eid cursor_eid(Cursor *cursor, const char *what) {
    const Token *operand = cursor_take(cursor, TOKEN_EID, what);
    return operand ? (Eid)operand->number : EID_NONE;
}

bool operand_in_range(Diag *diag, const Statement *statement, const Token *operand, CheckId check,
                      const char *what, int64_t low, int64_t high) {
    if (operand->number >= low && operand->number <= high) {
        return true;
    }
    Span span = operand_span(statement, operand);
    diag_report(diag, check, span, "%s cannot be %s", what, span_text(diag->arena, span));
    diag_cure(diag, "use a value from %" PRId64 " to %" PRId64, low, high);
    return false;
}

int64_t cursor_number(Cursor *cursor, CheckId check, const char *what, int64_t low, int64_t high) {
    const Token *operand = cursor_take(cursor, TOKEN_NUMBER, what);
    if (operand &&
        operand_in_range(cursor->diag, cursor->statement, operand, check, what, low, high)) {
        return operand->number;
    }
    cursor->has_failed = true;
    return low;
}

bool cursor_finish(Cursor *cursor) {
    if (cursor_has_more(cursor)) {
        cursor->next++;
        diag_report(cursor->diag, CHECK_SYNTAX, cursor_span(cursor), "'%s' is one operand too many",
                    span_text(cursor->diag->arena, cursor_span(cursor)));
        cursor_abandon(cursor);
    }
    return !cursor->has_failed;
}
