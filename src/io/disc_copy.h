/* A copy of a disc with some levels replaced, written as an image, as a patch or as both. New
 * sectors wait in a scratch file, so memory grows neither with the disc nor with the change. */
#ifndef CRASHSPR_IO_DISC_COPY_H
#define CRASHSPR_IO_DISC_COPY_H

#include "disc/plan.h"
#include "io/disc.h"
#include "io/output.h"
#include "io/progress.h"

/* Each pointer may be NULL. With neither file, the copy is only laid out. */
typedef struct {
    /* The image's files are named after it. */
    const char *cue_sheet;
    const char *patch;
    ShowProgress *show_progress;
    /* The files draw their messages, and are not written. */
    bool is_dry_run;
} DiscTargets;

typedef struct {
    Run *run;
    const Disc *disc;
    DiscTargets targets;
    EdcTables tables;
    OutputFile *scratch;
    uint64_t scratch_size;
    ChangedPairs pairs;
} DiscCopy;

/* NULL after an error. */
DiscCopy *disc_copy_begin(Run *run, const Disc *disc, DiscTargets targets);

typedef struct {
    const DiscFile *file;
    Bytes old;
    /* All but the last are whole sectors. */
    const Bytes *pieces;
    size_t piece_count;
} FileChange;

/* Makes the sectors of a level's NSD and NSF. Threads may call it side by side. */
ChangedPair disc_copy_encode(Arena *arena, const DiscCopy *copy, FileChange index,
                             FileChange level);
/* Takes the result over, so that its arena may go. */
bool disc_copy_add(DiscCopy *copy, const ChangedPair *pair);

typedef struct {
    size_t moved_levels;
    uint32_t growth;
    /* Tracks in the data track's file start later, so the source's cue sheet no longer fits. */
    bool moves_tracks;
    /* For a patch: the file that it applies to. */
    const char *source;
    uint64_t source_size;
    uint32_t source_crc;
    uint64_t patch_size;
} DiscSummary;

/* Lays the copy out and stages its files. */
bool disc_copy_finish(DiscCopy *copy, DiscSummary *summary);

#endif
