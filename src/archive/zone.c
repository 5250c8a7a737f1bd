#include "archive/zone.h"

/* In item 0, four words in a row: the number of the first path's item, how many items are paths,
 * how many are entities, and how many neighbours follow. */
enum { CRASH1_COUNTS_AT = 0x204, LATER_COUNTS_AT = 0x184, ITEMS_PER_PATH = 3 };
enum { CAMERA_COUNT_AT = 4, ENTITY_COUNT_AT = 8, NEIGHBOUR_COUNT_AT = 12, NEIGHBOURS_AT = 16 };
enum { ITEM_BOX = 1, BOX_BYTES = 24 };

enum {
    EID_COUNT_AT = 0x234,
    CHUNK_COUNT_AT = 0x238,
    EIDS_AT = 0x23C,
    CHUNK_IDS_AT = 0x25C,
    LISTS_END = CHUNK_IDS_AT + 4 * ZONE_MOST_CHUNK_IDS,
};

Game zone_game(const Entry *entry) {
    static const size_t header_sizes[] = {
        [GAME_CRASH1] = 0x378, [GAME_CRASH2] = 0x318, [GAME_CRASH3] = 0x358};
    for (Game game = GAME_CRASH1; entry->type == ENTRY_TYPE_ZONE && game <= GAME_CRASH3; game++) {
        if (entry_item(entry, 0).size == header_sizes[game]) {
            return game;
        }
    }
    return GAME_UNKNOWN;
}

static void read_list(Arena *arena, const uint8_t *at, size_t count, WordList *list) {
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(arena, list) = get_u32(at + 4 * i);
    }
}

static const char *parse_header_lists(Arena *arena, Bytes header, Zone *zone) {
    size_t eid_count = get_u32(header.data + EID_COUNT_AT);
    size_t chunk_count = get_u32(header.data + CHUNK_COUNT_AT);
    if (eid_count > ZONE_MOST_PAGES || chunk_count > ZONE_MOST_CHUNK_IDS) {
        return arena_printf(arena, "it counts %zu names and %zu chunks, with room for %d and %d",
                            eid_count, chunk_count, ZONE_MOST_PAGES, ZONE_MOST_CHUNK_IDS);
    }
    read_list(arena, header.data + EIDS_AT, eid_count, &zone->eids);
    read_list(arena, header.data + CHUNK_IDS_AT, chunk_count, &zone->chunk_ids);
    return NULL;
}

static const char *parse_paths(Arena *arena, Bytes header, Zone *zone) {
    size_t first = get_u32(header.data + LATER_COUNTS_AT);
    size_t count = get_u32(header.data + LATER_COUNTS_AT + 4);
    size_t items = zone->entry.item_count;
    if (count && (first == 0 || first > items || count > items - first)) {
        return "it counts more camera paths than it holds";
    }
    for (size_t i = 0; i < count; i += ITEMS_PER_PATH) {
        CameraPath *path = ARRAY_PUSH(arena, &zone->paths);
        const char *fault = camera_parse(arena, entry_item(&zone->entry, first + i), path);
        path->item = first + i;
        if (fault) {
            return arena_printf(arena, "in camera path %zu, %s", i / ITEMS_PER_PATH, fault);
        }
    }
    return NULL;
}

const char *zone_parse(Arena *arena, const Entry *entry, Game game, Zone *zone) {
    *zone = (Zone){.entry = *entry, .game = game};
    Bytes header = entry_item(entry, 0);
    if (header.size < (game_lists_chunks(game) ? LISTS_END : LATER_COUNTS_AT + 12)) {
        return "its header is cut short";
    }
    return game_lists_chunks(game) ? parse_header_lists(arena, header, zone)
                                   : parse_paths(arena, header, zone);
}

static size_t counts_at(const Zone *zone) {
    return game_lists_chunks(zone->game) ? CRASH1_COUNTS_AT : LATER_COUNTS_AT;
}

static size_t header_count(const Zone *zone, size_t offset) {
    return get_u32(entry_item(&zone->entry, 0).data + counts_at(zone) + offset);
}

static uint64_t first_entity(const Zone *zone) {
    return (uint64_t)header_count(zone, 0) + header_count(zone, CAMERA_COUNT_AT);
}

static WorldPoint read_vector(const uint8_t *at) {
    return (WorldPoint){(int32_t)get_u32(at), (int32_t)get_u32(at + 4), (int32_t)get_u32(at + 8)};
}

static const char *read_neighbours(Arena *arena, Zone *zone) {
    Bytes header = entry_item(&zone->entry, 0);
    size_t start = counts_at(zone) + NEIGHBOURS_AT;
    size_t room = zone_game(&zone->entry) == GAME_CRASH3 ? 16 : 8;
    if (!bytes_hold(header, start, 4 * room)) {
        return "its header is cut short";
    }
    size_t count = header_count(zone, NEIGHBOUR_COUNT_AT);
    if (count > room) {
        return arena_printf(arena, "it counts %zu neighbours, with room for %zu", count, room);
    }
    read_list(arena, header.data + start, count, &zone->neighbours);
    return NULL;
}

