#include "recipe/build.h"
#include "base/text.h"
#include "cli/common.h"

static void show_progress(size_t done, size_t total) {
    fprintf(stderr, done < total ? "\r\033[K%zu of %zu levels" : "\r\033[K", done, total);
    fflush(stderr);
}

static void add_count(Buffer *out, size_t count, const char *what) {
    if (count) {
        buffer_printf(out, "%s%zu %s", out->size ? ", " : "", count, what);
    }
}

static const char *describe_changes(Arena *arena, const BuiltLevel *level) {
    const EditSummary *summary = &level->summary;
    Buffer out = {.arena = arena};
    add_count(&out, summary->added, "added");
    add_count(&out, summary->replaced, "replaced");
    add_count(&out, summary->removed, "removed");
    add_count(&out, summary->moved, "moved");
    add_count(&out, summary->zones_edited,
              summary->zones_edited == 1 ? "zone edited" : "zones edited");
    buffer_printf(&out, "%s%s", out.size && *level->omissions ? "; " : "",
                  level->is_prototype ? "prototype format" : level->omissions);
    return buffer_text(&out);
}

static void print_table(Cli *cli, const BuiltLevels *levels) {
    int width = (int)strlen("level");
    size_t changed = 0;
    for (size_t i = 0; i < levels->count; i++) {
        width = MAX(width, (int)strlen(levels->items[i].path));
    }
    cli_say(cli, "%-*s  id  game     result     details", width, "level");
    for (size_t i = 0; i < levels->count; i++) {
        const BuiltLevel *level = &levels->items[i];
        bool is_skipped = level->is_prototype || *level->omissions;
        const char *result = level->summary.changes_level ? "changed"
                             : is_skipped                 ? "skipped"
                                                          : "unchanged";
        const char *details = describe_changes(cli->run->arena, level);
        cli_say(cli, "%-*s  %-2c  %-7s  %-*s%s", width, level->path,
                level->character ? level->character : '-',
                level->game ? game_info(level->game)->name : "-", *details ? 11 : 0, result,
                details);
        buffer_puts(&cli->results, cli->options.dry_run ? level->plan : "");
        changed += level->summary.changes_level;
    }
    if (cli->options.dry_run) {
        cli_say(cli, "%zu of %zu level%s would change; nothing was written", changed, levels->count,
                plural(levels->count));
    } else {
        cli_say(cli, "%zu of %zu level%s written to %s", changed, levels->count,
                plural(levels->count), cli->options.output);
    }
}

void command_build(Cli *cli) {
    const Options *flags = &cli->options;
    if (!flags->from || (!flags->output && !flags->dry_run)) {
        usage_error(cli, "build needs --from DIR, and -o DIR or --dry-run");
        return;
    }
    if (flags->settings.level) {
        usage_error(cli, "build does not take -l: #iflev follows each level's own id");
        return;
    }
    bool shows_progress = !flags->json_diagnostics && os_is_terminal(stderr);
    BuildOptions options = {.recipe = flags->operands.items[0],
                            .from = flags->from,
                            .to = flags->dry_run ? NULL : flags->output,
                            .settings = flags->settings,
                            .rebuild_prelude = flags->rebuild_prelude,
                            .show_progress = shows_progress ? show_progress : NULL};
    BuiltLevels levels = build_levels(cli->run, &options, &cli->outputs);
    print_table(cli, &levels);
}
