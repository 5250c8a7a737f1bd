/* Applies a recipe to every level under a folder. */
#ifndef CRASHSPR_RECIPE_BUILD_H
#define CRASHSPR_RECIPE_BUILD_H

#include "level/edit.h"

typedef struct {
    const char *recipe;
    const char *from;
    /* NULL to write nothing. */
    const char *to;
    ScriptSettings settings;
    bool rebuild_prelude;
    /* Called on the caller's thread as levels are finished. May be NULL. */
    void (*show_progress)(size_t done, size_t total);
} BuildOptions;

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

/* Stages the levels that change. Only a few are in memory at a time. */
BuiltLevels build_levels(Run *run, const BuildOptions *options, Outputs *outputs);

#endif
