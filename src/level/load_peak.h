/* Judges a zone's load lists: whether they are sound, and how much they hold at once. */
#ifndef CRASHSPR_LEVEL_LOAD_PEAK_H
#define CRASHSPR_LEVEL_LOAD_PEAK_H

#include "archive/level.h"
#include "archive/zone.h"

/* Where things lie, in a level as read or in one being edited. */
typedef struct {
    const void *context;
    /* The chunk that holds a name, or NO_CHUNK. */
    int (*chunk_of)(const void *context, Eid eid);
    RankOf rank_of;
    const uint8_t *chunk_types;
    size_t chunk_count;
    /* The program map. */
    const Eid *programs;
    /* Memory that is used again from zone to zone. */
    struct Workspace *workspace;
} ChunkMap;

/* Completes a map whose other fields are set. */
ChunkMap chunk_map_prepare(Arena *arena, ChunkMap chunk_map);

ChunkMap chunk_map_of_level(Arena *arena, const Level *level);

/* Adds the size of a zone's lists to the level's `total`. Reports and returns false past the limit.
 */
bool zone_count_lists(Run *run, const Level *level, const Zone *zone, size_t *total);

/* The most that a zone holds at once. */
typedef struct {
    size_t count;
    /* Crash 2 and 3: where that is first reached. */
    size_t path;
    unsigned point;
} Peak;

typedef struct {
    Peak pages;
    /* Ordinary chunks, the kind that stays in main memory. */
    Peak chunks;
} LoadPeak;

LoadPeak zone_load_peak(const Zone *zone, const ChunkMap *chunk_map);
/* Reports each limit that `now` passes, unless it was passed as far `before`. */
void load_peak_report(Run *run, const Zone *zone, LoadPeak now, LoadPeak before,
                      const ChunkMap *chunk_map, Span where);

/* Reports names and chunks that the level lacks, and paths that do not release what they acquire,
 * under `check` and at `severity`. A row out of order is a warning. */
void zone_check_lists(Run *run, const Zone *zone, const ChunkMap *chunk_map, Severity severity,
                      CheckId check, Span where);

#endif
