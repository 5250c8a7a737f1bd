/* Differences in zones and their objects. */
#include "level/diff_parts.h"

#include <stdlib.h>

/* The header as it would be with empty lists and, where they are known, no entities. */
static Bytes bare_header(Arena *arena, const Zone *zone) {
    Zone bare = {.entry = zone->entry, .game = zone->game, .has_contents = zone->has_contents};
    Entry entry = zone_write(arena, &bare);
    Bytes header = entry_item(&entry, 0);
    uint8_t *bytes = arena_copy(arena, header.data, header.size);
    size_t start = (size_t)(header.data - entry.bytes.data);
    for (size_t i = 0; game_lists_chunks(zone->game) && i < header.size; i++) {
        bytes[i] = zone_is_list_slot(&entry, start + i) ? 0 : bytes[i];
    }
    return (Bytes){bytes, header.size};
}

static bool paths_differ(Arena *arena, const CameraPath *a, const CameraPath *b) {
    WordList ids = differing_properties(arena, &a->properties, &b->properties);
    words_remove(&ids, PROPERTY_ACQUIRED);
    words_remove(&ids, PROPERTY_RELEASED);
    if (a->has_draw_lists && b->has_draw_lists) {
        words_remove(&ids, PROPERTY_DRAWN_FROM);
        words_remove(&ids, PROPERTY_DRAWN_UNTIL);
    }
    return ids.count > 0;
}

/* From item 2 up to the entities; in a zone whose contents cannot be read, up to the end. */
static bool cameras_differ(Arena *arena, const Zone *a, const Zone *b) {
    size_t end = a->entry.item_count - a->entities.count;
    if (end != b->entry.item_count - b->entities.count || a->paths.count != b->paths.count) {
        return true;
    }
    for (size_t item = 2, path = 0; item < end; item++) {
        if (path < a->paths.count && a->paths.items[path].item == item) {
            if (paths_differ(arena, &a->paths.items[path], &b->paths.items[path])) {
                return true;
            }
            path++;
        } else if (!bytes_equal(entry_item(&a->entry, item), entry_item(&b->entry, item))) {
            return true;
        }
    }
    return false;
}

static Buffer entities_without_id(Arena *arena, const Zone *zone) {
    Buffer items = {.arena = arena};
    for (size_t i = 0; i < zone->entities.count; i++) {
        const Entity *entity = &zone->entities.items[i];
        buffer_append(&items, entity->item.data, entity->has_id ? 0 : entity->item.size);
    }
    return items;
}

/* The ids that both zones have, in the order of the first. Crates stack by that order. */
static Buffer common_ids(Arena *arena, const Zone *zone, const Zone *other) {
    Map known = {.arena = arena};
    Buffer ids = {.arena = arena};
    for (size_t i = 0; i < other->entities.count; i++) {
        const Entity *entity = &other->entities.items[i];
        if (entity->has_id) {
            map_keep_first(&known, &entity->id, sizeof entity->id, i);
        }
    }
    for (size_t i = 0; i < zone->entities.count; i++) {
        const Entity *entity = &zone->entities.items[i];
        size_t place;
        if (entity->has_id && map_find(&known, &entity->id, sizeof entity->id, &place)) {
            buffer_u32(&ids, entity->id);
        }
    }
    return ids;
}

static bool buffers_differ(Buffer a, Buffer b) {
    return !bytes_equal(buffer_bytes(&a), buffer_bytes(&b));
}

void diff_zone(const Zone *before, const Zone *after, Buffer *detail) {
    if (bytes_equal(before->entry.bytes, after->entry.bytes)) {
        return;
    }
    Arena scratch = {0};
    Arena *arena = &scratch;
    mention(detail, !bytes_equal(bare_header(arena, before), bare_header(arena, after)), "header");
    mention(detail, !bytes_equal(entry_item(&before->entry, 1), entry_item(&after->entry, 1)),
            "box or collision");
    mention(detail, cameras_differ(arena, before, after),
            before->has_contents && after->has_contents ? "cameras" : "items that cannot be read");
    mention(detail,
            buffers_differ(entities_without_id(arena, before), entities_without_id(arena, after)),
            "entities without an id");
    mention(detail,
            buffers_differ(common_ids(arena, before, after), common_ids(arena, after, before)),
            "order of objects");
    arena_free(&scratch);
}

typedef struct {
    const Entity *entity;
    Eid zone;
} Placed;

typedef ARRAY_OF(Placed) PlacedList;

static int by_id(const void *left, const void *right) {
    const Placed *a = left;
    const Placed *b = right;
    if (a->entity->id != b->entity->id) {
        return a->entity->id < b->entity->id ? -1 : 1;
    }
    if (a->zone != b->zone) {
        return a->zone < b->zone ? -1 : 1;
    }
    return (a->entity > b->entity) - (a->entity < b->entity);
}

static PlacedList objects_of(Arena *arena, const DiffSide *side) {
    PlacedList objects = {0};
    for (size_t i = 0; i < side->level->names.count; i++) {
        const Zone *zone = side->zones[i];
        for (size_t k = 0; zone && k < zone->entities.count; k++) {
            if (zone->entities.items[k].has_id) {
                *ARRAY_PUSH(arena, &objects) = (Placed){&zone->entities.items[k], zone->entry.eid};
            }
        }
    }
    if (objects.count) {
        qsort(objects.items, objects.count, sizeof(Placed), by_id);
    }
    return objects;
}

