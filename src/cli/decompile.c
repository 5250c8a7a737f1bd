#include "art/export.h"
#include "base/path.h"
#include "base/text.h"
#include "check/script.h"
#include "cli/common.h"
#include "emit/print.h"
#include "image/png_write.h"

static void write_picture(Cli *cli, const Animation *animation, const Page *page) {
    Arena *arena = cli->run->arena;
    Exported exported;
    if (!export_animation(cli->run->diag, animation, page->bytes, &exported) ||
        !exported.image.pixels) {
        return;
    }
    const char *path =
        path_join(arena, cli->options.art, arena_printf(arena, "%s.png", animation->name));
    size_t count = animation_frame_count(animation);
    outputs_add(&cli->outputs, path, png_encode(arena, &exported.image));
    cli_say(cli, "%s: %zu frame%s, for #image with: %s%s", path, count, plural(count),
            exported.options,
            exported.is_mixed ? " (the first frame's blend and rgb; others differ)" : "");
}

static void write_art(Cli *cli, const Input *input) {
    const Script *script = &input->scripts.items[0];
    check_pages_exist(cli->run->diag, script, &input->pages, NULL);
    if (cli->run->diag->error_count) {
        diag_cure(cli->run->diag, "--art needs the page: name it, or its level, with --against");
    }
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        const Page *page = page_find(&input->pages, animation->eid);
        if (page && animation_has_page(animation)) {
            write_picture(cli, animation, page);
        }
    }
}

static void write_script(Cli *cli, const Input *input, Dialect dialect) {
    Run *run = cli->run;
    const Script *script = &input->scripts.items[0];
    Buffer text = {.arena = run->arena};
    if (script->code_span.source) {
        buffer_printf(&text,
                      "// The animations of %s. Its code is not shown: 'crashspr pack' and\n"
                      "// 'crashspr compile --into' put these back without touching it.\n",
                      eid_name(script->eid).text);
    }
    script_print(run->diag, script, dialect, &text);
    if (outputs_add(&cli->outputs, cli->options.output, buffer_bytes(&text))) {
        cli_say(cli, "%s: %s", cli->options.output, describe_script(run->arena, script, false));
    }
    if (cli->options.art) {
        write_art(cli, input);
    }
}

void command_decompile(Cli *cli) {
    const Options *options = &cli->options;
    const char *path = options->operands.items[0];
    Dialect dialect =
        options->settings.dialect ? options->settings.dialect : dialect_of_path(options->output);
    FileKind kind = file_kind_of(cli->run, path);
    if (kind_holds_levels(kind) && !options->entry) {
        usage_error(cli,
                    "say which entry of the level with --entry NAME; 'crashspr list' shows them");
        return;
    }
    Input input;
    if (cli_open_input(cli, &input)) {
        if (kind == FILE_SCRIPT || input.scripts.count == 0) {
            diag_report(cli->run->diag, CHECK_FILE, span_of_file(cli->run->arena, path),
                        "this is no GOOL entry, so there is nothing to decompile");
            diag_cure(cli->run->diag,
                      "name an entry of type 11 or a level; 'compile --emit' converts scripts");
        } else {
            write_script(cli, &input, dialect ? dialect : DIALECT_SPR);
        }
    }
    input_close(&input);
}
