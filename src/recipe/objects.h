/* Hands a recipe's object lines to one level's edit. */
#ifndef CRASHSPR_RECIPE_OBJECTS_H
#define CRASHSPR_RECIPE_OBJECTS_H

#include "level/edit.h"
#include "recipe/coverage.h"
#include "recipe/recipe.h"

typedef struct {
    const Level *level;
    LevelEdit *edit;
    LineCoverage *coverage;
    /* For each line that names an id, the first level that it met. It starts zeroed, and carries
     * over from level to level as the coverage does. */
    Map *id_lines;
    /* Gets what was passed over because the level has no such object. */
    Buffer *omissions;
} ObjectTarget;

void recipe_apply_objects(Run *run, const Recipe *recipe, ObjectTarget target);

#endif
