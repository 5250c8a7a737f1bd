#include "archive/level_set.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"
#include "cli/progress.h"
#include "compile/files.h"

#include <stdlib.h>

typedef struct {
    /* The name without letter case, in which Windows sees it. */
    EidName folded;
    const LevelName *name;
} Export;

static int compare_exports(const void *left, const void *right) {
    const Export *a = left;
    const Export *b = right;
    int order = strcmp(a->folded.text, b->folded.text);
    return order ? order : (a->name > b->name) - (a->name < b->name);
}

static Export *sorted_exports(Arena *arena, const Level *level) {
    Export *exports = ARENA_NEW(arena, Export, level->names.count);
    for (size_t i = 0; i < level->names.count; i++) {
        exports[i] = (Export){eid_name(level->names.items[i].eid), &level->names.items[i]};
        for (char *at = exports[i].folded.text; *at; at++) {
            *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
        }
    }
    qsort(exports, level->names.count, sizeof *exports, compare_exports);
    return exports;
}

static void unpack_level(Cli *cli, Level *level) {
    Arena *arena = cli->run->arena;
    const char *folder = cli->options.output;
    if (!level) {
        return;
    }
    const Export *exports = sorted_exports(arena, level);
    size_t repeat = 0;
    for (size_t i = 0; i < level->names.count; i++) {
        const LevelName *name = exports[i].name;
        repeat = i && !strcmp(exports[i].folded.text, exports[i - 1].folded.text) ? repeat + 1 : 0;
        const char *file = part_file_name(arena, name->eid, repeat, !name->entry);
        Bytes bytes = name->entry ? name->entry->entry.bytes
                                  : (Bytes){level->chunks.items[name->chunk].bytes, CHUNK_BYTES};
        outputs_add(&cli->outputs, path_join(arena, folder, file), bytes);
    }
    cli_say(cli, "%s: %s", folder, describe_level(arena, level));
    level_close(level);
}

static void unpack_file(Cli *cli, const Disc *disc, const DiscFile *file) {
    Run *run = run_new(cli->run);
    Bytes content;
    if (disc_read_file(run, disc, file, LIMIT_ARCHIVE_BYTES, &content)) {
        outputs_add(&(Outputs){run}, path_join(run->arena, cli->options.output, file->path),
                    content);
    }
    run_absorb(cli->run, run);
}

static void unpack_disc(Cli *cli, LevelSet *set) {
    char character = cli->options.settings.level;
    if (!set || (character && !level_set_keep(cli->run, set, character))) {
        return;
    }
    const Volume *volume = &set->disc->volume;
    const SetLevel *only = &set->levels.items[0];
    ShowProgress *show_progress = cli_progress(cli);
    for (size_t i = 0; i < volume->files.count; i++) {
        const DiscFile *file = &volume->files.items[i];
        bool is_wanted = character ? file == only->nsf_file || file == only->nsd_file
                                   : is_level_file(file->path);
        if (is_wanted && !cli->run->diag->error_count) {
            unpack_file(cli, set->disc, file);
        }
        if (show_progress) {
            show_progress("files", i + 1, volume->files.count);
        }
    }
    cli_say(cli, "%s: %zu level%s", cli->options.output, set->levels.count,
            plural(set->levels.count));
}

void command_unpack(Cli *cli) {
    const char *path = cli->options.operands.items[0];
    ScriptSettings *settings = &cli->options.settings;
    if (strcmp(cli->options.output, "-") == 0) {
        usage_error(cli, "unpack writes many files, so -o needs a folder");
    } else if (kind_is_disc(file_kind_of(cli->run, path))) {
        LevelSet *set = level_set_open(cli->run, path);
        unpack_disc(cli, set);
        level_set_close(set);
    } else {
        unpack_level(cli, level_pick(cli->run, path, settings));
    }
}
