/* Paths as cue sheets and SYSTEM.CNF spell them, which is the same on every platform. */
#ifndef CRASHSPR_DISC_NAMES_H
#define CRASHSPR_DISC_NAMES_H

#include <string.h>

/* What follows the drive and the folders. */
static inline const char *without_folders(const char *path) {
    for (const char *separator; (separator = strpbrk(path, ":\\/"));) {
        path = separator + 1;
    }
    return path;
}

#endif
