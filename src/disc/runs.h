/* A stretch of the new image as runs of sectors, each either from the source or newly made. */
#ifndef CRASHSPR_DISC_RUNS_H
#define CRASHSPR_DISC_RUNS_H

#include "base/arena.h"
#include "disc/sector.h"
#include "disc/vcdiff.h"

/* The most sectors that are handled at once, and that a new run has. */
enum { SECTORS_AT_ONCE = 128 };

typedef enum {
    /* The source's bytes as they are. */
    RUN_KEPT,
    /* The source's sectors with new addresses. */
    RUN_MOVED,
    RUN_NEW,
} RunKind;

typedef struct {
    RunKind kind;
    /* In the new image, or while the file has no place, in the file. */
    uint32_t first;
    uint32_t count;
    /* The first sector in the source, unless the run is new. */
    uint32_t source;
    /* A new run's sectors without addresses, then which of their bytes the source has. Whoever
     * moves these out of memory notes their place in `stored_at`. */
    Bytes stored;
    uint64_t stored_at;
} SectorRun;

typedef ARRAY_OF(SectorRun) SectorRuns;

typedef struct {
    const EdcTables *tables;
    /* The old content and its first sector. */
    Bytes old;
    uint32_t old_first;
    /* Whether to look for the bytes of new sectors in it, as a patch needs. */
    bool matches_bytes;
} RunSource;

/* The runs of a plain file that is given in pieces, all but the last of whole sectors. */
SectorRuns runs_of_file(Arena *arena, const RunSource *source, const Bytes *pieces, size_t count);
/* The run of one sector whose data was edited. It keeps its subheader. */
SectorRun run_of_sector(Arena *arena, const RunSource *source, const uint8_t *raw);

/* Gives the run's sectors, as read from the source or from `stored`, their addresses. */
void run_set_addresses(const SectorRun *run, uint8_t *raw);
/* Enters those sectors in a patch. After a new run's, `bytes` holds the rest of what was stored. */
void run_describe(const SectorRun *run, Bytes bytes, Vcdiff *patch);

#endif
