/* Reading whole files. */
#ifndef CRASHSPR_IO_INPUT_H
#define CRASHSPR_IO_INPUT_H

#include "base/bytes.h"
#include "io/run.h"

/* Reads a file of at most `limit` bytes into the arena, where a NUL follows it. A failure is
 * reported at `named_at`, or at the file itself when that span is zeroed. */
bool input_read(Run *run, const char *path, size_t limit, Span named_at, Bytes *content);

bool same_file(FileInfo a, FileInfo b);

#endif
