#include "archive/program.h"

enum { HEADER_EVENT_COUNT_AT = 16, SLOT_BYTES = 2, STATE_BYTES = 16, STATE_MODULE_AT = 8 };

/* The subtypes' slots follow those of the events. */
static Bytes subtype_table(const Entry *entry) {
    Bytes header = entry_item(entry, GOOL_ITEM_HEADER);
    Bytes map = entry_item(entry, GOOL_ITEM_MAP);
    if (entry->type != ENTRY_TYPE_GOOL || header.size < HEADER_EVENT_COUNT_AT + 4) {
        return (Bytes){0};
    }
    size_t events = get_u32(header.data + HEADER_EVENT_COUNT_AT);
    if (events >= map.size / SLOT_BYTES) {
        return (Bytes){0};
    }
    return (Bytes){map.data + events * SLOT_BYTES, map.size - events * SLOT_BYTES};
}

size_t program_subtype_count(const Entry *entry) {
    return subtype_table(entry).size / SLOT_BYTES;
}

unsigned program_first_state(const Entry *entry, size_t subtype) {
    Bytes table = subtype_table(entry);
    return subtype < table.size / SLOT_BYTES ? get_u16(table.data + subtype * SLOT_BYTES)
                                             : PROGRAM_NO_STATE;
}

bool program_state(const Entry *entry, size_t number, ProgramState *state) {
    if (number >= entry_item(entry, GOOL_ITEM_STATES).size / STATE_BYTES) {
        return false;
    }
    Bytes pool = entry_item(entry, GOOL_ITEM_CONSTANTS);
    const uint8_t *at =
        entry_item(entry, GOOL_ITEM_STATES).data + number * STATE_BYTES + STATE_MODULE_AT;
    size_t index = get_u16(at);
    *state = (ProgramState){index < pool.size / 4 ? get_u32(pool.data + index * 4) : EID_NONE,
                            get_u16(at + 2), get_u16(at + 4), get_u16(at + 6)};
    return true;
}
