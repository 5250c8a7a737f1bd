/* The NSD: a level's index, the table of its prelude, and its header with the program map. */
#ifndef CRASHSPR_ARCHIVE_NSD_H
#define CRASHSPR_ARCHIVE_NSD_H

#include "base/buffer.h"
#include "model/eid.h"
#include "model/game.h"

enum { NSD_BUCKETS = 256, PRELUDE_LONGEST = 64 };

/* A view of a file that is long enough for all its records. */
typedef struct {
    Bytes bytes;
    size_t chunk_count;
    size_t record_count;
    /* All that follows the records. Its layout depends on the game. */
    Bytes header;
} Nsd;

typedef struct {
    uint32_t chunk_id;
    Eid eid;
} NsdRecord;

/* Where the compressed copies of the first chunks lie, in sectors. Zeroed if there are none. */
typedef struct {
    /* The plain chunks start after this many. */
    uint32_t sectors;
    uint32_t count;
    /* For each block, 64 times its first sector plus its length. */
    uint32_t blocks[PRELUDE_LONGEST];
} PreludeTable;

bool nsd_is_prototype(Bytes bytes);
/* Returns what is wrong, or NULL. */
const char *nsd_parse(Bytes bytes, Nsd *nsd);

unsigned nsd_bucket(Eid eid);
size_t nsd_bucket_start(const Nsd *nsd, unsigned bucket);
NsdRecord nsd_record(const Nsd *nsd, size_t number);
PreludeTable nsd_prelude(const Nsd *nsd);

/* Whether the header is long enough for `game` and starts as that game's does. The functions
 * below it need that. */
bool nsd_fits_game(const Nsd *nsd, Game game);
uint32_t nsd_level_id(const Nsd *nsd, Game game);
/* The entry in one slot of the program map; EID_NONE also past the last slot. */
Eid nsd_program(const Nsd *nsd, Game game, size_t id);
/* How many entities with an id the header states; 0 in Crash 1, which has no such field. */
uint32_t nsd_entity_total(const Nsd *nsd, Game game);
size_t nsd_spawn_count(const Nsd *nsd, Game game);
Eid nsd_spawn_zone(const Nsd *nsd, Game game, size_t number);
uint32_t nsd_spawn_path(const Nsd *nsd, Game game, size_t number);

/* The index of a level without chunks. */
Nsd nsd_new(Arena *arena, Game game, unsigned level_id);

typedef struct {
    size_t chunk_count;
    const NsdRecord *records;
    size_t record_count;
    /* One for each slot of the game's map. */
    const Eid *programs;
    Eid first_spawn_zone;
    uint32_t entity_total;
    PreludeTable prelude;
} NsdChanges;

/* A copy of `old` with these parts replaced. Every other byte is kept. */
Bytes nsd_write(Arena *arena, const Nsd *old, Game game, const NsdChanges *changes);

#endif
