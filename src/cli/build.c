#include "recipe/build.h"
#include "archive/level_set.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"
#include "cli/progress.h"

static void add_count(Buffer *out, size_t count, const char *what) {
    if (count) {
        buffer_printf(out, "%s%zu %s", out->size ? ", " : "", count, what);
    }
}

static void add_things(Buffer *out, size_t count, const char *thing, const char *what) {
    add_count(out, count, arena_printf(out->arena, "%s%s %s", thing, plural(count), what));
}

static const char *describe_changes(Arena *arena, const BuiltLevel *level) {
    const EditSummary *summary = &level->summary;
    Buffer out = {.arena = arena};
    add_count(&out, summary->added, "added");
    add_count(&out, summary->replaced, "replaced");
    add_count(&out, summary->removed, "removed");
    add_count(&out, summary->moved, "moved");
    add_things(&out, summary->objects.added, "object", "added");
    add_things(&out, summary->objects.changed, "object", "changed");
    add_things(&out, summary->objects.deleted, "object", "deleted");
    add_things(&out, summary->zones_edited, "zone", "edited");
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
                plural(levels->count),
                cli->options.output ? cli->options.output : cli->options.patch);
    }
}

static void print_disc(Cli *cli, DiscTargets targets, const DiscSummary *disc) {
    if (disc->moved_levels) {
        cli_say(cli, "%zu level%s moved on the disc, which grows by %u sector%s",
                disc->moved_levels, plural(disc->moved_levels), (unsigned)disc->growth,
                plural(disc->growth));
    }
    if (targets.patch && !targets.is_dry_run) {
        cli_say(cli, "%s: %llu bytes; it applies to %s: %llu bytes, CRC-32 %08X", targets.patch,
                (unsigned long long)disc->patch_size, path_name(disc->source),
                (unsigned long long)disc->source_size, (unsigned)disc->source_crc);
    }
    if (targets.patch && disc->moves_tracks) {
        cli_say(cli, "the later tracks move, so share the cue sheet of -o with the patch");
    }
}

/* Endings that promise a kind of file. Each list ends with NULL. */
static const char *const images[] = {".bin", ".img", ".iso", ".chd", ".ecm", ".pbp", NULL};
static const char *const patches[] = {".xdelta", ".vcdiff", NULL};
static const char *const other_patches[] = {".bps", ".ips", ".ppf", ".ups", NULL};

static bool ends_in(const char *path, const char *const *extensions) {
    while (*extensions && !path_has_extension(path, *extensions)) {
        extensions++;
    }
    return *extensions != NULL;
}

/* Any name but a cue sheet's would become a folder. */
static void check_output(Cli *cli, const char *path) {
    Arena *arena = cli->run->arena;
    FileKind source = file_kind_of(cli->run, cli->options.from);
    if (strcmp(path, "-") == 0) {
        usage_error(cli, "build writes several files, so -o needs a folder or a cue sheet");
    } else if (kind_is_disc(source) && ends_in(path, images)) {
        usage_error(cli, "-o names the cue sheet, and the image is written beside it: use '%s'",
                    path_with_extension(arena, path, ".cue"));
    } else if (kind_is_disc(source) && (ends_in(path, patches) || ends_in(path, other_patches))) {
        usage_error(cli, "-o names a cue sheet or a folder; for a patch, use --patch '%s'",
                    path_with_extension(arena, path, ".xdelta"));
    } else if (source != FILE_FOLDER && is_level_file(path)) {
        usage_error(cli, "levels keep their names, so -o needs a folder, not '%s'", path);
    }
}

static void check_patch(Cli *cli, const char *path) {
    if (strcmp(path, "-") == 0) {
        usage_error(cli, "--patch needs a file's name, such as mod.xdelta");
    } else if (ends_in(path, images) || ends_in(path, other_patches) ||
               path_has_extension(path, ".cue")) {
        usage_error(cli, "--patch writes VCDIFF, which is no %s file: use '%s'",
                    path_extension(path), path_with_extension(cli->run->arena, path, ".xdelta"));
    }
}

static bool check_flags(Cli *cli) {
    const Options *flags = &cli->options;
    if (!flags->from || (!flags->output && !flags->patch && !flags->dry_run)) {
        usage_error(cli, "build needs --from, and -o, --patch or --dry-run");
    } else if (flags->settings.level) {
        usage_error(cli, "build does not take -l: #iflev follows each level's own id");
    } else if (flags->output) {
        check_output(cli, flags->output);
    }
    if (flags->patch && !cli->usage_error) {
        check_patch(cli, flags->patch);
    }
    return !cli->usage_error;
}

void command_build(Cli *cli) {
    const Options *flags = &cli->options;
    if (!check_flags(cli)) {
        return;
    }
    bool makes_image = flags->output && path_has_extension(flags->output, ".cue");
    const char *folder = makes_image ? NULL : flags->output;
    DiscSummary disc = {0};
    BuildOptions options = {.recipe = flags->operands.items[0],
                            .from = flags->from,
                            .to = flags->dry_run ? NULL : folder,
                            .disc = {makes_image ? flags->output : NULL, flags->patch,
                                     cli_progress(cli), flags->dry_run},
                            .disc_summary = folder && !flags->patch ? NULL : &disc,
                            .settings = flags->settings,
                            .rebuild_prelude = flags->rebuild_prelude};
    BuiltLevels levels = build_levels(cli->run, &options);
    if (!cli->run->diag->error_count) {
        print_table(cli, &levels);
        print_disc(cli, options.disc, &disc);
    }
}