static const char *read_scenery(Arena *arena, Zone *zone) {
    enum { ROOM = 8 };
    const uint8_t *header = entry_item(&zone->entry, 0).data;
    size_t stride = zone->game == GAME_CRASH1 ? 0x40 : 0x30;
    size_t count = get_u32(header);
    if (count > ROOM) {
        return arena_printf(arena, "it counts %zu pieces of scenery, with room for %d", count,
                            ROOM);
    }
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(arena, &zone->scenery) = get_u32(header + 4 + stride * i);
    }
    return NULL;
}

static const char *read_crash1_camera(Arena *arena, const Zone *zone, size_t number,
                                      WorldPath *points) {
    enum { COUNT_AT = 30, POINTS_AT = 50, POINT_BYTES = 12 };
    Bytes item = entry_item(&zone->entry, header_count(zone, 0) + number);
    size_t count = item.size < POINTS_AT ? 0 : get_u16(item.data + COUNT_AT);
    if (!bytes_hold(item, POINTS_AT, count * POINT_BYTES)) {
        return "the points are cut short";
    }
    *points = world_read_path(arena, item.data + POINTS_AT, count, POINT_BYTES, zone->origin, 1);
    return NULL;
}

static const char *read_later_camera(Arena *arena, Zone *zone, size_t number, WorldPath *points) {
    enum { POINT_BYTES = 6 };
    CameraPath *path = &zone->paths.items[number];
    Bytes row;
    if (!property_row(property_find(&path->properties, PROPERTY_POINTS), 0, VALUE_POINT, &row)) {
        return "the points are cut short";
    }
    *points =
        world_read_path(arena, row.data, row.size / POINT_BYTES, POINT_BYTES, zone->origin, 1);
    return camera_read_draw_lists(arena, path);
}

static const char *read_cameras(Arena *arena, Zone *zone) {
    bool is_crash1 = game_lists_chunks(zone->game);
    size_t count = is_crash1 ? header_count(zone, CAMERA_COUNT_AT) : zone->paths.count;
    for (size_t i = 0; i < count; i++) {
        WorldPath *points = ARRAY_PUSH(arena, &zone->cameras);
        const char *fault = is_crash1 ? read_crash1_camera(arena, zone, i, points)
                                      : read_later_camera(arena, zone, i, points);
        if (fault) {
            return arena_printf(arena, "in camera path %zu, %s", i, fault);
        }
    }
    return NULL;
}

static const char *read_entities(Arena *arena, Zone *zone) {
    size_t first = (size_t)first_entity(zone);
    ARRAY_RESERVE(arena, &zone->entities, zone->entry.item_count - first);
    for (size_t i = first; i < zone->entry.item_count; i++) {
        const char *fault = entity_parse(arena, entry_item(&zone->entry, i), zone->game,
                                         zone->origin, ARRAY_PUSH(arena, &zone->entities));
        if (fault) {
            return arena_printf(arena, "in entity %zu, %s", i - first, fault);
        }
    }
    return NULL;
}

uint64_t zone_counted_items(const Zone *zone) {
    return first_entity(zone) + header_count(zone, ENTITY_COUNT_AT);
}

static const char *miscount(Arena *arena, const Zone *zone) {
    return arena_printf(arena, "its header counts %llu items, and it has %zu",
                        (unsigned long long)zone_counted_items(zone), zone->entry.item_count);
}

static const char *read_contents(Arena *arena, Zone *zone) {
    if (first_entity(zone) > zone->entry.item_count) {
        return miscount(arena, zone);
    }
    Bytes box = entry_item(&zone->entry, ITEM_BOX);
    if (header_count(zone, 0) <= ITEM_BOX || box.size < BOX_BYTES) {
        return "it has no box";
    }
    zone->origin = read_vector(box.data);
    zone->size = read_vector(box.data + BOX_BYTES / 2);
    const char *fault = read_neighbours(arena, zone);
    fault = fault ? fault : read_scenery(arena, zone);
    fault = fault ? fault : read_cameras(arena, zone);
    return fault ? fault : read_entities(arena, zone);
}

const char *zone_read_all_items(Arena *arena, Zone *zone) {
    if (zone->has_contents) {
        return NULL;
    }
    Zone whole = *zone;
    const char *fault = read_contents(arena, &whole);
    if (!fault) {
        *zone = whole;
        zone->has_contents = true;
    }
    return fault;
}

const char *zone_read_contents(Arena *arena, Zone *zone) {
    return zone_counted_items(zone) == zone->entry.item_count ? zone_read_all_items(arena, zone)
                                                              : miscount(arena, zone);
}

const char *zone_read(Arena *arena, const Entry *entry, Game game, Zone *zone) {
    const char *fault = zone_parse(arena, entry, game, zone);
    return fault ? fault : zone_read_contents(arena, zone);
}

