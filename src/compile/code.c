#include "compile/code.h"

#include "animator/code.h"
#include "archive/gool.h"
#include "base/text.h"
#include "parser/parse.h"

bool script_has_code(const Script *script) {
    return script->code_span.source || script_makes_code(script);
}

bool script_needs_name(Diag *diag, const Script *script) {
    if (!script->has_name) {
        diag_report(diag, CHECK_ENTRY_NAME, script->span,
                    "an entry needs a name, and the script has no #gool");
        diag_cure(diag, "add '#gool NAME id category' at the top, such as '#gool CoinC 62 4'");
    }
    return !script->has_name;
}

/* Whether a level needs the code is known only once the script has given its name. */
static CodeTree read_skipped_code(Run *run, const Script *script) {
    ScriptSettings settings = *script->settings;
    settings.reads_code = true;
    Diag again = {.arena = run->arena,
                  .allowed = run->diag->allowed,
                  .warnings_are_errors = run->diag->warnings_are_errors};
    Run reader = *run;
    reader.diag = &again;
    Language language = script->dialect == DIALECT_GOOC ? LANGUAGE_GOOC : LANGUAGE_SPR;
    Tree tree = parse_file(&reader, &settings, script->span.source->path, script->text, language);
    diag_absorb(run->diag, &again);
    return tree.code;
}

/* What is made comes first, so that written code can use its names. */
static bool gather(Run *run, const Script *script, GoolSource *source) {
    Arena *arena = run->arena;
    size_t errors = run->diag->error_count;
    if (script_needs_name(run->diag, script)) {
        return false;
    }
    CodeTree written = script->code               ? *script->code
                       : script->code_span.source ? read_skipped_code(run, script)
                                                  : (CodeTree){0};
    CodeTree *tree = ARENA_NEW(arena, CodeTree, 1);
    if (script_makes_code(script)) {
        make_code(arena, script, tree);
    }
    for (size_t i = 0; i < written.declarations.count; i++) {
        *ARRAY_PUSH(arena, &tree->declarations) = written.declarations.items[i];
    }
    *source = (GoolSource){.tree = tree,
                           .game = script->game,
                           .region = script->settings->region,
                           .level = script->settings->level,
                           .eid = script->eid,
                           .id = script->id,
                           .category = script->category,
                           .span = script->name_span,
                           .animation_item = script->item};
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        *ARRAY_PUSH(arena, &source->animations) =
            (GoolAnimation){{animation->name, animation->span}, animation->offset};
    }
    return run->diag->error_count == errors;
}

bool script_compile_code(Run *run, const Script *script, GoolProgram *program) {
    size_t first_message = run->diag->messages.count;
    GoolSource source;
    bool is_sound = gather(run, script, &source) && gool_compile(run->diag, &source, program);
    diag_sort_from(run->diag, first_message);
    return is_sound;
}

Bytes script_header(Run *run, const Script *script) {
    Buffer text = {.arena = run->arena};
    GoolSource source;
    if (gather(run, script, &source)) {
        gool_write_header(&text, &source);
    }
    return (Bytes){(const uint8_t *)buffer_text(&text), text.size};
}

const char *describe_code(Arena *arena, const GoolProgram *program) {
    if (!program) {
        return "";
    }
    size_t states = entry_item(&program->entry, GOOL_ITEM_STATES).size / GOOL_STATE_SIZE;
    size_t words = entry_item(&program->entry, GOOL_ITEM_CODE).size / 4;
    return arena_printf(arena, "; %zu state%s, %zu instruction%s", states, plural(states), words,
                        plural(words));
}

void report_skipped_code(Diag *diag, Severity severity, const Script *script, const char *result) {
    if (script->code_span.source && !script->code) {
        diag_report_as(diag, severity, CHECK_OBJECT_CODE, script->code_span,
                       "the object code is not compiled; %s", result);
        diag_cure(
            diag, "%s",
            severity == SEVERITY_NOTE
                ? "--code compiles it"
                : "--code, or `code` at the end of the #script line, replaces the whole entry");
    }
}
