/* Reading inputs. Whatever is named here is listed in the run's io/inputs.h, and read only once.
 * A failure is reported at `named_at`, or at the file itself when that span is zeroed. */
#ifndef CRASHSPR_IO_FILE_H
#define CRASHSPR_IO_FILE_H

#include "io/kind.h"
#include "io/run.h"

/* The bytes are followed by a NUL, and last as long as the run's first ancestor. */
typedef struct {
    const char *path;
    FileKind kind;
    Bytes content;
} File;

/* Reports nothing: a file that cannot be read goes by its name. */
FileKind file_kind_of(Run *run, const char *path);
/* Such as "a JPEG picture". */
const char *kind_name(Run *run, const char *path);
/* Reports what the file is and that it is not `wanted`, such as "a script". Returns false. */
bool file_refuse_kind(Run *run, const char *path, Span named_at, const char *wanted);

/* Each reads a whole file of at most `limit` bytes. */
bool file_load(Run *run, const char *path, size_t limit, Span named_at, File *file);
bool file_read(Run *run, const char *path, size_t limit, Span named_at, Bytes *content);
/* The same for a script or recipe. For a file of another kind, one message that says so is of more
 * use than a syntax error on each of its lines. */
bool file_read_script(Run *run, const char *path, Span named_at, Bytes *content);
/* The same for a large file, which is mapped where that is possible. If `*is_mapped`, no NUL
 * follows it and the caller ends the view with os_unmap(). */
bool file_map(Run *run, const char *path, size_t limit, Bytes *content, bool *is_mapped);

/* path_find(), which also lists a name that was not found. */
const char *file_find(Run *run, const char *folder, const char *name);
/* Adds the folder's names that end in `suffix`, in any letter case, sorted. A failure sets errno
 * and is not reported. */
bool file_list_folder(Run *run, const char *folder, const char *suffix, StringList *names);

/* A file that is read in parts, by any number of threads. */
typedef struct {
    const char *path;
    FileInfo info;
    OsFile handle;
} LargeFile;

bool large_file_open(Run *run, const char *path, Span named_at, LargeFile *file);
/* It is an error if the file ends before the part does. */
bool large_file_read(Run *run, const LargeFile *file, uint64_t offset, void *to, size_t size);
/* Accepts a file that is zeroed, closed, or failed to open. */
void large_file_close(LargeFile *file);

#endif
