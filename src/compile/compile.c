#include "compile/compile.h"

#include "animator/animator.h"
#include "archive/gool.h"
#include "art/import.h"
#include "check/frame.h"
#include "check/records.h"
#include "check/script.h"
#include "emit/item.h"
#include "parser/resolve.h"

/* A raw record is taken on trust, but its fields still tell placement and the preview where it
 * lies. */
static void read_frames(Diag *diag, Game game, Animation *animation) {
    for (size_t i = 0; i < animation->frames.count; i++) {
        Frame *frame = &animation->frames.items[i];
        if (frame->texture.record) {
            frame_decode(frame, frame->texture.record, game, animation->type);
            frame->has_error |= !frame->is_blank && !texture_is_reachable(&frame->texture);
        } else if (frame->statement) {
            check_frame(diag, game, animation, frame);
        }
    }
}

static void read_script(Run *run, const Syntax *syntax, Script *script) {
    run->diag->allowed = script->allowed;
    resolve_script(run->diag, syntax, script);
    if (syntax->statements.count == 0 && !syntax->is_conditional && run->diag->error_count == 0) {
        diag_report(run->diag, CHECK_EMPTY_ANIMATION, script->span, "the script is empty");
        diag_cure(run->diag, "check that the file was saved");
    }
    for (size_t i = 0; i < script->animations.count; i++) {
        read_frames(run->diag, script->game, &script->animations.items[i]);
    }
}

static void finish_script(Run *run, const CompileOptions *options, const PageList *made,
                          Script *script) {
    Diag *diag = run->diag;
    diag->allowed = script->allowed;
    check_animations(diag, script);
    check_record_use(diag, script, options->settings.region ? options->settings.region : "ntsc-u");
    if (options->existing_pages) {
        check_pages_exist(diag, script, options->existing_pages, made);
    }
    animators_resolve(run, script);
    script->item = item_encode(run->arena, script->game, &script->animations);
    check_entry_size(diag, script, GOOL_BARE_SIZE);
}

/* Parses every script before any is resolved, since one's #game holds for all. */
static Syntax *parse_scripts(Run *run, const CompileOptions *options, const StringList *paths,
                             Compilation *result) {
    CheckSet allowed = run->diag->allowed;
    ScriptSettings settings = options->settings;
    Syntax *syntaxes = ARENA_NEW(run->arena, Syntax, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        Dialect dialect = settings.dialect ? settings.dialect : dialect_of_path(path);
        Language language = dialect == DIALECT_GOOC ? LANGUAGE_GOOC : LANGUAGE_SPR;
        run->diag->allowed = allowed;
        syntaxes[i] = options->text ? parse_bytes(run, &settings, path, *options->text, language)
                                    : parse_file(run, &settings, path, language);
        *ARRAY_PUSH(run->arena, &result->scripts) =
            (Script){.span = span_of_file(run->arena, path),
                     .dialect = dialect ? dialect : DIALECT_SPR,
                     .allowed = run->diag->allowed};
    }
    for (size_t i = 0; i < paths->count; i++) {
        result->scripts.items[i].game = settings_game(&settings);
    }
    return syntaxes;
}

bool compile_scripts(Run *run, const CompileOptions *options, const StringList *paths,
                     Compilation *result) {
    Diag *diag = run->diag;
    CheckSet allowed = diag->allowed;
    size_t errors = diag->error_count;
    size_t first_message = diag->messages.count;
    *result = (Compilation){0};
    const Syntax *syntaxes = parse_scripts(run, options, paths, result);
    for (size_t i = 0; i < result->scripts.count; i++) {
        read_script(run, &syntaxes[i], &result->scripts.items[i]);
    }
    ArtCache own_cache = {.arena = run->arena};
    ImportOptions import = {options->existing_pages, options->for_gooc,
                            options->art_cache ? options->art_cache : &own_cache};
    import_art(run, &import, result->scripts.items, result->scripts.count, &result->pages);
    for (size_t i = 0; i < result->scripts.count; i++) {
        finish_script(run, options, &result->pages, &result->scripts.items[i]);
    }
    diag->allowed = allowed;
    diag_sort_from(diag, first_message);
    return diag->error_count == errors;
}
