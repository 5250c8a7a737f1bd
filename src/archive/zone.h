/* What a zone has the game load. Crash 1 keeps two lists in the zone's header; the later games
 * acquire and release entries at points along each camera path. */
#ifndef CRASHSPR_ARCHIVE_ZONE_H
#define CRASHSPR_ARCHIVE_ZONE_H

#include "archive/camera.h"
#include "archive/entry.h"
#include "model/game.h"

enum { ZONE_MOST_PAGES = 8, ZONE_MOST_CHUNK_IDS = 32 };

typedef struct {
    Entry entry;
    Game game;
    /* Crash 1. In memory these may outgrow the header. */
    WordList eids;
    WordList chunk_ids;
    /* Crash 2 and 3. */
    ARRAY_OF(CameraPath) paths;
} Zone;

static inline bool game_lists_chunks(Game game) {
    return game == GAME_CRASH1;
}

/* The game that the size of a zone's header points to; GAME_UNKNOWN also for other entries. */
Game zone_game(const Entry *entry);
/* Returns what is wrong, or NULL. */
const char *zone_parse(Arena *arena, const Entry *entry, Game game, Zone *zone);
/* The entry with the lists as they now are. Crash 1's must be within their limits. */
Entry zone_write(Arena *arena, const Zone *zone);

/* Whether any list has this name. */
bool zone_lists(const Zone *zone, Eid eid);
/* Takes a name out of every list. Returns whether it was in one. */
bool zone_unlist(Zone *zone, Eid eid);
/* Whether this byte of a Crash 1 entry lies in a load list, whose unused slots may hold anything.
 */
bool zone_is_list_slot(const Entry *entry, size_t offset);
/* Whether one of the zone's entities is an object of this program. */
bool zone_spawns(const Zone *zone, uint32_t program_id);

#endif
