/* A recipe's #object, #move, #change or #delete line, as it was written. Whether its numbers suit
 * the game is for the edit to say. */
#ifndef CRASHSPR_MODEL_OBJECT_LINE_H
#define CRASHSPR_MODEL_OBJECT_LINE_H

#include "diag/source.h"
#include "model/eid.h"
#include "model/world.h"

/* In the order in which they are carried out. */
typedef enum { OBJECT_DELETE, OBJECT_CHANGE, OBJECT_MOVE, OBJECT_ADD } ObjectVerb;

/* These are zeroed where the line does not give them. Every number fits in 32 bits, with or
 * without a sign. */
typedef struct {
    bool is_given;
    int64_t value;
    Span span;
} GivenNumber;

typedef struct {
    bool is_given;
    Eid eid;
    Span span;
} GivenName;

typedef struct {
    WorldPoint point;
    /* All three numbers. */
    Span span;
} GivenPoint;

typedef struct {
    ObjectVerb verb;
    /* The whole line. */
    Span span;
    /* #object's NAME. */
    const char *label;

    /* What the other lines edit: one object, or all of a program. */
    GivenNumber which_id;
    GivenName which_program;

    /* From #object, or from `to` in #change. */
    GivenName program;
    GivenNumber subtype;
    /* A behaviour's name, which stands for the subtype's value; else NULL. */
    const char *behavior;

    /* #object's `at`, or #move's `to` or `by`. */
    GivenPoint place;
    bool is_relative;

    GivenName zone;
    GivenNumber id, like, flags;
    /* A list may be given and empty. */
    bool has_path, has_arguments, has_loads;
    ARRAY_OF(GivenPoint) path;
    ARRAY_OF(GivenNumber) arguments;
    ARRAY_OF(GivenName) loads;
} ObjectLine;

#endif
