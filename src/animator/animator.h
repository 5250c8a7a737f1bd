/* Animators: which frames play, and what follows. docs/animators.md describes the language.
 *
 * To show every state at its real speed, go through script->animators (it may be NULL), each
 * animator's bodies and each body's states. Unless a state's `animation` is NO_ANIMATION, it shows
 * state_step(state, i) for each i below state_step_count(state). */
#ifndef CRASHSPR_ANIMATOR_ANIMATOR_H
#define CRASHSPR_ANIMATOR_ANIMATOR_H

#include "base/buffer.h"
#include "base/map.h"
#include "model/script.h"
#include "parser/syntax.h"

enum {
    TICKS_PER_SECOND = 30,
    /* The engine's wait field has six bits. */
    LONGEST_WAIT = 63,

    LIMIT_INPUTS = 64,
    LIMIT_BODIES = 64,
    /* For one ordered list: a state's variants, the swaps, the clears or the layers. */
    LIMIT_RULES = 256,
    LIMIT_CONDITIONS = 16,
    LIMIT_PASSES = 65535,
    LIMIT_TAG_STATES = 10000,
};

/* Stands for no input, action or state name. */
#define NO_INDEX SIZE_MAX

/* One bit for each body. */
typedef uint64_t BodySet;
#define BODY_BIT(body) ((BodySet)1 << (body))
#define ALL_BODIES UINT64_MAX

typedef ARRAY_OF(size_t) IndexList;

typedef enum { END_LOOP, END_HOLD, END_ONCE } Ending;

typedef struct {
    const char *name;
    /* Its place in Animator.names, which the bodies share. */
    size_t name_index;
    Span span;
    bool is_from_tags;

    /* In Script.animations; NO_ANIMATION for a hidden state, whose only frame is 0. */
    size_t animation;
    /* Both included, and first <= last. */
    unsigned first, last;
    /* The ticks that every frame lasts, unless `waits` has them for each from `first` on. */
    unsigned wait;
    const uint8_t *waits;
    /* It starts at `last`. */
    bool is_reversed;
    /* It turns round at each end. */
    bool is_pingpong;
    /* How often it runs from one end to the other before it holds or is done. */
    unsigned passes;
    Ending ending;
    /* The name that `once` enters, or NO_INDEX for the body's first state. */
    size_t next;
    Span next_span;

    /* Unless NO_INDEX, time plays no part: the frame is first + input / step, clamped. */
    size_t input;
    int32_t step;
} State;

typedef struct {
    const char *name;
    Span span;
    ARRAY_OF(State) states;
    /* See body_state(). */
    Map by_name_index;
} Body;

typedef struct {
    size_t input;
    Comparison comparison;
    int32_t value;
} Condition;

bool condition_holds(Condition condition, int32_t input);
/* Appends INPUT, !INPUT or INPUT < N, which .spr and gooc spell alike. */
void condition_print(Buffer *out, Condition condition, const char *input);

/* A #variant, #swap, #clear or #layer line. */
typedef struct {
    Span span;
    ARRAY_OF(Condition) conditions;
    /* A variant's state name, a swap's body, or the input to clear. */
    size_t target;
    Span target_span;
    int32_t layer;
    BodySet bodies;
    /* The state names in which a #clear does nothing, in rising order. */
    IndexList spared;
} Rule;

typedef ARRAY_OF(Rule) RuleList;

typedef struct {
    const char *name;
    RuleList variants;
} StateName;

typedef struct {
    const char *name;
    int32_t number;
    Span span;
    /* State names: none for `keep`, and several only with an input. */
    IndexList states;
    const Span *state_spans;
    size_t input;
    int32_t step;
} Action;

typedef struct {
    const char *name;
    Span span;
    StringList inputs;
    ARRAY_OF(Body) bodies;
    ARRAY_OF(StateName) names;
    ARRAY_OF(Action) actions;
    RuleList swaps, clears, layers;
} Animator;

typedef struct AnimatorList {
    Animator *items;
    size_t count, capacity;
} AnimatorList;

/* Resolves and checks script->animator_lines. Only animators that are safe to run go into
 * script->animators, which stays NULL without such lines. */
void animators_resolve(Run *run, Script *script);

/* The body's state of that name, or NULL. */
const State *body_state(const Body *body, size_t name_index);
/* The name that a `once` state of this body enters when it is done. */
size_t state_successor(const Body *body, const State *state);

typedef struct {
    /* In the state's animation. */
    unsigned frame;
    /* In ticks, from 1 to LONGEST_WAIT. */
    unsigned wait;
} Step;

/* The steps up to the state's ending; for a loop, one cycle. There is at least one. A state whose
 * frame an input picks lists each of its frames once. */
size_t state_step_count(const State *state);
Step state_step(const State *state, size_t position);
/* "loop", "pingpong", "hold", "once" or "by". */
const char *state_manner(const State *state);

#endif
