#include "archive/level.h"
#include "base/path.h"
#include "cli/common.h"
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

void command_unpack(Cli *cli) {
    Arena *arena = cli->run->arena;
    const char *folder = cli->options.output;
    if (strcmp(folder, "-") == 0) {
        usage_error(cli, "unpack writes many files, so -o needs a folder");
        return;
    }
    Level *level =
        level_open(cli->run, cli->options.operands.items[0], &cli->options.settings.game);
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
