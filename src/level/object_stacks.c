/* A crate falls with the one below it only if it spawns just after that one. */
#include "level/object_table.h"

#include <stdlib.h>

enum { CRATE_HEIGHT = 400, TOLERANCE = 40 };

static bool stands_on(const Object *top, const Object *base) {
    WorldPoint way = world_subtract(top->entity.path.items[0], base->entity.path.items[0]);
    return llabs(way.x) < TOLERANCE && llabs(way.y - CRATE_HEIGHT) < TOLERANCE &&
           llabs(way.z) < TOLERANCE;
}

static bool follows_in_rows(const PointRows *rows, const Object *top, const Object *base) {
    for (size_t i = 0; i < rows->count; i++) {
        const WordList *values = &rows->items[i].values;
        for (size_t k = 0; k < values->count; k++) {
            if (draw_value_unpack(values->items[k]).id == top->entity.id &&
                (!k || draw_value_unpack(values->items[k - 1]).id != base->entity.id)) {
                return false;
            }
        }
    }
    return true;
}

static bool follows_in_draw_lists(const Object *top, const Object *base) {
    bool follows = true;
    for (size_t i = 0; follows && i < top->home->viewers.count; i++) {
        const Zone *viewer = &top->home->viewers.items[i]->zone;
        for (size_t k = 0; follows && k < viewer->paths.count; k++) {
            follows = follows_in_rows(&viewer->paths.items[k].drawn_from, top, base);
        }
    }
    return follows;
}

static void check_pair(const ObjectTable *table, const ObjectList *crates, size_t upper,
                       size_t lower) {
    const Object *top = crates->items[upper];
    const Object *base = crates->items[lower];
    if (!stands_on(top, base) ||
        (table->game == GAME_CRASH1 ? upper == lower + 1 : follows_in_draw_lists(top, base))) {
        return;
    }
    diag_report(table->diag, CHECK_CRATES, (top->needs_drawing ? top : base)->line->span,
                "crate %u stands on crate %u, but will not fall with it, since it does not spawn "
                "just after it",
                (unsigned)top->entity.id, (unsigned)base->entity.id);
    diag_cure(table->diag, "give the whole stack as #object lines from the bottom up; an old crate "
                           "takes a #delete, and a line with its 'like' and 'id'");
}

static void check_zone(const ObjectTable *table, const ObjectZone *zone) {
    ObjectList crates = {0};
    for (size_t i = 0; i < zone->objects.count; i++) {
        Object *object = zone->objects.items[i];
        if (object_is_at(zone, i) && entity_is_crate(&object->entity) &&
            object->entity.path.count) {
            *ARRAY_PUSH(table->arena, &crates) = object;
        }
    }
    for (size_t i = 0; i < crates.count; i++) {
        for (size_t k = 0; crates.items[i]->needs_drawing && k < crates.count; k++) {
            check_pair(table, &crates, i, k);
            if (!crates.items[k]->needs_drawing) {
                check_pair(table, &crates, k, i);
            }
        }
    }
}

void stacks_check(const ObjectTable *table) {
    for (size_t i = 0; i < table->zone_count; i++) {
        if (table->zones[i].line) {
            check_zone(table, &table->zones[i]);
        }
    }
}
