#include "recipe/common_pages.h"

#include "compile/compile.h"
#include "compile/survey.h"
#include "recipe/recipe.h"

typedef struct {
    Run *run;
    const char *recipe_path;
    ArtCache *cache;
    CommonLayouts layouts;
} Gatherer;

/* Enters one level's art, and gives the entries that its scripts replace. Returns whether another
 * level may have other scripts, or read them otherwise. */
static bool gather_art(Gatherer *gatherer, ScriptSettings settings, WordList *replaced) {
    Run *quiet = run_new(gatherer->run);
    Recipe recipe = recipe_read(quiet, &settings, gatherer->recipe_path);
    StringList paths = {0};
    for (size_t i = 0; i < recipe.steps.count; i++) {
        if (recipe.steps.items[i].directive == DIRECTIVE_SCRIPT) {
            *ARRAY_PUSH(quiet->arena, &paths) = recipe.steps.items[i].path;
        }
    }
    CompileOptions options = {
        .settings = settings, .art_cache = gatherer->cache, .layouts = &gatherer->layouts};
    Compilation compiled = {0};
    if (paths.count) {
        compile_scripts(quiet, &options, &paths, &compiled);
    }
    bool is_conditional = recipe.is_conditional;
    for (size_t i = 0; i < compiled.scripts.count; i++) {
        is_conditional |= compiled.scripts.items[i].is_conditional;
    }
    *replaced =
        replaced_entries(gatherer->run->arena, compiled.scripts.items, compiled.scripts.count);
    run_free(quiet);
    return is_conditional;
}

static void gather_uses(const Gatherer *gatherer, const LevelSet *set, const SetLevel *member,
                        const WordList *replaced) {
    const SiteList *sites = &gatherer->layouts.sites;
    bool has_a_page = false;
    for (size_t i = 0; !has_a_page && i < sites->list.count; i++) {
        has_a_page = set_level_has(member, sites->list.items[i]->page);
    }
    if (!has_a_page) {
        return;
    }
    Run *quiet = run_new(gatherer->run);
    Level *level = level_set_read(quiet, set, member, &(GameChoice){0});
    UsageMap usage = level ? survey_level(quiet->arena, level) : (UsageMap){0};
    for (size_t i = 0; level && i < sites->list.count; i++) {
        const Page *page = page_find(&level->pages, sites->list.items[i]->page);
        site_read_level(sites->list.items[i], &usage, page ? page->bytes : NULL, replaced);
    }
    level_close(level);
    run_free(quiet);
}

CommonLayouts gather_common_pages(Run *run, const LevelSet *set, const char *recipe_path,
                                  const ScriptSettings *settings, ArtCache *cache) {
    Gatherer gatherer = {
        run, recipe_path, cache, {.sites.arena = run->arena, .is_gathering = true, .run = run}};
    ARRAY_OF(const SetLevel *) members = {0};
    for (size_t i = 0; i < set->levels.count; i++) {
        if (!set->levels.items[i].is_prototype && set_level_is_crash1(&set->levels.items[i])) {
            *ARRAY_PUSH(run->arena, &members) = &set->levels.items[i];
        }
    }
    if (members.count < 2) {
        return (CommonLayouts){0};
    }
    WordList *replaced = ARENA_NEW(run->arena, WordList, members.count);
    bool may_differ = true;
    for (size_t i = 0; i < members.count; i++) {
        ScriptSettings own = *settings;
        own.game = (GameChoice){GAME_CRASH1, members.items[i]->path};
        own.level = members.items[i]->character;
        own.region = own.region ? own.region : set->region;
        replaced[i] = replaced[0];
        if (may_differ) {
            may_differ = gather_art(&gatherer, own, &replaced[i]) || i > 0;
        }
    }
    for (size_t i = 0; i < members.count; i++) {
        gather_uses(&gatherer, set, members.items[i], &replaced[i]);
    }
    gatherer.layouts.is_gathering = false;
    return gatherer.layouts;
}
