/* Entries: a name, a type and a list of items. */
#ifndef CRASHSPR_ARCHIVE_ENTRY_H
#define CRASHSPR_ARCHIVE_ENTRY_H

#include "base/arena.h"
#include "base/bytes.h"
#include "model/eid.h"
#include "model/game.h"

enum {
    ENTRY_MAGIC = 0x0100FFFF,
    /* What a chunk holds when the entry is alone in it. */
    ENTRY_LARGEST = 65512,
};

enum {
    ENTRY_TYPE_PAGE = 5,
    ENTRY_TYPE_ZONE = 7,
    ENTRY_TYPE_GOOL = 11,
    ENTRY_TYPE_SOUND = 12,
    ENTRY_TYPE_WAVEBANK = 14,
    ENTRY_TYPE_DEMO = 19,
    ENTRY_TYPE_SPEECH = 20,
};

/* A view of an entry whose item table has been verified. */
typedef struct {
    /* Exactly the entry, without any padding that followed it. */
    Bytes bytes;
    Eid eid;
    uint32_t type;
    size_t item_count;
} Entry;

/* What entries of this type are, in a word or two; NULL if that is not known. */
const char *entry_type_name(Game game, uint32_t type);

/* Reads the entry at the start of `bytes`. Returns what is wrong with it, or NULL. */
const char *entry_parse(Bytes bytes, Entry *entry);
/* Empty past the last item. */
Bytes entry_item(const Entry *entry, size_t number);

/* Each item is padded to four bytes. The result may be larger than ENTRY_LARGEST. */
Entry entry_build(Arena *arena, Eid eid, uint32_t type, const Bytes *items, size_t item_count);
/* A copy with one item replaced. Empty items fill any gap after the last one. */
Entry entry_with_item(Arena *arena, const Entry *entry, size_t number, Bytes item);

#endif
