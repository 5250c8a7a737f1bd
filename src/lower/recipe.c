#include "lower/recipe.h"

#include "lower/art.h"
#include "lower/object.h"

static Reskin lower_reskin(Line *line, Run *run) {
    const ArtNode *node = &line->statement->art;
    Reskin reskin = {.entry = operand_eid(node->entry),
                     .art = line_path(line, run, node->file),
                     .options = lower_art_options(line),
                     .dither = is_given(node->dither),
                     .keep_palette = is_given(node->keep_palette),
                     .force = is_given(node->force),
                     .span = line->statement->span};
    reskin.number = (size_t)line_number(line, node->number, CHECK_RANGE, "the animation's number",
                                        0, UINT16_MAX);
    return reskin;
}

/* A zone may stand in brackets or bare, as `--load` takes it. */
static void lower_zones(Line *line, const OperandList *zones, RecipeStep *step) {
    for (size_t i = 0; i < zones->count; i++) {
        Operand zone = zones->items[i];
        Span span = line_span(line, zone);
        bool is_bare = span.source->text[span.offset] != '[';
        *ARRAY_PUSH(line->diag->arena, &step->zones) =
            (NamedZone){is_bare ? line_bare_eid(line, zone) : operand_eid(zone), span};
    }
}

static void lower_step(Line *line, Run *run, RecipeStep *step) {
    const StepNode *node = &line->statement->step;
    switch (step->directive) {
    case DIRECTIVE_ENTRY:
    case DIRECTIVE_SCRIPT:
        step->path = line_path(line, run, node->file);
        step->compiles_code = is_given(node->code);
        break;
    case DIRECTIVE_PICTURE:
        step->picture = lower_picture(line, run);
        break;
    case DIRECTIVE_OBJECT:
    case DIRECTIVE_MOVE:
    case DIRECTIVE_CHANGE:
    case DIRECTIVE_DELETE:
        step->object = lower_object(line);
        break;
    case DIRECTIVE_RESKIN:
        step->reskin = lower_reskin(line, run);
        break;
    case DIRECTIVE_LOAD:
    case DIRECTIVE_REMOVE:
        step->eid = operand_eid(node->eid);
        lower_zones(line, &node->zones, step);
        break;
    default:
        line->has_failed = true;
    }
}

Recipe lower_recipe(Run *run, const Tree *tree) {
    Recipe recipe = {.skipped = tree->skipped_for_level, .is_conditional = tree->is_conditional};
    for (size_t i = 0; i < tree->statements.count; i++) {
        const Statement *statement = tree->statements.items[i];
        Line line = line_of(run->diag, statement);
        RecipeStep step = {
            .directive = statement->directive, .word = statement->word, .span = statement->span};
        lower_step(&line, run, &step);
        if (!line.has_failed) {
            *ARRAY_PUSH(run->arena, &recipe.steps) = step;
        }
    }
    return recipe;
}
