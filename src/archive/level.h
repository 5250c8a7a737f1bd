/* A level as it is read: an NSF with its NSD. */
#ifndef CRASHSPR_ARCHIVE_LEVEL_H
#define CRASHSPR_ARCHIVE_LEVEL_H

#include "archive/chunk.h"
#include "archive/nsd.h"
#include "base/limits.h"
#include "io/run.h"

typedef struct {
    Entry entry;
    int chunk;
} LevelEntry;

typedef struct {
    unsigned type;
    /* 0 unless it is a texture chunk. */
    Eid page;
    size_t free_bytes;
    const uint8_t *bytes;
    /* Its stretch of the level's entries. */
    size_t first_entry, entry_count;
} Chunk;

#define NO_RECORD SIZE_MAX

/* Where an entry or page lies. */
typedef struct {
    Eid eid;
    int chunk;
    /* NULL for a page. */
    const LevelEntry *entry;
    /* Its first record in the index, or NO_RECORD. */
    size_t record;
} LevelName;

typedef struct {
    const char *path;
    const char *nsd_path;
    Game game;
    /* For #iflev; 0 if unknown. */
    char character;
    /* In file order. */
    ARRAY_OF(LevelEntry) entries;
    PageList pages;
    ARRAY_OF(Chunk) chunks;
    size_t prelude_count;

    /* Every entry and page, by ascending EID. */
    ARRAY_OF(LevelName) names;
    Bytes nsf;
    /* The part of the NSF before the plain chunks. */
    Bytes prelude;
    Nsd nsd;
    bool is_mapped;
} Level;

/* Opens an NSF and the NSD beside it, and settles `game`. Returns NULL after reporting why the
 * pair cannot be read. Damage that leaves it readable is for level_verify() to find. */
Level *level_open(Run *run, const char *nsf_path, GameChoice *game);
/* The same before an in-place write: waits for any other such write in the folder, and repairs
 * what an interrupted one left. */
Level *level_open_to_replace(Run *run, const char *nsf_path, GameChoice *game);
/* The same from memory, which must outlast the level. The paths are for messages. */
Level *level_read(Run *run, const char *nsf_path, Bytes nsf, const char *nsd_path, Bytes nsd,
                  GameChoice *game);
/* A level without chunks. */
Level *level_new(Run *run, const char *nsf_path, Game game, char character);
/* Ends every view of the NSF's bytes. Accepts NULL. Windows cannot replace a level that is open. */
void level_close(Level *level);

/* The NSD that lies beside an NSF in any letter case, or else the name that a new one gets. */
const char *level_nsd_path(Arena *arena, const char *nsf_path);

/* Each gives NULL if the level has no such thing. */
const LevelName *level_find(const Level *level, Eid eid);
const LevelEntry *level_find_entry(const Level *level, Eid eid);

/* The place of a chunk, or NO_CHUNK, and of an entry or page in it, or 0. */
Span level_span(Arena *arena, const Level *level, int chunk, Eid eid);

#endif
