/* Takes the values of one statement's operands, and words the messages when they are wrong. */
#ifndef CRASHSPR_LOWER_LINE_H
#define CRASHSPR_LOWER_LINE_H

#include "io/run.h"
#include "parser/tree.h"

typedef struct {
    Diag *diag;
    const Statement *statement;
    /* An error has been reported in it, by the parser or since. */
    bool has_failed;
    /* It was a syntax error, so the count of operands is worth no further message. */
    bool is_broken;
} Line;

static inline Line line_of(Diag *diag, const Statement *statement) {
    return (Line){diag, statement, statement->is_broken, statement->is_broken};
}

/* The directive's own place, for an operand that is not given. */
static inline Span line_span(const Line *line, Operand operand) {
    Span word = line->statement->word;
    return is_given(operand) ? (Span){word.source, operand.offset, operand.length} : word;
}

static inline Operand operand_at(const OperandList *list, size_t place) {
    return place < list->count ? list->items[place] : (Operand){0};
}

static inline Eid operand_eid(Operand operand) {
    return is_given(operand) ? (Eid)operand.number : EID_NONE;
}

/* Gives `low` for a number that is not given, and after reporting one out of range. */
int64_t line_number(Line *line, Operand number, CheckId check, const char *what, int64_t low,
                    int64_t high);
/* The same, for what only the game or the dialect makes necessary. */
int64_t line_needed_number(Line *line, Operand number, const char *what, int64_t low, int64_t high);
/* Warns of a colour that lacks its 0x. */
void line_check_colour(const Line *line, Operand colour);
/* An entry's name without brackets. */
Eid line_bare_eid(Line *line, Operand name);
/* Relative to the statement's file, and in any letter case. If there is no such file, the name as
 * written, so that reading it reports the fault. */
const char *line_path(const Line *line, Run *run, Operand file);

/* Syntax errors that depend on what the grammar cannot know. */
void line_require(Line *line, bool is_there, const char *what);
void line_refuse(Line *line, Operand operand, const char *fault);
void line_refuse_surplus(Line *line, Operand number);

#endif
