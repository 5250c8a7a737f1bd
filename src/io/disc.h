/* A disc image as a source of files. It is only ever read, and never held in memory whole. */
#ifndef CRASHSPR_IO_DISC_H
#define CRASHSPR_IO_DISC_H

#include "disc/cue.h"
#include "disc/iso.h"
#include "io/file.h"

typedef struct {
    /* The cue sheet or the bare image. */
    const char *path;
    CueSheet sheet;
    /* One for each of the sheet's files. The first starts with the data track. */
    ARRAY_OF(LargeFile) files;
    uint32_t data_sectors;
    /* With the later tracks, as far as their files tell. */
    uint64_t total_sectors;
    Volume volume;
    /* What the boot file says, as -r spells it, or NULL. */
    const char *region;
} Disc;

/* NULL after an error, which for a disc in another form says how to convert it. */
Disc *disc_open(Run *run, const char *path);
/* Accepts NULL. */
void disc_close(Disc *disc);

/* Reads a file of at most `limit` bytes into the run's arena, where a NUL follows it. Threads may
 * call it side by side, each with a run of its own. */
bool disc_read_file(Run *run, const Disc *disc, const DiscFile *file, size_t limit, Bytes *content);

/* What a Track needs to read a disc and to report a failure. */
typedef struct {
    Run *run;
    const Disc *disc;
} DiscReader;

Track disc_track(DiscReader *reader);

#endif
