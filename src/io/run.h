/* What one piece of work carries everywhere: its memory, its messages and the files it has read. */
#ifndef CRASHSPR_IO_RUN_H
#define CRASHSPR_IO_RUN_H

#include "base/os.h"
#include "diag/diag.h"

typedef struct {
    const char *path;
    FileInfo info;
} InputFile;

typedef struct {
    Arena *arena;
    Diag *diag;
    /* For dependency files, and so that no output replaces one of them. */
    ARRAY_OF(InputFile) inputs;
} Run;

/* A run in an arena of its own. It takes its warning flags from `parent`, which may be NULL. */
Run *run_new(const Run *parent);
void run_free(Run *run);
/* Takes over the messages and inputs of `child` and frees it. */
void run_absorb(Run *run, Run *child);

#endif
