#include "recipe/objects.h"

#include "level/objects.h"

static bool is_object_line(Directive directive) {
    return directive == DIRECTIVE_OBJECT || directive == DIRECTIVE_MOVE ||
           directive == DIRECTIVE_CHANGE || directive == DIRECTIVE_DELETE;
}

static const char *level_name(Arena *arena, size_t id) {
    enum { CHARACTERS = 64 };
    return id < CHARACTERS ? arena_printf(arena, "%c", eid_character((unsigned)id))
                           : arena_printf(arena, "0x%zX", id);
}

/* Every level has its own object 12, so a line that names one is surely meant for a single level.
 */
static void check_one_level(Run *run, const RecipeStep *step, ObjectTarget target) {
    const ObjectLine *line = &step->object;
    const GivenNumber *id = line->which_id.is_given ? &line->which_id : &line->like;
    if (!id->is_given) {
        return;
    }
    Arena *arena = target.id_lines->arena = target.coverage->known.arena;
    const char *key =
        arena_printf(arena, "%u %s", (unsigned)step->word.offset, step->word.source->path);
    size_t level = nsd_level_id(&target.level->nsd, target.level->game);
    size_t first = map_keep_first(target.id_lines, key, strlen(key), level);
    if (first != level) {
        diag_report(run->diag, CHECK_WHICH_OBJECT, id->span,
                    "ids recur from level to level, and this line is for more than one");
        diag_cure(run->diag, "put it under the #iflev of its level, such as '#iflev %s'",
                  level_name(run->arena, first));
    }
}

static void record_outcome(Arena *arena, const RecipeStep *step, bool is_passed_over,
                           ObjectTarget target) {
    if (!is_passed_over) {
        coverage_applied(target.coverage, step->word);
        return;
    }
    EidName program = eid_name(step->object.which_program.eid);
    coverage_passed_over(target.coverage, step->word,
                         arena_printf(arena, "an object of %s", program.text));
    buffer_printf(target.omissions, "%sno object of %s to %s", target.omissions->size ? ", " : "",
                  program.text, step->object.verb == OBJECT_DELETE ? "delete" : "change");
}

void recipe_apply_objects(Run *run, const Recipe *recipe, ObjectTarget target) {
    ARRAY_OF(ObjectRequest) requests = {0};
    ARRAY_OF(const RecipeStep *) steps = {0};
    for (size_t i = 0; i < recipe->steps.count; i++) {
        const RecipeStep *step = &recipe->steps.items[i];
        if (is_object_line(step->directive)) {
            check_one_level(run, step, target);
            *ARRAY_PUSH(run->arena, &steps) = step;
            ARRAY_PUSH(run->arena, &requests)->line = &step->object;
        }
    }
    edit_objects(target.edit, requests.items, requests.count);
    for (size_t i = 0; i < steps.count; i++) {
        record_outcome(run->arena, steps.items[i], requests.items[i].is_passed_over, target);
    }
}
