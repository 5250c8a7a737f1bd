/* Zones: what they have the game load, and what they hold. Crash 1 keeps two load lists in the
 * zone's header; the later games acquire and release entries at points along each camera path. */
#ifndef CRASHSPR_ARCHIVE_ZONE_H
#define CRASHSPR_ARCHIVE_ZONE_H

#include "archive/camera.h"
#include "archive/entity.h"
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

    /* The rest is filled by zone_read_contents(). */
    bool has_contents;
    WorldPoint origin, size;
    WordList scenery;
    /* By slot. A zone is its own neighbour only if it lists itself. */
    WordList neighbours;
    /* The points of each camera path, in every game. */
    ARRAY_OF(WorldPath) cameras;
    EntityList entities;
} Zone;

static inline bool game_lists_chunks(Game game) {
    return game == GAME_CRASH1;
}

/* The game that the size of a zone's header points to; GAME_UNKNOWN also for other entries. */
Game zone_game(const Entry *entry);
/* Reads the load lists, which is all that most edits need. Returns what is wrong, or NULL. */
const char *zone_parse(Arena *arena, const Entry *entry, Game game, Zone *zone);
/* Reads the rest of a parsed zone, unless that has been done. Returns what is wrong, or NULL. */
const char *zone_read_contents(Arena *arena, Zone *zone);
/* How many items a parsed zone's header counts. If it has another number, it has no contents. */
uint64_t zone_counted_items(const Zone *zone);
/* zone_read_contents() whatever that count is: every item after the cameras is taken for an entity.
 * Writing leaves the count as far off as it was. */
const char *zone_read_all_items(Arena *arena, Zone *zone);
/* zone_parse() and zone_read_contents(). */
const char *zone_read(Arena *arena, const Entry *entry, Game game, Zone *zone);
/* The entry with the lists and entities as they now are; all else keeps its bytes. Crash 1's lists
 * must be within their limits. */
Entry zone_write(Arena *arena, const Zone *zone);

/* The sort list of one of `cameras`, or EID_NONE. */
Eid zone_sort_list(const Zone *zone, size_t camera);
/* Whether the point is in the zone's box or on its faces. */
bool zone_holds(const Zone *zone, WorldPoint point);

/* Whether any list has this name. */
bool zone_lists(const Zone *zone, Eid eid);
/* Every name in the load lists, some perhaps twice. Crash 1 names only its pages. */
WordList zone_loaded_names(Arena *arena, const Zone *zone);
/* Filters the names of every load list. Returns whether that is a change. */
bool zone_filter_names(Zone *zone, WordFilter filter, const void *context);
/* Whether this byte of a Crash 1 entry lies in a load list, whose unused slots may hold anything.
 */
bool zone_is_list_slot(const Entry *entry, size_t offset);
/* Whether one of the zone's entities, as far as they can be read, is an object of this program. */
bool zone_spawns(const Zone *zone, uint32_t program_id);

#endif
