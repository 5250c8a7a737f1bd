/* Every sector of a new image, in order. */
#ifndef CRASHSPR_DISC_PLAN_H
#define CRASHSPR_DISC_PLAN_H

#include "disc/layout.h"

typedef struct {
    /* `growth` sectors are inserted at `end`. */
    uint32_t end, growth;
    /* Of the new file that holds the data track, and perhaps later tracks. */
    uint32_t sector_count;
    SectorRuns runs;
} DiscPlan;

/* Fills in the runs: the placed pairs, the directory's records of them, and all else as it was.
 * Returns false if the track cannot be read. */
bool plan_runs(Arena *arena, const EdcTables *tables, const Track *track, const Volume *volume,
               const ChangedPairs *pairs, DiscPlan *plan);

#endif
