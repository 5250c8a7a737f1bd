/* Applies a recipe to every level under a folder. */
#ifndef CRASHSPR_RECIPE_BUILD_H
#define CRASHSPR_RECIPE_BUILD_H

#include "level/edit.h"

typedef struct {
    /* Relative to the folders. */
    const char *path;
    bool is_prototype;
    Game game;
    char character;
    EditSummary summary;
    /* What the recipe asked for that the level lacks, and the plan's steps; either may be "". */
    const char *omissions;
    const char *plan;
} BuiltLevel;

typedef ARRAY_OF(BuiltLevel) BuiltLevels;

typedef struct {
    const char *recipe;
    const char *from;
    /* NULL to write nothing. */
    const char *to;
    ScriptSettings settings;
    bool rebuild_prelude;
    /* Called on the caller's thread as levels are finished. May be NULL. */
    void (*show_progress)(size_t done, size_t total);
    /* The character of the one level to build, or 0. Lines that are not for it are no fault. */
    char only_level;
    /* Called on the caller's thread, in order, for each level that was built without an error.
     * `after` is `before` if nothing changes. Both, and `run`, last for the call. May be NULL. */
    void (*inspect)(void *context, Run *run, const BuiltLevel *result, const Level *before,
                    const Level *after);
    void *context;
} BuildOptions;

/* Stages the levels that change. Only a few are in memory at a time. */
BuiltLevels build_levels(Run *run, const BuildOptions *options, Outputs *outputs);

#endif
