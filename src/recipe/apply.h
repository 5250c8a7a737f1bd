/* Turns a recipe's steps into one level's edit. */
#ifndef CRASHSPR_RECIPE_APPLY_H
#define CRASHSPR_RECIPE_APPLY_H

#include "art/convert.h"
#include "recipe/coverage.h"
#include "recipe/recipe.h"

/* What carries over from level to level. One thread uses it at a time. */
typedef struct {
    LineCoverage coverage;
    ArtCache art;
    ReskinCache reskins;
    /* For recipe_apply_objects(). */
    Map id_lines;
} BuildMemory;

/* Steps run by kind, whatever their order in the file: entries, scripts, reskins, objects,
 * removals, loads. Returns what was passed over because the level lacks something, or "". */
const char *recipe_apply(Run *run, const Recipe *recipe, const ScriptSettings *settings,
                         const Level *level, LevelEdit *edit, BuildMemory *memory);

#endif
