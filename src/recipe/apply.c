#include "recipe/apply.h"

#include "recipe/objects.h"

typedef struct {
    Run *run;
    const Level *level;
    LevelEdit *edit;
    BuildMemory *memory;
    StringList scripts;
    Repainter repainter;
    ARRAY_OF(bool) with_code;
    Buffer omissions;
} Applier;

static bool level_has(const Applier *applier, Eid eid) {
    return edit_find_entry(applier->edit, eid) || edit_find_page(applier->edit, eid);
}

/* Enters the outcome in the coverage, and returns whether the level has what the step needs. */
static bool can_apply(Applier *applier, const RecipeStep *step, Eid needed) {
    if (level_has(applier, needed)) {
        coverage_applied(&applier->memory->coverage, step->word);
        return true;
    }
    coverage_passed_over(&applier->memory->coverage, step->word, eid_name(needed).text);
    buffer_printf(&applier->omissions, "%sno %s to %s", applier->omissions.size ? ", " : "",
                  eid_name(needed).text,
                  step->directive == DIRECTIVE_RESKIN ? "repaint"
                                                      : directive_info(step->directive)->name);
    return false;
}

/* A zone belongs to one level, so a list may mix the zones of several. */
static void apply_load(Applier *applier, const RecipeStep *step) {
    Eid *zones = ARENA_NEW(applier->run->arena, Eid, step->zones.count);
    size_t count = 0;
    for (size_t i = 0; i < step->zones.count; i++) {
        const NamedZone *zone = &step->zones.items[i];
        if (level_has(applier, zone->eid)) {
            coverage_applied(&applier->memory->coverage, zone->span);
            zones[count++] = zone->eid;
        } else {
            coverage_passed_over(&applier->memory->coverage, zone->span, eid_name(zone->eid).text);
        }
    }
    if (count || step->zones.count == 0) {
        edit_load(applier->edit, step->eid, zones, count, step->span);
    }
}

static void apply_step(Applier *applier, const RecipeStep *step) {
    if (step->directive == DIRECTIVE_ENTRY) {
        coverage_applied(&applier->memory->coverage, step->word);
        edit_put_file(applier->edit, step->path, step->span);
    } else if (step->directive == DIRECTIVE_SCRIPT) {
        coverage_applied(&applier->memory->coverage, step->word);
        *ARRAY_PUSH(applier->run->arena, &applier->scripts) = step->path;
        *ARRAY_PUSH(applier->run->arena, &applier->with_code) = step->compiles_code;
    } else if (step->directive == DIRECTIVE_RESKIN) {
        if (can_apply(applier, step, step->reskin.entry)) {
            level_reskin(&applier->repainter, &step->reskin, &applier->memory->reskins);
        }
    } else if (can_apply(applier, step, step->eid)) {
        if (step->directive == DIRECTIVE_LOAD) {
            apply_load(applier, step);
        } else {
            edit_remove(applier->edit, step->eid, step->span);
        }
    }
}

static void apply_steps(Applier *applier, const Recipe *recipe, Directive kind) {
    for (size_t i = 0; i < recipe->steps.count; i++) {
        if (recipe->steps.items[i].directive == kind) {
            apply_step(applier, &recipe->steps.items[i]);
        }
    }
}

/* The scripts are compiled together, so that they can share pages. */
static void put_scripts(Applier *applier, const ScriptSettings *settings) {
    PageList pages = edit_pages(applier->edit);
    EntryList entries = edit_entries(applier->edit);
    CompileOptions options = {
        .settings = *settings,
        .existing_pages = &pages,
        .existing_entries = &entries,
        .with_code = applier->with_code.items,
        .art_cache = &applier->memory->art,
        .layouts = applier->level->game == GAME_CRASH1 ? &applier->memory->layouts : NULL};
    Compilation *compilation = ARENA_NEW(applier->run->arena, Compilation, 1);
    if (compile_scripts(applier->run, &options, &applier->scripts, compilation)) {
        edit_put_scripts(applier->edit, compilation);
    }
}

BuildMemory build_memory_new(Run *run, const LevelSet *set, const char *recipe_path,
                             const ScriptSettings *settings) {
    Arena *arena = run->arena;
    BuildMemory memory = {.recipe = span_of_file(arena, recipe_path),
                          .coverage.known.arena = arena,
                          .art.arena = arena,
                          .pack.arena = arena,
                          .reskins.known.arena = arena,
                          .compares_pages = set->levels.count > 1,
                          .copies.numbers.arena = arena};
    memory.layouts = gather_common_pages(run, set, recipe_path, settings, &memory.art);
    return memory;
}

const char *recipe_apply(Run *run, const Recipe *recipe, const ScriptSettings *settings,
                         const Level *level, LevelEdit *edit, BuildMemory *memory) {
    Applier applier = {.run = run,
                       .level = level,
                       .edit = edit,
                       .memory = memory,
                       .repainter = {.run = run, .edit = edit, .level = level},
                       .omissions.arena = run->arena};
    for (size_t i = 0; i < recipe->skipped.count; i++) {
        coverage_passed_over(&memory->coverage, recipe->skipped.items[i], NULL);
    }
    apply_steps(&applier, recipe, DIRECTIVE_ENTRY);
    Repainter before_scripts = applier.repainter;
    apply_pack_lines(&memory->pack, recipe, &before_scripts, &memory->coverage);
    repainter_finish(&before_scripts);
    apply_steps(&applier, recipe, DIRECTIVE_SCRIPT);
    if (applier.scripts.count) {
        put_scripts(&applier, settings);
    }
    apply_steps(&applier, recipe, DIRECTIVE_RESKIN);
    repainter_finish(&applier.repainter);
    recipe_apply_objects(
        run, recipe,
        (ObjectTarget){level, edit, &memory->coverage, &memory->id_lines, &applier.omissions});
    apply_steps(&applier, recipe, DIRECTIVE_REMOVE);
    apply_steps(&applier, recipe, DIRECTIVE_LOAD);
    if (memory->compares_pages && level->game == GAME_CRASH1 && !run->diag->error_count) {
        compare_page_copies(&memory->copies, run->diag, level, edit, memory->recipe);
    }
    return buffer_text(&applier.omissions);
}
