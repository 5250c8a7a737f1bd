#include "compile/compile.h"

#include "animator/check.h"
#include "archive/gool.h"
#include "art/import.h"
#include "check/records.h"
#include "check/script.h"
#include "compile/mark.h"
#include "compile/survey.h"
#include "emit/item.h"
#include "lower/lower.h"
#include "parser/parse.h"

/* A raw record is taken on trust, but its fields still tell placement and the preview where it
 * lies. */
static void check_frames(Diag *diag, Game game, Animation *animation) {
    for (size_t i = 0; i < animation->frames.count; i++) {
        Frame *frame = &animation->frames.items[i];
        if (frame->texture.record) {
            frame_decode(frame, frame->texture.record, game, animation->type);
            frame->has_error |= !frame->is_blank && !texture_is_reachable(&frame->texture);
        } else if (frame->written) {
            mark_frame(diag, game, animation, frame);
        }
    }
}

static void read_script(Run *run, const Tree *tree, Script *script) {
    lower_script(run, tree, script);
    if (tree->statements.count == 0 && !tree->is_conditional && run->diag->error_count == 0) {
        diag_report(run->diag, CHECK_EMPTY_ANIMATION, script->span, "the script is empty");
        diag_cure(run->diag, "check that the file was saved");
    }
    for (size_t i = 0; i < script->animations.count; i++) {
        check_frames(run->diag, script->game, &script->animations.items[i]);
    }
}

static void finish_script(Run *run, const CompileOptions *options, const PageList *made,
                          const Tree *tree, Script *script) {
    Diag *diag = run->diag;
    mark_animations(diag, script);
    check_record_use(diag, script, options->settings.region ? options->settings.region : "ntsc-u");
    if (options->existing_pages) {
        check_pages_exist(diag, script, options->existing_pages, made);
    }
    script->animators = check_animators(diag, lower_animators(diag, tree, script));
    script->item = item_encode(run->arena, script->game, &script->animations);
    check_entry_size(diag, script, GOOL_BARE_SIZE);
}

/* Parses every script before any is lowered, since one's #game holds for all. */
static Tree *parse_scripts(Run *run, const CompileOptions *options, const StringList *paths,
                           Compilation *result) {
    ScriptSettings settings = options->settings;
    Tree *trees = ARENA_NEW(run->arena, Tree, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        Dialect dialect = settings.dialect ? settings.dialect : dialect_of_path(path);
        Language language = dialect == DIALECT_GOOC ? LANGUAGE_GOOC : LANGUAGE_SPR;
        trees[i] = parse_file(run, &settings, path, options->text, language);
        *ARRAY_PUSH(run->arena, &result->scripts) =
            (Script){.dialect = dialect ? dialect : DIALECT_SPR};
    }
    for (size_t i = 0; i < paths->count; i++) {
        result->scripts.items[i].game = settings_game(&settings);
    }
    return trees;
}

static void place_images(Run *run, const CompileOptions *options, Compilation *result) {
    ArtCache own_cache = {.arena = run->arena};
    ImportOptions import = {.existing_pages = options->existing_pages,
                            .for_gooc = options->for_gooc,
                            .cache = options->art_cache ? options->art_cache : &own_cache,
                            .layouts = options->layouts};
    UsageMap usage;
    for (size_t i = 0; options->existing_entries && i < result->scripts.count; i++) {
        const Script *script = &result->scripts.items[i];
        if (script->images.count && !import.usage) {
            usage = survey_entries(run->arena, options->existing_entries, script->game);
            import.usage = &usage;
        }
    }
    import_art(run, &import, result->scripts.items, result->scripts.count, &result->pages);
}

bool compile_scripts(Run *run, const CompileOptions *options, const StringList *paths,
                     Compilation *result) {
    Diag *diag = run->diag;
    size_t errors = diag->error_count;
    size_t first_message = diag->messages.count;
    *result = (Compilation){0};
    const Tree *trees = parse_scripts(run, options, paths, result);
    for (size_t i = 0; i < result->scripts.count; i++) {
        read_script(run, &trees[i], &result->scripts.items[i]);
    }
    place_images(run, options, result);
    bool is_gathering = options->layouts && options->layouts->is_gathering;
    for (size_t i = 0; !is_gathering && i < result->scripts.count; i++) {
        finish_script(run, options, &result->pages, &trees[i], &result->scripts.items[i]);
    }
    diag_sort_from(diag, first_message);
    return diag->error_count == errors;
}
