#include "archive/entry.h"

#include "base/buffer.h"

enum { ITEM_TABLE = 16 };

static size_t item_offset(const Entry *entry, size_t number) {
    return get_u32(entry->bytes.data + ITEM_TABLE + 4 * number);
}

const char *entry_type_name(Game game, uint32_t type) {
    static const char *const shared[] = {[1] = "animation",
                                         [2] = "model",
                                         [3] = "scenery",
                                         [4] = "sort list",
                                         [ENTRY_TYPE_PAGE] = "page",
                                         [ENTRY_TYPE_ZONE] = "zone",
                                         [ENTRY_TYPE_GOOL] = "GOOL",
                                         [ENTRY_TYPE_SOUND] = "sound",
                                         [13] = "music",
                                         [ENTRY_TYPE_WAVEBANK] = "wavebank",
                                         [ENTRY_TYPE_DEMO] = "demo",
                                         [ENTRY_TYPE_SPEECH] = "speech"};
    static const char *const crash1[] = {
        [15] = "image", [17] = "map", [18] = "palette", [20] = "animation"};
    if (game == GAME_CRASH1 && type < COUNT_OF(crash1) && crash1[type]) {
        return crash1[type];
    }
    return type < COUNT_OF(shared) ? shared[type] : NULL;
}

const char *entry_parse(Bytes bytes, Entry *entry) {
    Reader reader = {.bytes = bytes};
    if (read_u32(&reader) != ENTRY_MAGIC) {
        return "it does not start with an entry's magic number";
    }
    *entry = (Entry){.bytes = bytes};
    entry->eid = read_u32(&reader);
    entry->type = read_u32(&reader);
    entry->item_count = read_u32(&reader);
    if (reader.overrun || entry->item_count >= (bytes.size - ITEM_TABLE) / 4) {
        return "its table of items is cut short";
    }
    if (!eid_is_valid(entry->eid)) {
        return "its name is not a valid EID";
    }
    size_t end = ITEM_TABLE + 4 * (entry->item_count + 1);
    for (size_t i = 0; i <= entry->item_count; i++) {
        if (item_offset(entry, i) < end) {
            return "its items overlap";
        }
        end = item_offset(entry, i);
    }
    if (end > bytes.size) {
        return "its items run past its end";
    }
    entry->bytes.size = end;
    return NULL;
}

Bytes entry_item(const Entry *entry, size_t number) {
    if (number >= entry->item_count) {
        return (Bytes){entry->bytes.data, 0};
    }
    size_t start = item_offset(entry, number);
    return (Bytes){entry->bytes.data + start, item_offset(entry, number + 1) - start};
}

Entry entry_build(Arena *arena, Eid eid, uint32_t type, const Bytes *items, size_t item_count) {
    Buffer out = {.arena = arena};
    buffer_u32(&out, ENTRY_MAGIC);
    buffer_u32(&out, eid);
    buffer_u32(&out, type);
    buffer_u32(&out, (uint32_t)item_count);
    size_t offset = ITEM_TABLE + 4 * (item_count + 1);
    for (size_t i = 0; i < item_count; i++) {
        buffer_u32(&out, (uint32_t)offset);
        offset += align_up(items[i].size, 4);
    }
    buffer_u32(&out, (uint32_t)offset);
    for (size_t i = 0; i < item_count; i++) {
        buffer_append(&out, items[i].data, items[i].size);
        buffer_align(&out, 4);
    }
    return (Entry){buffer_bytes(&out), eid, type, item_count};
}

Entry entry_with_item(Arena *arena, const Entry *entry, size_t number, Bytes item) {
    size_t count = MAX(entry->item_count, number + 1);
    Bytes *items = ARENA_NEW(arena, Bytes, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = i == number ? item : entry_item(entry, i);
    }
    return entry_build(arena, entry->eid, entry->type, items, count);
}
