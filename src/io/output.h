/* Writes a set of files so that all of them change or none does. Each is first finished under a
 * temporary name beside its target. Start as `Outputs outputs = {.run = run};`. */
#ifndef CRASHSPR_IO_OUTPUT_H
#define CRASHSPR_IO_OUTPUT_H

#include "base/bytes.h"
#include "io/pair.h"
#include "io/run.h"

typedef struct {
    Run *run;
    ARRAY_OF(struct StagedFile) files;
    StringList new_folders;
} Outputs;

/* Stages a file, creating its folder if need be; "-" is standard output. Refuses a path that the
 * run has read or already staged. Does nothing once the run has an error. */
bool outputs_add(Outputs *outputs, const char *path, Bytes content);

typedef ARRAY_OF(Bytes) Pieces;

/* Stages two files that are only of use together; see io/pair.h. The first is given in pieces.
 * Both are on the disk on return, so their memory may go. With `in_place` they may replace the
 * run's inputs, and each step is synced. */
bool outputs_add_pair(Outputs *outputs, FilePair pair, const Pieces *first, Bytes second,
                      bool in_place);

/* Takes over the files that `other` has staged, before its run is absorbed or freed. */
void outputs_absorb(Outputs *outputs, Outputs *other);

/* Puts the staged files in place, or removes every trace of them if the run has an error or a
 * step fails. Call it in either case. */
bool outputs_commit(Outputs *outputs);

#endif