/* Slots that fall out of use are cleared; those that never were in use keep their bytes. */
static void write_list(uint8_t *count_at, uint8_t *at, const WordList *list) {
    size_t old_count = get_u32(count_at);
    for (size_t i = 0; i < MAX(list->count, old_count); i++) {
        put_u32(at + 4 * i, i < list->count ? list->items[i] : 0);
    }
    put_u32(count_at, (uint32_t)list->count);
}

Entry zone_write(Arena *arena, const Zone *zone) {
    const Entry *entry = &zone->entry;
    size_t kept = zone->has_contents ? (size_t)first_entity(zone) : entry->item_count;
    Bytes *items = ARENA_NEW(arena, Bytes, kept + zone->entities.count);
    for (size_t i = 0; i < kept; i++) {
        items[i] = entry_item(entry, i);
    }
    uint8_t *header = arena_copy(arena, items[0].data, items[0].size);
    items[0].data = header;
    if (game_lists_chunks(zone->game)) {
        write_list(header + EID_COUNT_AT, header + EIDS_AT, &zone->eids);
        write_list(header + CHUNK_COUNT_AT, header + CHUNK_IDS_AT, &zone->chunk_ids);
    }
    for (size_t i = 0; i < zone->paths.count; i++) {
        const CameraPath *path = &zone->paths.items[i];
        if (path->is_edited) {
            items[path->item] = camera_write(arena, items[path->item], path);
        }
    }
    if (zone->has_contents) {
        size_t count =
            header_count(zone, ENTITY_COUNT_AT) + kept + zone->entities.count - entry->item_count;
        put_u32(header + counts_at(zone) + ENTITY_COUNT_AT, (uint32_t)count);
    }
    for (size_t i = 0; i < zone->entities.count; i++) {
        items[kept + i] = entity_write(arena, &zone->entities.items[i], zone->game, zone->origin);
    }
    return entry_build(arena, entry->eid, entry->type, items, kept + zone->entities.count);
}

Eid zone_sort_list(const Zone *zone, size_t camera) {
    Bytes name = entry_item(&zone->entry, header_count(zone, 0) + camera);
    if (!game_lists_chunks(zone->game)) {
        property_row(property_find(&zone->paths.items[camera].properties, PROPERTY_SORT_LIST), 0,
                     VALUE_EID, &name);
    }
    return name.size ? get_u32(name.data) : EID_NONE;
}

bool zone_holds(const Zone *zone, WorldPoint point) {
    WorldPoint at = world_subtract(point, zone->origin);
    return at.x >= 0 && at.x <= zone->size.x && at.y >= 0 && at.y <= zone->size.y && at.z >= 0 &&
           at.z <= zone->size.z;
}

bool zone_lists(const Zone *zone, Eid eid) {
    bool listed = words_hold(&zone->eids, eid);
    for (size_t i = 0; !listed && i < zone->paths.count; i++) {
        const PointRows *rows = &zone->paths.items[i].acquired;
        for (size_t k = 0; !listed && k < rows->count; k++) {
            listed = words_hold(&rows->items[k].values, eid);
        }
    }
    return listed;
}

static void append_words(Arena *arena, WordList *list, const WordList *more) {
    for (size_t i = 0; i < more->count; i++) {
        *ARRAY_PUSH(arena, list) = more->items[i];
    }
}

WordList zone_loaded_names(Arena *arena, const Zone *zone) {
    WordList names = {0};
    append_words(arena, &names, &zone->eids);
    for (size_t i = 0; i < zone->paths.count; i++) {
        const PointRows *rows = &zone->paths.items[i].acquired;
        for (size_t k = 0; k < rows->count; k++) {
            append_words(arena, &names, &rows->items[k].values);
        }
    }
    return names;
}

bool zone_filter_names(Zone *zone, WordFilter filter, const void *context) {
    bool changed = words_filter(&zone->eids, filter, context);
    for (size_t i = 0; i < zone->paths.count; i++) {
        changed |= camera_filter_loads(&zone->paths.items[i], filter, context);
    }
    return changed;
}

bool zone_spawns(const Zone *zone, uint32_t program_id) {
    Arena arena = {0};
    uint64_t first = first_entity(zone);
    uint64_t end = MIN(zone_counted_items(zone), (uint64_t)zone->entry.item_count);
    bool spawns = false;
    for (uint64_t i = first; !spawns && i < end; i++) {
        Entity entity;
        entity_parse(&arena, entry_item(&zone->entry, (size_t)i), zone->game, zone->origin,
                     &entity);
        spawns = entity.has_program && entity.program == program_id;
    }
    arena_free(&arena);
    return spawns;
}

bool zone_is_list_slot(const Entry *entry, size_t offset) {
    size_t header = (size_t)(entry_item(entry, 0).data - entry->bytes.data);
    return entry->type == ENTRY_TYPE_ZONE && offset >= header + EIDS_AT &&
           offset < header + LISTS_END;
}
