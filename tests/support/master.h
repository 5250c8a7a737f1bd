/* Masters small PlayStation images for tests and the benchmark. */
#ifndef CRASHSPR_TESTS_MASTER_H
#define CRASHSPR_TESTS_MASTER_H

#include "base/arena.h"
#include "base/bytes.h"

typedef struct {
    /* "NAME" or "FOLDER/NAME". */
    const char *path;
    Bytes content;
} MasterFile;

enum { MASTER_ROOT_SECTOR = 22, MASTER_CLOSING_SECTORS = 150 };

/* The files follow the folders, in this order; those of one folder must stand together, and fit in
 * one sector of records. Blank sectors close the track. */
Bytes master_disc(Arena *arena, const MasterFile *files, size_t count);

#endif
