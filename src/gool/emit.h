/* Writes the instructions of one routine: values, assignments and jumps. */
#ifndef CRASHSPR_GOOL_EMIT_H
#define CRASHSPR_GOOL_EMIT_H

#include "gool/program.h"

/* A word on the stack that outlives its statement: a local, or what `save` keeps. */
typedef struct Held {
    const struct Held *below;
    size_t depth;
    /* The place to restore, or NULL for a local. */
    const Value *saved;
} Held;

typedef struct {
    bool is_placed;
    size_t offset;
    const Held *held;
} Label;

typedef struct {
    size_t offset;
    const Label *label;
    /* For `goto`: the label's name, and what is held at the jump. */
    const char *name;
    const Held *held;
    Span span;
    const Expansion *expansion;
} Jump;

typedef struct {
    Program *program;
    Routine *routine;
    /* NULL when nothing is. */
    const Held *held;
    ARRAY_OF(Jump) jumps;
    /* The last instruction is a push with room for a second operand. */
    bool can_join;
    /* The slot of the local that this push makes, or 0. A joined operand would read it too soon. */
    int32_t fresh_slot;
} Emitter;

static inline size_t held_depth(const Held *held) {
    return held ? held->depth : 0;
}

void emit_push(Emitter *emitter, const Value *value);
/* `place` is one for which value_is_place() holds, nil, or an error. */
void emit_store(Emitter *emitter, const Value *place, const Value *value);
/* An operation that is a statement. */
void emit_statement(Emitter *emitter, const Value *operation);
void emit_call(Emitter *emitter, const Routine *sub, size_t count, Span span);
void emit_return(Emitter *emitter, Span span);
void emit_pop(Emitter *emitter, size_t count, Span span);

Label *new_label(Emitter *emitter);
void place_label(Emitter *emitter, Label *label);
void emit_jump(Emitter *emitter, const Label *label, size_t pops, Span span);
/* Jumps if the condition's truth is `wanted`. */
void emit_branch(Emitter *emitter, const Value *condition, bool wanted, const Label *label,
                 Span span);
/* Makes the last instruction, which has the control format, jump to the label. */
void aim_last(Emitter *emitter, const Label *label, Span span);
/* Gives every jump its distance, once the routine is complete. */
void finish_jumps(Emitter *emitter);

#endif
