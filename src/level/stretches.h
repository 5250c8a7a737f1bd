/* Where along camera paths something is loaded or drawn, in a form that can be compared. */
#ifndef CRASHSPR_LEVEL_STRETCHES_H
#define CRASHSPR_LEVEL_STRETCHES_H

#include "archive/zone.h"

/* `key`, a name or an object's id, is on from one point of a path to another. */
typedef struct {
    uint32_t key, zone, path, first, last;
} PathStretch;

typedef ARRAY_OF(PathStretch) PathStretches;

/* Each adds those of a Crash 2 or 3 zone. Rows that overlap or meet give one stretch. */
void stretches_of_loads(Arena *arena, const Zone *zone, PathStretches *stretches);
void stretches_of_draws(Arena *arena, const Zone *zone, PathStretches *stretches);

/* Keys in rising order. */
typedef struct {
    WordList gained, lost, shifted;
} StretchChanges;

/* Sorts both lists. */
StretchChanges stretches_compare(Arena *arena, PathStretches *before, PathStretches *after);

#endif
