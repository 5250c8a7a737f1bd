/* What the compiler keeps while it goes through a routine or one call of an inline sub. */
#ifndef CRASHSPR_GOOL_BODY_H
#define CRASHSPR_GOOL_BODY_H

#include "gool/emit.h"
#include "gool/resolve.h"

/* Where a jump out of several statements goes, and what is still held there. */
typedef struct {
    Label *label;
    const Held *held;
} Exit;

typedef struct {
    Program *program;
    Emitter *emitter;
    const Routine *routine;
    Scope scope;
    /* Without a label outside a loop, and outside an inline sub. */
    Exit on_break, on_continue, on_return;
    /* How many locals the innermost scope has. */
    size_t locals;
    bool has_once, has_nofirst;
    /* Inside a loop that never runs, whose instructions will be taken back. */
    bool is_dropped;
    Map label_index;
    ARRAY_OF(Label *) labels;
} Body;

/* What closing a scope goes back to. */
typedef struct {
    const Held *held;
    const Binding *bindings;
    size_t locals;
} Mark;

Mark open_scope(Body *body);
/* Pops the scope's locals. */
void close_scope(Body *body, Mark mark, Span span);

/* Declares a local, which starts as `value`. */
void hold_local(Body *body, CodeName name, const Value *value);
/* Pushes a place's value; release_saved() restores the places saved since `held`. */
void hold_saved(Body *body, const Value *place);
void release_saved(Body *body, const Held *held);
/* Jumps out, popping the locals and restoring the saved places on the way. */
void leave(Body *body, Exit target, Span span);

/* Gives the routine's parameters their names. */
void bind_parameters(Body *body);
Label *named_label(Body *body, const char *name);

#endif
