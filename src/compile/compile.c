#include "compile/compile.h"

#include "animator/behaviour.h"
#include "animator/check.h"
#include "archive/gool.h"
#include "art/import.h"
#include "check/records.h"
#include "check/script.h"
#include "compile/code.h"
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
    script->code = script->settings->reads_code ? &tree->code : NULL;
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
    behaviours_check(diag, script);
    script->item = item_encode(run->arena, script->game, &script->animations);
    check_entry_size(diag, script, GOOL_BARE_SIZE);
}

/* Only errors are passed on: the rest is said when that script itself is compiled. */
static Bytes make_header(Run *run, const ScriptSettings *settings, const char *path) {
    Diag own = {.arena = run->arena};
    Run maker = *run;
    maker.diag = &own;
    CompileOptions options = {.settings = *settings, .for_header = true};
    options.settings.reads_code = false;
    options.settings.dialect = DIALECT_GOOC;
    Compilation result;
    Bytes text = {(const uint8_t *)"", 0};
    if (compile_scripts(&maker, &options, &(StringList){&path, 1, 1}, &result)) {
        text = script_header(&maker, &result.scripts.items[0]);
    }
    if (own.error_count) {
        diag_absorb(run->diag, &own);
    }
    return text;
}

/* Parses every script before any is lowered, since one's #game holds for all. */
static Tree *parse_scripts(Run *run, const CompileOptions *options, const StringList *paths,
                           Compilation *result) {
    ScriptSettings settings = options->settings;
    settings.make_header = options->for_header ? NULL : make_header;
    Tree *trees = ARENA_NEW(run->arena, Tree, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        Dialect dialect = settings.dialect ? settings.dialect : dialect_of_path(path);
        Language language = dialect == DIALECT_GOOC ? LANGUAGE_GOOC : LANGUAGE_SPR;
        settings.reads_code =
            options->settings.reads_code || (options->with_code && options->with_code[i]);
        ScriptSettings *own = arena_copy(run->arena, &settings, sizeof settings);
        trees[i] = parse_file(run, &settings, path, options->text, language);
        *ARRAY_PUSH(run->arena, &result->scripts) = (Script){
            .dialect = dialect ? dialect : DIALECT_SPR, .settings = own, .text = options->text};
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
    /* After an error, code would only add errors that follow from it. */
    bool is_sound = diag->error_count == errors;
    for (size_t i = 0; i < result->scripts.count && is_sound; i++) {
        Script *script = &result->scripts.items[i];
        GoolProgram *program = ARENA_NEW(run->arena, GoolProgram, 1);
        if (script->code && script_has_code(script) && script_compile_code(run, script, program)) {
            script->program = program;
        }
    }
    diag_sort_from(diag, first_message);
    return diag->error_count == errors;
}
