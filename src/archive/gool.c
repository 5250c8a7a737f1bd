#include "archive/gool.h"

enum { HEADER_WORDS = 6, STACK_START = 0x40 };

bool gool_header(const Entry *entry, GoolHeader *header) {
    Bytes item = entry_item(entry, GOOL_ITEM_HEADER);
    if (entry->type != ENTRY_TYPE_GOOL || item.size < 4 * HEADER_WORDS) {
        return false;
    }
    *header = (GoolHeader){get_u32(item.data), get_u32(item.data + 4), get_u32(item.data + 8) == 1};
    return true;
}

bool gool_has_code(const Entry *entry) {
    /* A program whose states all lie in modules has no code words of its own. */
    return entry_item(entry, GOOL_ITEM_CODE).size > 0 ||
           entry_item(entry, GOOL_ITEM_STATES).size > 0;
}

Entry gool_build(Arena *arena, Eid eid, uint32_t id, uint32_t category, Bytes animations) {
    const uint32_t words[HEADER_WORDS] = {id, category << 8, 1, STACK_START, 0, 1};
    uint8_t header[4 * HEADER_WORDS];
    for (size_t i = 0; i < HEADER_WORDS; i++) {
        put_u32(header + 4 * i, words[i]);
    }
    uint8_t constants[4];
    put_u32(constants, eid);
    const Bytes items[GOOL_ITEM_COUNT] = {[GOOL_ITEM_HEADER] = {header, sizeof header},
                                          [GOOL_ITEM_CONSTANTS] = {constants, sizeof constants},
                                          [GOOL_ITEM_ANIMATIONS] = animations};
    return entry_build(arena, eid, ENTRY_TYPE_GOOL, items, GOOL_ITEM_COUNT);
}
