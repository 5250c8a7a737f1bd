/* Turns a recipe's steps into one level's edit. */
#ifndef CRASHSPR_RECIPE_APPLY_H
#define CRASHSPR_RECIPE_APPLY_H

#include "level/reskin.h"
#include "recipe/common_pages.h"
#include "recipe/coverage.h"
#include "recipe/pack_lines.h"
#include "recipe/page_copies.h"
#include "recipe/recipe.h"

/* What carries over from level to level. One thread uses it at a time. */
typedef struct {
    Span recipe;
    LineCoverage coverage;
    ArtCache art;
    PackLines pack;
    ReskinCache reskins;
    /* For recipe_apply_objects(). */
    Map id_lines;
    CommonLayouts layouts;
    bool compares_pages;
    PageCopyList copies;
} BuildMemory;

/* For a build of these levels. */
BuildMemory build_memory_new(Run *run, const LevelSet *set, const char *recipe_path,
                             const ScriptSettings *settings);

/* Steps run by kind, whatever their order in the file: entries, pictures, scripts, reskins,
 * objects, removals, loads. Returns what was passed over because the level lacks something, or "".
 */
const char *recipe_apply(Run *run, const Recipe *recipe, const ScriptSettings *settings,
                         const Level *level, LevelEdit *edit, BuildMemory *memory);

#endif
