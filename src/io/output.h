/* Writes a set of files so that all of them change or none does. Each is first finished under a
 * temporary name beside its target. A run and its descendants share one set, to which any thread
 * may add. Start as `Outputs outputs = {.run = run};`. */
#ifndef CRASHSPR_IO_OUTPUT_H
#define CRASHSPR_IO_OUTPUT_H

#include "io/file.h"
#include "io/pair.h"

typedef struct {
    Run *run;
} Outputs;

/* Stages a file, creating its folder if need be; "-" is standard output. The content is on the
 * disk on return, so its memory may go. Refuses a file that is read-only, an input or another
 * output, however it is spelt. Does nothing once the run has an error. */
bool outputs_add(Outputs *outputs, const char *path, Bytes content);

typedef ARRAY_OF(Bytes) Pieces;

/* The same for two files that are only of use together; see io/pair.h. The first is given in
 * pieces. With `in_place` they may replace the run's inputs, and each step is synced. */
bool outputs_add_pair(Outputs *outputs, FilePair pair, const Pieces *first, Bytes second,
                      bool in_place);

/* The same for a file that is written in parts, in any order. NULL after an error. It lasts until
 * the commit, which closes it if output_close() has not. */
typedef struct OutputFile OutputFile;
OutputFile *output_open(Outputs *outputs, const char *path);
/* A file on the same disk as the output `beside`, which the commit removes. */
OutputFile *output_open_scratch(Outputs *outputs, const char *beside);

/* Before the first write, and with no more than the final size. Large files are then written
 * faster. */
void output_reserve(OutputFile *file, uint64_t size);
bool output_write(Run *run, OutputFile *file, uint64_t offset, Bytes bytes);
/* Takes next to no memory, whatever the size. */
bool output_copy(Run *run, OutputFile *file, uint64_t offset, const LargeFile *from,
                 uint64_t from_offset, uint64_t size);
bool output_read(Run *run, OutputFile *file, uint64_t offset, void *to, size_t size);
bool output_close(Run *run, OutputFile *file);

/* Puts the staged files in place, or removes every trace of them if the run has an error or a
 * step fails. Call it in either case. */
bool outputs_commit(Outputs *outputs);

#endif
