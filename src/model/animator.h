/* Animators and their events. docs/animators.md describes the language. */
#ifndef CRASHSPR_MODEL_ANIMATOR_H
#define CRASHSPR_MODEL_ANIMATOR_H

#include "base/map.h"
#include "model/script.h"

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

typedef enum { IS_EQUAL, IS_UNEQUAL, IS_LESS, IS_AT_MOST, IS_GREATER, IS_AT_LEAST } Comparison;

typedef struct {
    size_t input;
    Comparison comparison;
    int32_t value;
} Condition;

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
    /* A line was refused; every body has a state to start in. */
    bool has_error, has_states;
} Animator;

typedef struct AnimatorList {
    Animator *items;
    size_t count, capacity;
} AnimatorList;

typedef enum { EVENT_SET, EVENT_START, EVENT_INPUT } EventKind;

typedef struct {
    uint32_t tick;
    EventKind kind;
    /* In Animator.actions, or Animator.inputs. */
    size_t target;
    int32_t value;
} Event;

/* In the order of their ticks, and within a tick in that of their lines. */
typedef ARRAY_OF(Event) EventList;

#endif
