/* File names, in UTF-8 on every platform. */
#ifndef CRASHSPR_BASE_PATH_H
#define CRASHSPR_BASE_PATH_H

#include "base/arena.h"

#include <stdbool.h>

/* The last part of a path. */
const char *path_name(const char *path);
/* All before the last part; "." for a bare name. */
const char *path_folder(Arena *arena, const char *path);
/* The extension with its dot, or "". */
const char *path_extension(const char *path);
/* `extension` includes the dot and matches in any letter case. */
bool path_has_extension(const char *path, const char *extension);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);
/* `name` itself if it is absolute or the folder is ".". */
const char *path_join(Arena *arena, const char *folder, const char *name);

/* Finds `name` under `folder` as Windows would: backslashes separate, and letter case matters
 * only to prefer an exact match. Returns NULL if there is no such file. */
const char *path_find(Arena *arena, const char *folder, const char *name);

/* The absolute path that writing to `path` reaches once its folders are made: links are followed,
 * even to files that do not exist yet. NULL if the links form a circle. */
const char *path_resolve(Arena *arena, const char *path);
/* Whether writing to `path` reaches `folder` or anything under it. */
bool path_lies_within(Arena *arena, const char *path, const char *folder);

#endif
