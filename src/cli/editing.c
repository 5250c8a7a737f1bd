#include "cli/editing.h"

#include "base/path.h"
#include "base/text.h"

bool editing_check_flags(Cli *cli) {
    const Options *options = &cli->options;
    if (options->output && options->in_place) {
        usage_error(cli, "-o and --in-place exclude each other; give one");
    } else if (!options->output && !options->in_place && !options->dry_run) {
        usage_error(cli, "say where the level goes: -o OUT.NSF, or --in-place");
    } else if (options->output && !path_has_extension(options->output, ".nsf")) {
        usage_error(cli,
                    "-o needs a name that ends in .NSF, not '%s'; the NSD is written beside it",
                    options->output);
    }
    return !cli->usage_error;
}

Level *editing_open(Cli *cli, const char *path) {
    GameChoice *game = &cli->options.settings.game;
    return cli->options.in_place && !cli->options.dry_run
               ? level_open_to_replace(cli->run, path, game)
               : level_open(cli->run, path, game);
}

static void print_plan(Cli *cli, const Level *level, const LevelEdit *edit, const char *remark) {
    const Options *options = &cli->options;
    EditSummary summary = edit_summary(edit);
    edit_describe(edit, &cli->results);
    buffer_printf(&cli->results, "%s: %s, %zu chunk%s; ",
                  text_printable(cli->run->arena, options->output ? options->output : level->path),
                  game_info(level->game)->name, summary.chunk_count, plural(summary.chunk_count));
    if (summary.changes_level) {
        buffer_printf(&cli->results, "%zu added, %zu replaced, %zu removed", summary.added,
                      summary.replaced, summary.removed);
    } else {
        buffer_puts(&cli->results, "no change");
    }
    buffer_printf(&cli->results, "%s%s\n", remark,
                  options->dry_run ? "; dry run, nothing written" : "");
}

void editing_finish(Cli *cli, Level *level, LevelEdit *edit, const char *remark) {
    const Options *options = &cli->options;
    if (edit && !cli->run->diag->error_count && edit_finish(edit, options->rebuild_prelude) &&
        (options->dry_run || edit_stage(edit, &cli->outputs, options->output))) {
        print_plan(cli, level, edit, remark);
    }
    level_close(level);
}
