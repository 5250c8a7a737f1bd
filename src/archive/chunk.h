/* Chunks: the 64 kB blocks of an NSF. Each holds either entries or one texture page. */
#ifndef CRASHSPR_ARCHIVE_CHUNK_H
#define CRASHSPR_ARCHIVE_CHUNK_H

#include "archive/entry.h"
#include "tpage/page.h"

enum { CHUNK_BYTES = 65536, CHUNK_MAGIC = 0x1234, SECTOR_BYTES = 2048 };

/* Where the fields of a chunk's header lie. A page has its name in place of the id. */
enum { CHUNK_TYPE_AT = 2, CHUNK_ID_AT = 4, CHUNK_COUNT_AT = 8, CHUNK_SUM_AT = 12 };
enum { CHUNK_HEADER_BYTES = 16 };

enum {
    CHUNK_NORMAL,
    CHUNK_TEXTURE,
    CHUNK_OLD_SOUND,
    CHUNK_SOUND,
    CHUNK_WAVEBANK,
    CHUNK_SPEECH,
    CHUNK_TYPE_COUNT,
};

typedef ARRAY_OF(Entry) EntryList;

/* Files name chunk number n by the id 2n + 1. */
static inline uint32_t chunk_id(size_t number) {
    return (uint32_t)(2 * number + 1);
}

const char *chunk_type_name(unsigned type);

uint32_t chunk_checksum(const uint8_t *bytes);
/* The same for many chunks, several times faster than one by one. */
void chunk_checksums(const uint8_t *const *chunks, size_t count, uint32_t *sums);

/* Adds a chunk's entries to `entries`. Returns what is wrong with it, or NULL. */
const char *chunk_read_entries(Arena *arena, const uint8_t *bytes, EntryList *entries);

/* Where an entry starts when the one before it ends at `end`. */
size_t chunk_entry_start(unsigned type, size_t end, const Entry *entry);
/* The bytes that these entries take in this order. They fit if that is at most CHUNK_BYTES. */
size_t chunk_size(unsigned type, const Entry *entries, size_t count);
/* The entries must fit. */
const uint8_t *chunk_build(Arena *arena, unsigned type, size_t number, const Entry *entries,
                           size_t count);

/* Writes a page's 16-byte header, checksum included. */
void page_seal(uint8_t *bytes, Eid eid);
/* Returns what is wrong, or NULL. The checksum is not tested. */
const char *page_parse(Bytes bytes, Page *page);

#endif
