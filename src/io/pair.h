/* Two files cannot be replaced in one step, so the names beside them say which pair is the true
 * one. A file is written as NAME.crashspr-new, and its old content waits as NAME.crashspr-old.
 *
 * While the second file's new name exists, the old pair holds: each file's old name where there is
 * one, and otherwise the file itself. Once it is gone, the files hold as they are. */
#ifndef CRASHSPR_IO_PAIR_H
#define CRASHSPR_IO_PAIR_H

#include "base/arena.h"

#include <stdbool.h>

#define NEW_SUFFIX ".crashspr-new"
#define OLD_SUFFIX ".crashspr-old"

typedef struct {
    const char *first;
    const char *second;
} FilePair;

/* Where the true pair is to be read. Returns whether a write stopped half way. */
bool pair_locate(Arena *arena, FilePair pair, FilePair *readable);
/* Gives the true pair its own names and removes all others. A failure sets errno. */
bool pair_repair(Arena *arena, FilePair pair);

#endif
