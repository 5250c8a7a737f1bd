/* Compares the objects of two levels by their ids, in whichever zones they are. */
#include "base/map.h"
#include "level/diff_parts.h"
#include "level/stretches.h"

#include <stdlib.h>

typedef struct {
    const Entity *entity;
    Eid zone;
    size_t index;
} Placed;

typedef struct {
    const Level *level;
    ARRAY_OF(Placed) objects;
    PathStretches draws;
} Side;

static int compare_placed(const void *first, const void *second) {
    const Placed *a = first;
    const Placed *b = second;
    if (a->entity->id != b->entity->id) {
        return a->entity->id < b->entity->id ? -1 : 1;
    }
    return a->zone != b->zone ? (a->zone > b->zone) - (a->zone < b->zone)
                              : (a->index > b->index) - (a->index < b->index);
}

static Side side_of(Arena *arena, const Level *level) {
    Side side = {.level = level};
    for (size_t z = 0; z < level->entries.count; z++) {
        const Entry *entry = &level->entries.items[z].entry;
        Zone zone;
        if (entry->type != ENTRY_TYPE_ZONE || zone_read(arena, entry, level->game, &zone)) {
            continue;
        }
        stretches_of_zone(arena, &zone, STRETCH_OF_DRAWN_ID, &side.draws);
        for (size_t i = 0; i < zone.entities.count; i++) {
            if (zone.entities.items[i].has_id) {
                *ARRAY_PUSH(arena, &side.objects) =
                    (Placed){&zone.entities.items[i], entry->eid, i};
            }
        }
    }
    if (side.objects.count) {
        qsort(side.objects.items, side.objects.count, sizeof(Placed), compare_placed);
    }
    return side;
}

static const char *point_phrase(Arena *arena, const char *start, WorldPoint point) {
    return arena_printf(arena, "%s %s", start, world_text(arena, point));
}

static const char *kind_phrase(Arena *arena, const Level *level, const Entity *entity) {
    Eid program = nsd_program(&level->nsd, level->game, entity->program);
    return program == EID_NONE
               ? arena_printf(arena, "program %u, subtype %u", (unsigned)entity->program,
                              (unsigned)entity->subtype)
               : arena_printf(arena, "[%s] %u", eid_name(program).text, (unsigned)entity->subtype);
}

static void add_whole(Comparison *comparison, const Side *side, const Placed *object,
                      Change change) {
    Arena *arena = comparison->scratch;
    const Entity *entity = object->entity;
    const char *kind = entity->has_program ? kind_phrase(arena, side->level, entity) : "no program";
    const char *place = entity->path.count ? point_phrase(arena, " at", entity->path.items[0]) : "";
    add_difference(comparison, DIFFERENCE_OBJECT, change, object->zone, entity->id,
                   arena_printf(arena, "%s%s", kind, place));
}

static void add_path_phrases(Buffer *detail, const WorldPath *old, const WorldPath *now) {
    WorldPoint shift =
        old->count && now->count ? world_subtract(now->items[0], old->items[0]) : (WorldPoint){0};
    bool keeps_shape = old->count == now->count;
    for (size_t i = 0; keeps_shape && i < now->count; i++) {
        WorldPoint expected = world_add(old->items[i], shift);
        keeps_shape = memcmp(&expected, &now->items[i], sizeof expected) == 0;
    }
    if (shift.x || shift.y || shift.z) {
        add_phrase(detail, true, point_phrase(detail->arena, "moved by", shift));
    }
    add_phrase(detail, !keeps_shape, "path");
}

/* NULL for a property that is compared as one of the entity's fields. */
static const char *property_phrase(Arena *arena, uint16_t id) {
    switch (id) {
    case PROPERTY_POINTS:
    case PROPERTY_ARGUMENTS:
    case PROPERTY_PROGRAM:
    case PROPERTY_SUBTYPE:
    case PROPERTY_SHIFT:
        return NULL;
    case PROPERTY_NAME:
        return "name";
    case PROPERTY_VICTIMS:
        return "victims";
    case PROPERTY_CRATE_TOTAL:
        return "crate total";
    case PROPERTY_BONUS_CRATE_TOTAL:
        return "bonus crate total";
    default:
        return arena_printf(arena, "property 0x%X", (unsigned)id);
    }
}

