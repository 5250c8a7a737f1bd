/* Where along camera paths something is loaded or drawn, in a form that can be compared. */
#ifndef CRASHSPR_LEVEL_STRETCHES_H
#define CRASHSPR_LEVEL_STRETCHES_H

#include "archive/zone.h"

/* `key` is on from one point of a path to another. */
typedef struct {
    uint32_t key, zone, path, first, last;
} PathStretch;

typedef ARRAY_OF(PathStretch) PathStretches;

typedef enum { STRETCH_OF_LOADED_NAME, STRETCH_OF_DRAW_VALUE, STRETCH_OF_DRAWN_ID } StretchKey;

/* Both add those of Crash 2 or 3, a path's by key and point. Rows that overlap or meet give one
 * stretch, and one that no row ends lasts to UINT32_MAX. */
void stretches_of_path(Arena *arena, const Zone *zone, size_t path, StretchKey key,
                       PathStretches *stretches);
void stretches_of_zone(Arena *arena, const Zone *zone, StretchKey key, PathStretches *stretches);

/* Both take the stretches of one path. */
bool stretches_cover(const PathStretches *stretches, uint32_t key, Stretch points);
size_t stretches_most_at_once(Arena *arena, const PathStretches *stretches);

/* Keys in rising order. */
typedef struct {
    WordList gained, lost, shifted;
} StretchChanges;

/* Sorts both lists. */
StretchChanges stretches_compare(Arena *arena, PathStretches *before, PathStretches *after);

#endif
