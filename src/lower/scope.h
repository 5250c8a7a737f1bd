/* What is known while one animator's lines are lowered. */
#ifndef CRASHSPR_LOWER_SCOPE_H
#define CRASHSPR_LOWER_SCOPE_H

#include "lower/names.h"

/* A `once NEXT`, which may name a state further down. */
typedef struct {
    size_t body, state;
    const char *name;
} Successor;

typedef struct {
    Diag *diag;
    const Script *script;
    const Names *animations;
    /* For each of those names, its place in Script.animations. */
    const size_t *animation_numbers;
    Animator *animator;
    Names inputs, bodies, states, actions;
    Map action_numbers;
    /* How many states have taken their waits from tags in the whole script. */
    size_t *tag_count;
    /* The body that #state lines go into, or NO_INDEX. */
    size_t body;
    /* Stray states need no message: one was given, or their #body was refused. */
    bool is_body_excused;
    ARRAY_OF(Successor) successors;
} Scope;

void lower_state(Scope *scope, Line *line);
void lower_tags(Scope *scope, Line *line);
/* Gives the states of #tags their waits, once no #state line can replace them. */
void time_tagged_states(Scope *scope);
void lower_action(Scope *scope, Line *line);
void lower_variant(Scope *scope, Line *line);
void lower_swap(Scope *scope, Line *line);
void lower_clear(Scope *scope, Line *line);
void lower_layer(Scope *scope, Line *line);

/* Reports and fails the line if a list of `count` things may not grow. */
static inline bool has_room(Line *line, Span span, size_t count, size_t limit, const char *things) {
    if (count >= limit) {
        diag_report(line->diag, CHECK_LIMIT, span, "there can be at most %zu %s", limit, things);
        diag_cure(line->diag, "remove some, or share the work among several animators");
        line->has_failed = true;
    }
    return count < limit;
}

#endif
