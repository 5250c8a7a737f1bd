/* Applies a recipe to a level, or to every level of a folder or a disc. */
#ifndef CRASHSPR_RECIPE_BUILD_H
#define CRASHSPR_RECIPE_BUILD_H

#include "io/disc_copy.h"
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
    /* A folder for the changed levels, or NULL. */
    const char *to;
    /* The image and the patch. Its progress is shown for any source. */
    DiscTargets disc;
    /* Filled in if the source is a disc. NULL leaves the new disc unmade. */
    DiscSummary *disc_summary;
    ScriptSettings settings;
    bool rebuild_prelude;
    /* The character of the one level to build, or 0. Lines that are not for it are no fault. */
    char only_level;
    /* Called by one thread at a time, in order, for each level that was built without an error.
     * `after` is `before` if nothing changes. Both, and `run`, last for the call. May be NULL. */
    void (*inspect)(void *context, Run *run, const BuiltLevel *result, const Level *before,
                    const Level *after);
    void *context;
} BuildOptions;

/* Stages the levels that change. Only a few are in memory at a time. */
BuiltLevels build_levels(Run *run, const BuildOptions *options);

#endif
