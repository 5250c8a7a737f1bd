/* Reads a statement's operands in turn, and words the messages when they are wrong. Start as
 * `Cursor cursor = cursor_on(diag, statement);`. */
#ifndef CRASHSPR_PARSER_CURSOR_H
#define CRASHSPR_PARSER_CURSOR_H

#include "model/eid.h"
#include "parser/syntax.h"

typedef struct {
    Diag *diag;
    const Statement *statement;
    size_t next;
    /* After a syntax error every further read fails quietly. */
    bool is_lost;
    /* Any error, a value out of range included. */
    bool has_failed;
} Cursor;

Cursor cursor_on(Diag *diag, const Statement *statement);

static inline bool cursor_has_more(const Cursor *cursor) {
    return !cursor->is_lost && cursor->next < cursor->statement->operand_count;
}

static inline bool cursor_sees(const Cursor *cursor, TokenKind kind) {
    return cursor_has_more(cursor) && cursor->statement->operands[cursor->next].kind == kind;
}

/* The place of the operand last taken. */
Span cursor_span(const Cursor *cursor);

/* The next operand, or NULL after reporting that `what` is missing or of another kind. */
const Token *cursor_take(Cursor *cursor, TokenKind kind, const char *what);
/* Takes the next operand only if it is that bare word. */
bool cursor_take_word(Cursor *cursor, const char *word);
/* These give "", EID_NONE or `low` after an error. A value out of range is reported as `check`. */
const char *cursor_name(Cursor *cursor, const char *what);
const char *cursor_string(Cursor *cursor, const char *what);
Eid cursor_eid(Cursor *cursor, const char *what);
int64_t cursor_number(Cursor *cursor, CheckId check, const char *what, int64_t low, int64_t high);

/* Ends a line after a syntax error that was just reported, and gives the usage as its cure. */
void cursor_abandon(Cursor *cursor);

/* Reports any operand that is left. Returns whether the whole statement was sound. */
bool cursor_finish(Cursor *cursor);

/* Reports a number outside its field and returns false. */
bool operand_in_range(Diag *diag, const Statement *statement, const Token *operand, CheckId check,
                      const char *what, int64_t low, int64_t high);

#endif
