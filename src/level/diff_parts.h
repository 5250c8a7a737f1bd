/* What the parts of a comparison share. */
#ifndef CRASHSPR_LEVEL_DIFF_PARTS_H
#define CRASHSPR_LEVEL_DIFF_PARTS_H

#include "archive/zone.h"
#include "base/buffer.h"
#include "level/diff.h"

enum { BEFORE, AFTER, SIDE_COUNT };

typedef struct {
    /* The result's arena, and one that ends with the comparison. */
    Arena *arena, *scratch;
    const Level *levels[SIDE_COUNT];
    DifferenceList found;
} Comparison;

static inline Difference *add_difference(Comparison *comparison, DifferenceKind kind, Change change,
                                         Eid eid, uint32_t number, const char *detail) {
    Difference *difference = ARRAY_PUSH(comparison->arena, &comparison->found);
    *difference = (Difference){.kind = kind,
                               .change = change,
                               .eid = eid,
                               .number = number,
                               .detail = arena_string(comparison->arena, detail)};
    return difference;
}

/* Adds a phrase to a list of them, if `differs`. */
static inline void add_phrase(Buffer *detail, bool differs, const char *phrase) {
    if (differs) {
        buffer_printf(detail, "%s%s", detail->size ? ", " : "", phrase);
    }
}

/* Each compares one entry that both levels have, as that type and for one game. */
void diff_program(Comparison *comparison, const Entry *before, const Entry *after);
void diff_zone(Comparison *comparison, const Entry *before, const Entry *after);

void diff_objects(Comparison *comparison);

#endif
