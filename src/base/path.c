#include "base/path.h"

#include "base/os.h"
#include "base/text.h"

const char *path_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++) {
        if (os_is_separator(*at)) {
            name = at + 1;
        }
    }
    return name;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    if (length == 0) {
        return ".";
    }
    bool is_root = length == 1 || path[length - 2] == ':';
    return arena_copy(arena, path, is_root ? length : length - 1);
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_has_extension(const char *path, const char *extension) {
    return text_equal_ignoring_case(path_extension(path), extension);
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    return arena_printf(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (os_is_absolute(name) || !*folder || strcmp(folder, ".") == 0) {
        return name;
    }
    bool has_separator = os_is_separator(folder[strlen(folder) - 1]);
    return arena_printf(arena, "%s%s%s", folder, has_separator ? "" : "/", name);
}

static const char *find_part(Arena *arena, const char *folder, const char *part) {
    const char *path = path_join(arena, folder, part);
    if (os_file_info(path).exists) {
        return path;
    }
    Arena scratch = {0};
    StringList names = {0};
    path = NULL;
    os_list_folder(&scratch, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        /* Of several spellings the first in byte order wins, whatever order the disk has. */
        if (text_equal_ignoring_case(names.items[i], part) &&
            (!path || strcmp(names.items[i], path_name(path)) < 0)) {
            path = path_join(arena, folder, arena_string(arena, names.items[i]));
        }
    }
    arena_free(&scratch);
    return path;
}

const char *path_find(Arena *arena, const char *folder, const char *name) {
    enum { LONGEST_NAME = 1024 };
    if (!*name || strlen(name) > LONGEST_NAME) {
        return NULL;
    }
    char *rest = arena_string(arena, name);
    for (char *at = rest; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    const char *path = path_join(arena, folder, rest);
    if (os_file_info(path).exists) {
        return arena_string(arena, path);
    }
    path = *rest == '/' ? "/" : folder;
    while (path && *rest) {
        size_t length = strcspn(rest, "/");
        if (length) {
            path = find_part(arena, path, arena_copy(arena, rest, length));
        }
        rest += length + (rest[length] == '/');
    }
    return path;
}

static const char *resolve(Arena *arena, const char *path, unsigned *links_left) {
    const char *real = os_real_path(arena, path);
    const char *folder = path_folder(arena, path);
    if (real || strcmp(folder, path) == 0) {
        return real ? real : path;
    }
    const char *target = os_link_target(arena, path);
    if (target) {
        return (*links_left)-- ? resolve(arena, path_join(arena, folder, target), links_left)
                               : NULL;
    }
    const char *name = path_name(path);
    const char *parent = resolve(arena, folder, links_left);
    if (!parent || !*name || strcmp(name, ".") == 0) {
        return parent;
    }
    if (strcmp(name, "..") == 0) {
        return path_folder(arena, parent);
    }
    /* After "new/..", the name may well exist. */
    const char *joined = path_join(arena, parent, name);
    return strcmp(parent, folder) == 0 ? joined : resolve(arena, joined, links_left);
}

const char *path_resolve(Arena *arena, const char *path) {
    enum { MOST_LINKS = 40 };
    return resolve(arena, path, &(unsigned){MOST_LINKS});
}

bool path_lies_within(Arena *arena, const char *path, const char *folder) {
    FileInfo wanted = os_file_info(folder);
    path = path_resolve(arena, path);
    for (const char *previous = ""; path && strcmp(path, previous) != 0;
         path = path_folder(arena, path)) {
        if (same_file(os_file_info(path), wanted)) {
            return true;
        }
        previous = path;
    }
    return false;
}
