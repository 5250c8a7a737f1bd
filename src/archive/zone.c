#include "archive/zone.h"

/* In item 0, three words in a row: the number of the first path's item, then how many items are
 * paths and how many are entities. */
enum { CRASH1_COUNTS_AT = 0x204, LATER_COUNTS_AT = 0x184, ITEMS_PER_PATH = 3 };

enum {
    EID_COUNT_AT = 0x234,
    CHUNK_COUNT_AT = 0x238,
    EIDS_AT = 0x23C,
    CHUNK_IDS_AT = 0x25C,
    LISTS_END = CHUNK_IDS_AT + 4 * ZONE_MOST_CHUNK_IDS,
    CRASH1_PROGRAM_AT = 18,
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
    Bytes *items = ARENA_NEW(arena, Bytes, entry->item_count);
    for (size_t i = 0; i < entry->item_count; i++) {
        items[i] = entry_item(entry, i);
    }
    if (game_lists_chunks(zone->game)) {
        uint8_t *header = arena_copy(arena, items[0].data, items[0].size);
        write_list(header + EID_COUNT_AT, header + EIDS_AT, &zone->eids);
        write_list(header + CHUNK_COUNT_AT, header + CHUNK_IDS_AT, &zone->chunk_ids);
        items[0].data = header;
    }
    for (size_t i = 0; i < zone->paths.count; i++) {
        const CameraPath *path = &zone->paths.items[i];
        if (path->is_edited) {
            items[path->item] = camera_write(arena, items[path->item], path);
        }
    }
    return entry_build(arena, entry->eid, entry->type, items, entry->item_count);
}

bool zone_lists(const Zone *zone, Eid eid) {
    bool listed = words_hold(&zone->eids, eid);
    for (size_t i = 0; !listed && i < zone->paths.count; i++) {
        listed = camera_acquires(&zone->paths.items[i], eid);
    }
    return listed;
}

bool zone_unlist(Zone *zone, Eid eid) {
    bool listed = words_remove(&zone->eids, eid);
    for (size_t i = 0; i < zone->paths.count; i++) {
        listed |= camera_unlist(&zone->paths.items[i], eid);
    }
    return listed;
}

bool zone_spawns(const Zone *zone, uint32_t program_id) {
    bool is_crash1 = game_lists_chunks(zone->game);
    const uint8_t *counts =
        entry_item(&zone->entry, 0).data + (is_crash1 ? CRASH1_COUNTS_AT : LATER_COUNTS_AT);
    uint64_t first = (uint64_t)get_u32(counts) + get_u32(counts + 4);
    uint64_t end = MIN(first + get_u32(counts + 8), (uint64_t)zone->entry.item_count);
    for (uint64_t i = first; i < end; i++) {
        Bytes item = entry_item(&zone->entry, (size_t)i);
        if (is_crash1 ? item.size > CRASH1_PROGRAM_AT && item.data[CRASH1_PROGRAM_AT] == program_id
                      : entity_has_program(item, program_id)) {
            return true;
        }
    }
    return false;
}

bool zone_is_list_slot(const Entry *entry, size_t offset) {
    size_t header = (size_t)(entry_item(entry, 0).data - entry->bytes.data);
    return entry->type == ENTRY_TYPE_ZONE && offset >= header + EIDS_AT &&
           offset < header + LISTS_END;
}
