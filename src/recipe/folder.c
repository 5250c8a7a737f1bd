#include "recipe/folder.h"

#include "base/path.h"
#include "io/file.h"

#include <errno.h>
#include <stdlib.h>

/* The folders that lead to the current one, so that a link back up is not followed. */
typedef struct Trail {
    FileInfo info;
    const struct Trail *parent;
} Trail;

static bool is_on(const Trail *trail, FileInfo info) {
    while (trail && !same_file(trail->info, info)) {
        trail = trail->parent;
    }
    return trail != NULL;
}

static void search(Run *run, const char *top, const char *relative, const Trail *trail,
                   StringList *levels) {
    const char *folder = *relative ? path_join(run->arena, top, relative) : top;
    StringList names = {0};
    if (!os_list_folder(run->arena, folder, &names)) {
        int error = errno;
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, folder),
                    "cannot read this folder: %s", strerror(error));
        diag_cure(run->diag, "--from takes the folder that the disc was extracted to");
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = path_join(run->arena, relative, names.items[i]);
        Trail below = {os_file_info(path_join(run->arena, top, name)), trail};
        if (below.info.is_folder && !is_on(trail, below.info)) {
            search(run, top, name, &below, levels);
        } else if (!below.info.is_folder && path_has_extension(name, ".nsf")) {
            *ARRAY_PUSH(run->arena, levels) = name;
        }
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

StringList find_levels(Run *run, const char *folder) {
    size_t errors = run->diag->error_count;
    StringList levels = {0};
    search(run, folder, "", &(Trail){os_file_info(folder), NULL}, &levels);
    if (levels.count) {
        qsort(levels.items, levels.count, sizeof *levels.items, by_name);
    } else if (run->diag->error_count == errors) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, folder),
                    "there is no .NSF file under this folder");
        diag_cure(run->diag, "--from takes the folder that the disc was extracted to");
    }
    return levels;
}

bool lies_within(Arena *arena, const char *path, const char *folder) {
    FileInfo wanted = os_file_info(folder);
    bool is_resolved = false;
    for (const char *previous = ""; strcmp(path, previous) != 0; path = path_folder(arena, path)) {
        const char *real = is_resolved ? NULL : os_real_path(arena, path);
        is_resolved |= real != NULL;
        previous = path = real ? real : path;
        if (same_file(os_file_info(path), wanted)) {
            return true;
        }
    }
    return false;
}
