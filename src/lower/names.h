/* The names of one kind of thing, numbered in the order of their definition. */
#ifndef CRASHSPR_LOWER_NAMES_H
#define CRASHSPR_LOWER_NAMES_H

#include "lower/line.h"

typedef struct {
    Diag *diag;
    /* For messages: "input", and the directive that defines one. */
    const char *kind;
    const char *definer;
    /* A definition could not be read, so an unknown name may be no fault of its own. */
    bool is_incomplete;
    Map numbers;
    StringList names;
    ARRAY_OF(Span) spans;
} Names;

Names names_new(Diag *diag, const char *kind, const char *definer);

/* The name's number, which is a new one if the name is. */
size_t names_intern(Names *names, const char *name, Span span);
/* Reports a name that is there already, and then returns false. */
bool names_define(Names *names, const char *name, Span span);
/* The name's number, or NO_INDEX after reporting it. */
size_t names_find(const Names *names, const char *name, Span span);
/* The same for an operand. A miss fails the line. */
size_t names_take(const Names *names, Line *line, Operand name);
/* Whether a word is that keyword: in lower case, or in another in which it names nothing. */
bool names_yield_to(const Names *names, const char *word, const char *keyword);

void report_second_definition(Diag *diag, const char *kind, const char *name, Span span,
                              Span first);

#endif
