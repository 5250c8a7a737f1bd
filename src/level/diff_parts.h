/* The inside of level_diff(), for the files that compare each kind of thing. */
#ifndef CRASHSPR_LEVEL_DIFF_PARTS_H
#define CRASHSPR_LEVEL_DIFF_PARTS_H

#include "archive/zone.h"
#include "base/map.h"
#include "level/diff.h"

enum { BEFORE, AFTER, SIDES };

typedef struct {
    const Level *level;
    /* One for each of its names: a zone whose lists can be read, or NULL. */
    const Zone **zones;
} DiffSide;

typedef struct {
    /* For the result; all else is scratch. */
    Arena *keep;
    Arena *arena;
    DiffSide sides[SIDES];
    DifferenceList differences;
    /* From a modified page's name to its place in that list. */
    Map changed_pages;
} Differ;

static inline const Zone *side_zone(const DiffSide *side, Eid eid) {
    const LevelName *name = level_find(side->level, eid);
    return name ? side->zones[name - side->level->names.items] : NULL;
}

static inline Difference *add_difference(Differ *differ, DifferenceKind kind, Change change,
                                         Eid eid, const char *detail) {
    Difference *difference = ARRAY_PUSH(differ->keep, &differ->differences);
    *difference = (Difference){kind, change, eid, .detail = arena_string(differ->keep, detail)};
    return difference;
}

/* Adds a phrase to a list of them, if it applies. */
static inline void mention(Buffer *detail, bool applies, const char *phrase) {
    if (applies) {
        buffer_printf(detail, "%s%s", detail->size ? ", " : "", phrase);
    }
}

static inline bool properties_equal(const Property *a, const Property *b) {
    enum { IS_LAST = 0x80 };
    return a && b && (a->flags | IS_LAST) == (b->flags | IS_LAST) &&
           a->value_size == b->value_size && a->row_count == b->row_count &&
           bytes_equal(a->data, b->data);
}

/* The ids of the properties that only one list has, or that differ. */
static inline WordList differing_properties(Arena *arena, const PropertyList *a,
                                            const PropertyList *b) {
    WordList ids = {0};
    for (size_t i = 0; i < a->count; i++) {
        if (!properties_equal(&a->items[i], property_find(b, a->items[i].id))) {
            *ARRAY_PUSH(arena, &ids) = a->items[i].id;
        }
    }
    for (size_t i = 0; i < b->count; i++) {
        if (!property_find(a, b->items[i].id)) {
            *ARRAY_PUSH(arena, &ids) = b->items[i].id;
        }
    }
    return ids;
}

/* diff_art.c */
void diff_page(Differ *differ, Eid eid, const uint8_t *before, const uint8_t *after);
/* Call it once the pages have been compared. */
void diff_animations(Differ *differ, const Entry *before, const Entry *after);

/* diff_zones.c */
/* What differs in two zones besides their objects and lists. */
void diff_zone(const Zone *before, const Zone *after, Buffer *detail);
void diff_objects(Differ *differ);

/* diff_lists.c */
void diff_load_lists(Differ *differ, const Zone *before, const Zone *after);
/* The ids of the objects that are not drawn from the same camera points, in ascending order. */
WordList diff_draw_lists(Differ *differ);

#endif
