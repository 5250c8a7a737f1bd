/* What one piece of work carries everywhere: its memory, its messages and its files. */
#ifndef CRASHSPR_IO_RUN_H
#define CRASHSPR_IO_RUN_H

#include "base/os.h"
#include "diag/diag.h"

typedef struct {
    Arena *arena;
    Diag *diag;
    /* A run shares these two with all runs that descend from it, on any thread. */
    struct InputTable *inputs;
    struct Staging *staging;
} Run;

/* A run in an arena of its own. It takes its warning flags and its files from `parent`, which
 * must outlast it, or may be NULL. */
Run *run_new(const Run *parent);
void run_free(Run *run);
/* Takes over the messages of `child` and frees it. */
void run_absorb(Run *run, Run *child);

#endif
