/* The levels under a folder. */
#ifndef CRASHSPR_RECIPE_FOLDER_H
#define CRASHSPR_RECIPE_FOLDER_H

#include "io/run.h"

/* The NSF files at any depth, relative to `folder` and in byte order. None is an error. */
StringList find_levels(Run *run, const char *folder);

/* Whether `path`, which need not exist yet, is the folder or lies inside it. Links are followed. */
bool lies_within(Arena *arena, const char *path, const char *folder);

#endif
