/* The names of one kind of thing, numbered in the order of their definition. */
#ifndef CRASHSPR_ANIMATOR_NAMES_H
#define CRASHSPR_ANIMATOR_NAMES_H

#include "animator/animator.h"
#include "parser/cursor.h"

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
/* The same for the cursor's next operand. A miss fails the cursor. */
size_t names_take(const Names *names, Cursor *cursor);

void report_second_definition(Diag *diag, const char *kind, const char *name, Span span,
                              Span first);

#endif
