/* Files that hold one entry or one page. */
#ifndef CRASHSPR_COMPILE_FILES_H
#define CRASHSPR_COMPILE_FILES_H

#include "archive/entry.h"
#include "io/file.h"
#include "tpage/page.h"

/* "NAME.nsentry" or "NAME.nschunk". Windows ignores letter case, so a name that `repeat` earlier
 * ones equal but for that gets a number. */
const char *part_file_name(Arena *arena, Eid eid, size_t repeat, bool is_page);

/* `named_at` is as for file_read(). */
bool read_entry_file(Run *run, const char *path, Span named_at, Entry *entry);
bool read_page_file(Run *run, const char *path, Span named_at, Page *page);

#endif
