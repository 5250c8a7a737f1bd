#include "recipe/recipe.h"

#include "parser/art_lines.h"
#include "parser/cursor.h"

static const char *read_path(Cursor *cursor) {
    return path_named_by(cursor->diag->arena, cursor->statement,
                         cursor_string(cursor, "the file's name"));
}

static void read_reskin(Cursor *cursor, RecipeStep *step) {
    Reskin *reskin = &step->reskin;
    reskin->span = step->span;
    reskin->entry = cursor_eid(cursor, "the entry");
    reskin->number =
        (size_t)cursor_number(cursor, CHECK_RANGE, "the animation's number", 0, UINT16_MAX);
    reskin->art = read_path(cursor);
    for (size_t before = 0; before != cursor->next;) {
        before = cursor->next;
        if (!reskin->tag && cursor_take_word(cursor, "tag")) {
            reskin->tag = cursor_string(cursor, "the tag's name");
        }
        reskin->dither |= cursor_take_word(cursor, "dither");
        reskin->keep_palette |= cursor_take_word(cursor, "keep_palette");
        reskin->force |= cursor_take_word(cursor, "force");
    }
}

/* A zone may stand in brackets or bare, as `--load` takes it. */
static void read_zones(Cursor *cursor, RecipeStep *step) {
    while (cursor_has_more(cursor)) {
        const Token *next = &cursor->statement->operands[cursor->next];
        Eid zone;
        if (next->kind == TOKEN_NAME && eid_parse(next->text, strlen(next->text), &zone)) {
            cursor->next++;
        } else {
            zone = cursor_eid(cursor, "a zone");
        }
        *ARRAY_PUSH(cursor->diag->arena, &step->zones) = (NamedZone){zone, cursor_span(cursor)};
    }
}

static bool read_step(Diag *diag, const Statement *statement, RecipeStep *step) {
    Cursor cursor = cursor_on(diag, statement);
    *step = (RecipeStep){.directive = statement->directive,
                         .word = statement->span,
                         .span = statement_span(statement)};
    if (step->directive == DIRECTIVE_ENTRY || step->directive == DIRECTIVE_SCRIPT) {
        step->path = read_path(&cursor);
    } else if (step->directive == DIRECTIVE_RESKIN) {
        read_reskin(&cursor, step);
    } else {
        step->eid = cursor_eid(&cursor, "the entry or page");
    }
    if (step->directive == DIRECTIVE_LOAD) {
        read_zones(&cursor, step);
    }
    return cursor_finish(&cursor);
}

Recipe recipe_read(Run *run, ScriptSettings *settings, const char *path) {
    Syntax syntax = parse_file(run, settings, path, LANGUAGE_RECIPE);
    Recipe recipe = {.skipped = syntax.skipped_for_level};
    for (size_t i = 0; i < syntax.statements.count; i++) {
        RecipeStep step;
        if (read_step(run->diag, syntax.statements.items[i], &step)) {
            *ARRAY_PUSH(run->arena, &recipe.steps) = step;
        }
    }
    return recipe;
}
