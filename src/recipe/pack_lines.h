/* The #picture lines of a recipe: which files were edited, and which levels have their pictures. */
#ifndef CRASHSPR_RECIPE_PACK_LINES_H
#define CRASHSPR_RECIPE_PACK_LINES_H

#include "level/repainter.h"
#include "recipe/coverage.h"
#include "recipe/recipe.h"

/* Carries over from level to level, so that each costs only as much as its own pages. Start with
 * `arena` set. */
typedef struct {
    Arena *arena;
    ARRAY_OF(struct PictureFile *) files;
    Map file_numbers;
    /* The lines of these steps, by page. */
    const RecipeStep *steps;
    ARRAY_OF(struct PageLines *) pages;
    Map page_numbers;
} PackLines;

/* The recipe must last as long as `lines`. */
void apply_pack_lines(PackLines *lines, const Recipe *recipe, Repainter *repainter,
                      LineCoverage *coverage);

#endif
