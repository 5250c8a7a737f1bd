#include "io/pair.h"

#include "base/os.h"

/* A link's target is what gets replaced, so the other names lie beside that. */
static const char *real_name(Arena *arena, const char *path, const char *suffix) {
    const char *real = os_real_path(arena, path);
    return arena_printf(arena, "%s%s", real ? real : path, suffix);
}

static bool is_open(Arena *arena, FilePair pair) {
    return os_file_info(real_name(arena, pair.second, NEW_SUFFIX)).exists;
}

static const char *old_content(Arena *arena, const char *path) {
    const char *old = real_name(arena, path, OLD_SUFFIX);
    return os_file_info(old).exists ? old : path;
}

bool pair_locate(Arena *arena, FilePair pair, FilePair *readable) {
    *readable = pair;
    if (is_open(arena, pair)) {
        *readable = (FilePair){old_content(arena, pair.first), old_content(arena, pair.second)};
    }
    return readable->first != pair.first || readable->second != pair.second;
}

static bool restore(Arena *arena, const char *path) {
    const char *old = old_content(arena, path);
    return old == path || os_rename(old, real_name(arena, path, ""));
}

static bool discard(Arena *arena, const char *path, const char *suffix) {
    const char *name = real_name(arena, path, suffix);
    return !os_file_info(name).exists || os_remove(name);
}

bool pair_repair(Arena *arena, FilePair pair) {
    if (is_open(arena, pair) && !(restore(arena, pair.second) && restore(arena, pair.first))) {
        return false;
    }
    return discard(arena, pair.first, OLD_SUFFIX) && discard(arena, pair.second, OLD_SUFFIX) &&
           discard(arena, pair.first, NEW_SUFFIX) && discard(arena, pair.second, NEW_SUFFIX);
}
