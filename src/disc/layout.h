/* Where changed levels go in a copy of a disc. Nothing but a level that outgrew its place moves. */
#ifndef CRASHSPR_DISC_LAYOUT_H
#define CRASHSPR_DISC_LAYOUT_H

#include "disc/iso.h"
#include "disc/runs.h"

typedef struct {
    const DiscFile *file;
    /* The new size, and from layout_place() the new first sector. */
    uint32_t size;
    uint32_t first;
    SectorRuns runs;
} ChangedFile;

/* A level's NSD and NSF, which move together since the game reads one after the other. */
typedef struct {
    ChangedFile files[2];
    bool moves;
} ChangedPair;

typedef ARRAY_OF(ChangedPair) ChangedPairs;

/* Where a track can grow: before the blank sectors, up to 150, that close it. Returns false if the
 * track cannot be read. */
bool layout_find_end(const Track *track, const Volume *volume, uint32_t *end);

/* Places the pairs, and returns how many sectors must be inserted at `end` for them. */
uint64_t layout_place(Arena *arena, ChangedPairs *pairs, uint32_t end);

#endif