static void add_property_phrases(Buffer *detail, const PropertyList *own, const PropertyList *other,
                                 bool only_missing) {
    for (size_t i = 0; i < own->count; i++) {
        const Property *a = &own->items[i];
        const Property *b = property_find(other, a->id);
        if (!b ||
            (!only_missing && (a->row_count != b->row_count || !bytes_equal(a->data, b->data)))) {
            const char *phrase = property_phrase(detail->arena, a->id);
            add_phrase(detail, phrase != NULL, phrase);
        }
    }
}

static void diff_object(Comparison *comparison, const Placed *before, const Placed *after,
                        bool is_drawn_elsewhere) {
    Arena *arena = comparison->scratch;
    const Entity *old = before->entity;
    const Entity *now = after->entity;
    Buffer detail = {.arena = arena};
    if (old->has_program != now->has_program || old->program != now->program ||
        old->subtype != now->subtype) {
        buffer_printf(&detail, "now %s", kind_phrase(arena, comparison->levels[AFTER], now));
    }
    add_path_phrases(&detail, &old->path, &now->path);
    if (before->zone != after->zone) {
        add_phrase(&detail, true, arena_printf(arena, "from zone %s", eid_name(before->zone).text));
    }
    Bytes old_arguments = {(const uint8_t *)old->arguments.items,
                           old->arguments.count * sizeof(int32_t)};
    Bytes arguments = {(const uint8_t *)now->arguments.items,
                       now->arguments.count * sizeof(int32_t)};
    add_phrase(&detail, !bytes_equal(old_arguments, arguments), "arguments");
    add_phrase(&detail, old->flags != now->flags, "flags");
    add_phrase(&detail, old->group != now->group, "group");
    add_property_phrases(&detail, &now->properties, &old->properties, false);
    add_property_phrases(&detail, &old->properties, &now->properties, true);
    add_phrase(&detail, is_drawn_elsewhere, "where it is drawn");
    if (detail.size) {
        add_difference(comparison, DIFFERENCE_OBJECT, CHANGE_MODIFIED, after->zone, now->id,
                       buffer_text(&detail));
    }
}

static Map ids_drawn_elsewhere(Arena *arena, Side *before, Side *after) {
    StretchChanges changes = stretches_compare(arena, &before->draws, &after->draws);
    const WordList lists[] = {changes.gained, changes.lost, changes.shifted};
    Map ids = {.arena = arena};
    for (size_t l = 0; l < COUNT_OF(lists); l++) {
        for (size_t i = 0; i < lists[l].count; i++) {
            map_keep_first(&ids, &lists[l].items[i], sizeof(uint32_t), 0);
        }
    }
    return ids;
}

void diff_objects(Comparison *comparison) {
    Side before = side_of(comparison->scratch, comparison->levels[BEFORE]);
    Side after = side_of(comparison->scratch, comparison->levels[AFTER]);
    Map redrawn = ids_drawn_elsewhere(comparison->scratch, &before, &after);
    for (size_t a = 0, b = 0; a < before.objects.count || b < after.objects.count;) {
        uint64_t old = a < before.objects.count ? before.objects.items[a].entity->id : UINT64_MAX;
        uint64_t now = b < after.objects.count ? after.objects.items[b].entity->id : UINT64_MAX;
        if (old < now) {
            add_whole(comparison, &before, &before.objects.items[a++], CHANGE_REMOVED);
        } else if (now < old) {
            add_whole(comparison, &after, &after.objects.items[b++], CHANGE_ADDED);
        } else {
            const Placed *object = &after.objects.items[b++];
            size_t unused;
            diff_object(comparison, &before.objects.items[a++], object,
                        map_find(&redrawn, &object->entity->id, sizeof(uint32_t), &unused));
        }
    }
}