static const char *point_text(Arena *arena, WorldPoint point) {
    return arena_printf(arena, "%lld %lld %lld", (long long)point.x, (long long)point.y,
                        (long long)point.z);
}

static bool points_equal(WorldPoint a, WorldPoint b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* "[FruiC] 0", as a recipe would say it. */
static const char *program_text(Arena *arena, const Level *level, const Entity *entity) {
    bool is_mapped = entity->has_program && entity->program < game_info(level->game)->program_count;
    Eid eid = is_mapped ? nsd_program(&level->nsd, level->game, entity->program) : EID_NONE;
    unsigned subtype = entity->subtype;
    if (!entity->has_program) {
        return "no program";
    }
    return eid == EID_NONE
               ? arena_printf(arena, "program %u subtype %u", (unsigned)entity->program, subtype)
               : arena_printf(arena, "[%s] %u", eid_name(eid).text, subtype);
}

static void add_lone_object(Differ *differ, int side, const Placed *object) {
    const Entity *entity = object->entity;
    Buffer detail = {.arena = differ->arena};
    buffer_puts(&detail, program_text(differ->arena, differ->sides[side].level, entity));
    if (entity->path.count) {
        buffer_printf(&detail, " at %s", point_text(differ->arena, entity->path.items[0]));
    }
    add_difference(differ, DIFFERENCE_OBJECT, side == AFTER ? CHANGE_ADDED : CHANGE_REMOVED,
                   object->zone, buffer_text(&detail))
        ->number = entity->id;
}

static void diff_paths(Arena *arena, const WorldPath *a, const WorldPath *b, Buffer *detail) {
    WorldPoint shift = {0};
    if (a->count && b->count) {
        shift = world_subtract(b->items[0], a->items[0]);
    }
    if (!points_equal(shift, (WorldPoint){0})) {
        mention(detail, true, arena_printf(arena, "moved by %s", point_text(arena, shift)));
    }
    bool keeps_shape = a->count == b->count;
    for (size_t i = 0; keeps_shape && i < a->count; i++) {
        keeps_shape = points_equal(world_add(a->items[i], shift), b->items[i]);
    }
    mention(detail, !keeps_shape, "path");
}

/* NULL for those that an Entity has as fields. */
static const char *property_name(Arena *arena, uint32_t id) {
    switch (id) {
    case PROPERTY_POINTS:
    case PROPERTY_SHIFT:
    case PROPERTY_ARGUMENTS:
    case PROPERTY_PROGRAM:
    case PROPERTY_SUBTYPE:
        return NULL;
    case PROPERTY_ID:
        return "second id";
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

static Bytes arguments_of(const Entity *entity) {
    return (Bytes){(const uint8_t *)entity->arguments.items,
                   entity->arguments.count * sizeof *entity->arguments.items};
}

static void diff_object(Differ *differ, const Placed *old, const Placed *now, bool is_redrawn) {
    Arena *arena = differ->arena;
    const Entity *a = old->entity;
    const Entity *b = now->entity;
    Buffer detail = {.arena = arena};
    if (a->has_program != b->has_program || a->program != b->program || a->subtype != b->subtype) {
        buffer_printf(&detail, "%s to %s", program_text(arena, differ->sides[BEFORE].level, a),
                      program_text(arena, differ->sides[AFTER].level, b));
    }
    diff_paths(arena, &a->path, &b->path, &detail);
    if (old->zone != now->zone) {
        mention(&detail, true, arena_printf(arena, "from %s", eid_name(old->zone).text));
    }
    mention(&detail, !bytes_equal(arguments_of(a), arguments_of(b)), "arguments");
    mention(&detail, a->flags != b->flags, "flags");
    mention(&detail, a->group != b->group, "group");
    WordList ids = differing_properties(arena, &a->properties, &b->properties);
    for (size_t i = 0; i < ids.count; i++) {
        const char *name = property_name(arena, ids.items[i]);
        mention(&detail, name != NULL, name);
    }
    mention(&detail, is_redrawn, "draw lists");
    if (detail.size) {
        add_difference(differ, DIFFERENCE_OBJECT, CHANGE_MODIFIED, now->zone, buffer_text(&detail))
            ->number = a->id;
    }
}

void diff_objects(Differ *differ) {
    PlacedList a = objects_of(differ->arena, &differ->sides[BEFORE]);
    PlacedList b = objects_of(differ->arena, &differ->sides[AFTER]);
    WordList redrawn = diff_draw_lists(differ);
    for (size_t i = 0, k = 0, next = 0; i < a.count || k < b.count;) {
        uint64_t old_id = i < a.count ? a.items[i].entity->id : UINT64_MAX;
        uint64_t new_id = k < b.count ? b.items[k].entity->id : UINT64_MAX;
        if (old_id < new_id) {
            add_lone_object(differ, BEFORE, &a.items[i++]);
        } else if (new_id < old_id) {
            add_lone_object(differ, AFTER, &b.items[k++]);
        } else {
            while (next < redrawn.count && redrawn.items[next] < old_id) {
                next++;
            }
            diff_object(differ, &a.items[i++], &b.items[k++],
                        next < redrawn.count && redrawn.items[next] == old_id);
        }
    }
}
