#include "recipe/recipe.h"

#include "parser/parse.h"

Recipe recipe_read(Run *run, ScriptSettings *settings, const char *path) {
    size_t first_message = run->diag->messages.count;
    Tree tree = parse_file(run, settings, path, NULL, LANGUAGE_RECIPE);
    Recipe recipe = lower_recipe(run, &tree);
    run->diag->allowed = check_set_union(run->diag->allowed, *tree.span.source->waivers);
    diag_sort_from(run->diag, first_message);
    return recipe;
}
