/* #behavior lines, each of which gives the entry code for one subtype. */
#ifndef CRASHSPR_MODEL_BEHAVIOUR_H
#define CRASHSPR_MODEL_BEHAVIOUR_H

#include "diag/source.h"

typedef enum { BEHAVIOUR_DECORATION, BEHAVIOUR_PICKUP } BehaviourKind;

/* A number as written. Its range is checked with the rest of the line, once the art is known. */
typedef struct {
    bool is_given;
    int64_t value;
    Span span;
} BehaviourOption;

typedef struct {
    BehaviourKind kind;
    /* A sprite, a fragment animation or an animator, which may stand further down. */
    const char *name;
    Span span, name_span;
    BehaviourOption scale, wait, gives;
} Behaviour;

/* A line's place in the list is its subtype. */
typedef ARRAY_OF(Behaviour) BehaviourList;

#endif
