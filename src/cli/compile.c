#include "animator/code.h"
#include "animator/print.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"
#include "compile/code.h"
#include "compile/entries.h"
#include "emit/dependencies.h"
#include "emit/json.h"
#include "emit/print.h"

typedef enum {
    EMIT_ANIMS,
    EMIT_ENTRY,
    EMIT_GOOC,
    EMIT_SPR,
    EMIT_JSON,
    EMIT_HEADER,
    EMIT_COUNT
} Emit;

static const struct {
    const char *name;
    const char *extension;
} forms[EMIT_COUNT] = {{"anims", ".bin"}, {"entry", ".nsentry"}, {"gooc", ".gooc"},
                       {"spr", ".spr"},   {"json", ".json"},     {"header", ".gooh"}};

static Emit choose_form(Cli *cli) {
    const Options *options = &cli->options;
    Emit form = 0;
    while (form < EMIT_COUNT &&
           !(options->emit ? strcmp(options->emit, forms[form].name) == 0
                           : path_has_extension(options->output, forms[form].extension))) {
        form++;
    }
    if (options->into && !options->emit && form == EMIT_COUNT) {
        return EMIT_ENTRY;
    }
    if (form == EMIT_COUNT && options->emit) {
        usage_error(cli, "--emit takes anims, entry, gooc, spr, json or header, not '%s'",
                    options->emit);
    } else if (form == EMIT_COUNT) {
        usage_error(cli,
                    "'%s' does not say what to write: end it in .bin, .nsentry, .gooc, .spr, "
                    ".json or .gooh, or add --emit",
                    options->output);
    } else if (options->into && form != EMIT_ENTRY) {
        usage_error(cli, "--into gives an entry, so the output must be one");
    }
    return form;
}

/* Without -g or #game, the entry's records say which game the script is for. */
static bool read_base_entry(Cli *cli, CompileOptions *options, Entry *base) {
    if (!read_entry_file(cli->run, cli->options.into, (Span){0}, base)) {
        return false;
    }
    options->settings.assumed_game = entry_game(base);
    return true;
}

static void write_modules(Cli *cli, const GoolProgram *program) {
    Arena *arena = cli->run->arena;
    for (size_t i = 0; i < program->modules.count; i++) {
        const Entry *module = &program->modules.items[i];
        size_t repeat = 0;
        for (size_t k = 0; k < i; k++) {
            repeat += text_equal_ignoring_case(eid_name(program->modules.items[k].eid).text,
                                               eid_name(module->eid).text);
        }
        const char *path = path_join(arena, path_folder(arena, cli->options.output),
                                     part_file_name(arena, module->eid, repeat, false));
        cli_say(cli, "%s: module, %zu bytes", path, module->bytes.size);
        outputs_add(&cli->outputs, path, module->bytes);
    }
}

static void make_entry(Cli *cli, const Script *script, const Entry *base, GoolProgram *program) {
    Run *run = cli->run;
    if (!base) {
        script_to_entry(run, script, NULL, program);
    } else if (!entry_suits_game(run, base, (GameChoice){script->game, "the script"},
                                 span_of_file(run->arena, cli->options.into))) {
        return;
    } else if (script->program) {
        *program = *script->program;
    } else {
        script_into_entry(run, script, base, &program->entry);
    }
}

static Bytes make_script(Cli *cli, const Script *script, Dialect dialect) {
    Diag *diag = cli->run->diag;
    const ScriptSettings *settings = &cli->options.settings;
    Buffer text = {.arena = cli->run->arena};
    if (script->is_conditional) {
        buffer_printf(&text, "// Conditionals are resolved for one build (region %s).\n",
                      settings->region ? settings->region : "ntsc-u");
    }
    script_print(diag, script, dialect, &text);
    animators_print(diag, script, dialect, &text);
    if (script->code_span.source) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_OBJECT_CODE, script->code_span,
                       "only the animations are converted; the object code is left out");
    }
    return buffer_bytes(&text);
}

