/* GOOL entries: an object's header, code and animations. */
#ifndef CRASHSPR_ARCHIVE_GOOL_H
#define CRASHSPR_ARCHIVE_GOOL_H

#include "archive/entry.h"

enum {
    GOOL_ITEM_HEADER,
    GOOL_ITEM_CODE,
    GOOL_ITEM_CONSTANTS,
    GOOL_ITEM_MAP,
    GOOL_ITEM_STATES,
    GOOL_ITEM_ANIMATIONS,
    GOOL_ITEM_COUNT,
};

/* What an entry without code takes besides its animation item. */
enum { GOOL_BARE_SIZE = 72 };
enum { GOOL_STATE_SIZE = 16 };

typedef struct {
    uint32_t id;
    /* As stored: a script's category times 256. */
    uint32_t category;
    /* False for an external module, which has no slot in the program map. */
    bool is_program;
} GoolHeader;

/* False if this is not a GOOL entry with a whole header. */
bool gool_header(const Entry *entry, GoolHeader *header);
bool gool_has_code(const Entry *entry);
/* The entry that gooc writes for a script without code. */
Entry gool_build(Arena *arena, Eid eid, uint32_t id, uint32_t category, Bytes animations);

#endif
