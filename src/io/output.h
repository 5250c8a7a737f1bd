/* Writes a set of files so that all of them change or none does. Each is first finished under a
 * temporary name beside its target. Start as `Outputs outputs = {.run = run};`. */
#ifndef CRASHSPR_IO_OUTPUT_H
#define CRASHSPR_IO_OUTPUT_H

#include "base/bytes.h"
#include "io/run.h"

typedef struct {
    Run *run;
    ARRAY_OF(struct StagedFile) files;
    StringList new_folders;
} Outputs;

/* Stages a file, creating its folder if need be; "-" is standard output. Refuses a path that the
 * run has read or already staged. Does nothing once the run has an error. `content` must last
 * until the commit. */
bool outputs_add(Outputs *outputs, const char *path, Bytes content);

/* Puts the staged files in place, or removes every trace of them if the run has an error or a
 * step fails. Call it in either case. */
bool outputs_commit(Outputs *outputs);

#endif