static void note_code_left_out(Cli *cli, const Script *script, const Entry *base) {
    Diag *diag = cli->run->diag;
    if (script_makes_code(script) && !(base && script->program)) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_OBJECT_CODE,
                       script->animator_span.source ? script->animator_span
                                                    : script->behaviours.items[0].span,
                       "this output has only the animations, and no %s",
                       script->animator_span.source ? "animator" : "behaviour");
        diag_cure(diag, "%s",
                  base ? "--code compiles the whole entry"
                       : "an output that ends in .nsentry has the code too");
    }
    report_skipped_code(diag, SEVERITY_NOTE, script,
                        base ? "the entry keeps the code that it has"
                             : "this output has only the animations");
}

static Bytes make_output(Cli *cli, Emit form, const Script *script, const Entry *base,
                         GoolProgram *program) {
    Buffer json = {.arena = cli->run->arena};
    if (form == EMIT_ANIMS || form == EMIT_JSON || base) {
        note_code_left_out(cli, script, base);
    }
    switch (form) {
    case EMIT_ANIMS:
        return script->item;
    case EMIT_ENTRY:
        make_entry(cli, script, base, program);
        return program->entry.bytes;
    case EMIT_HEADER:
        return script_header(cli->run, script);
    case EMIT_JSON:
        json_write(&json, script_to_json(json.arena, script));
        return buffer_bytes(&json);
    default:
        return make_script(cli, script, form == EMIT_GOOC ? DIALECT_GOOC : DIALECT_SPR);
    }
}

static void write_pages(Cli *cli, const PageList *pages) {
    Arena *arena = cli->run->arena;
    const char *folder =
        cli->options.pages ? cli->options.pages : path_folder(arena, cli->options.output);
    for (size_t i = 0; i < pages->count; i++) {
        const Page *page = &pages->items[i];
        size_t repeat = 0;
        for (size_t k = 0; k < i; k++) {
            repeat += text_equal_ignoring_case(eid_name(pages->items[k].eid).text,
                                               eid_name(page->eid).text);
        }
        const char *path = path_join(arena, folder, part_file_name(arena, page->eid, repeat, true));
        cli_say(cli, "%s: texture page%s", path,
                os_file_info(path).exists ? ", replacing the old file" : "");
        outputs_add(&cli->outputs, path, (Bytes){page->bytes, PAGE_BYTES});
    }
}

static void write_dependencies(Cli *cli) {
    const Options *options = &cli->options;
    const char *path = options->dependency_file
                           ? options->dependency_file
                           : path_with_extension(cli->run->arena, options->output, ".d");
    const char *target = options->dependency_target ? options->dependency_target : options->output;
    outputs_add(
        &cli->outputs, path,
        dependency_rule(cli->run, target, options->operands.items[0], options->phony_dependencies));
}

void command_compile(Cli *cli) {
    const Options *flags = &cli->options;
    Emit form = choose_form(cli);
    CompileOptions options;
    Entry base;
    Compilation result;
    if (cli->usage_error || !cli_compile_options(cli, &options) ||
        (flags->into && !read_base_entry(cli, &options, &base))) {
        return;
    }
    options.for_gooc = form == EMIT_GOOC;
    options.for_header = form == EMIT_HEADER && !flags->code;
    options.settings.reads_code |= form == EMIT_ENTRY && !flags->into;
    if (!compile_scripts(cli->run, &options, &flags->operands, &result)) {
        return;
    }
    const Script *script = &result.scripts.items[0];
    GoolProgram program = {0};
    outputs_add(&cli->outputs, flags->output,
                make_output(cli, form, script, flags->into ? &base : NULL, &program));
    if (form == EMIT_HEADER) {
        cli_say(cli, "%s: the header of %s", flags->output, eid_name(script->eid).text);
    } else {
        cli_say(cli, "%s: %s%s", flags->output, describe_script(cli->run->arena, script, true),
                describe_code(cli->run->arena, form == EMIT_ENTRY ? script->program : NULL));
        write_modules(cli, &program);
        write_pages(cli, &result.pages);
    }
    if (flags->write_dependencies || flags->dependency_file) {
        write_dependencies(cli);
    }
}
