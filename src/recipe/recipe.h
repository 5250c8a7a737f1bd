/* A .level recipe as it reads for one level. */
#ifndef CRASHSPR_RECIPE_RECIPE_H
#define CRASHSPR_RECIPE_RECIPE_H

#include "level/reskin.h"
#include "lexer/settings.h"
#include "lower/recipe.h"

/* Faulty lines are reported and left out. Its waivers become the run's, since they hold for all
 * that the recipe does. */
Recipe recipe_read(Run *run, ScriptSettings *settings, const char *path);

#endif
