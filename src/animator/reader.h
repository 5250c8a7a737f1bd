/* Shared by the files that turn one animator's lines into the model. */
#ifndef CRASHSPR_ANIMATOR_READER_H
#define CRASHSPR_ANIMATOR_READER_H

#include "animator/names.h"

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
    /* A line was refused, so what it would have added is missing from the model. */
    bool has_failed;
} AnimatorReader;

/* Each reads one line's operands. The caller finishes the cursor. */
void read_state(AnimatorReader *reader, Cursor *cursor);
void read_tags(AnimatorReader *reader, Cursor *cursor);
void read_action(AnimatorReader *reader, Cursor *cursor);
void read_variant(AnimatorReader *reader, Cursor *cursor);
void read_swap(AnimatorReader *reader, Cursor *cursor);
void read_clear(AnimatorReader *reader, Cursor *cursor);
void read_layer(AnimatorReader *reader, Cursor *cursor);

/* Gives the states of #tags their waits, once no #state line can replace them. */
void time_tagged_states(AnimatorReader *reader);

/* Takes a word that stands where a name could, and so only counts in lower case. */
bool take_keyword(Cursor *cursor, const char *word);
/* Reports and returns false if a list of `count` things may not grow. */
bool has_room(Diag *diag, Span span, size_t count, size_t limit, const char *things);

#endif
