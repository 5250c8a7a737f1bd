/* Reading whole files. */
#ifndef CRASHSPR_IO_FILE_H
#define CRASHSPR_IO_FILE_H

#include "base/bytes.h"
#include "io/run.h"

/* Reads a file of at most `limit` bytes into the arena, where a NUL follows it. A failure is
 * reported at `named_at`, or at the file itself when that span is zeroed. */
bool file_read(Run *run, const char *path, size_t limit, Span named_at, Bytes *content);

/* The same for a large file, which is mapped where that is possible. If `*is_mapped`, no NUL
 * follows it and the caller ends the view with os_unmap(). */
bool file_map(Run *run, const char *path, size_t limit, Bytes *content, bool *is_mapped);

bool same_file(FileInfo a, FileInfo b);

#endif
