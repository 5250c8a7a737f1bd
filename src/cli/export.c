#include "archive/level_set.h"
#include "art/sheet.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"
#include "image/png_write.h"
#include "io/file.h"
#include "preview/pack_index.h"

static void visit(void *context, Run *run, const SetLevel *member, const Level *level) {
    if (level) {
        pack_add_level(context, run, level, member->name);
    } else if (member->is_prototype) {
        diag_report_as(run->diag, SEVERITY_NOTE, CHECK_ARCHIVE,
                       span_of_file(run->arena, member->path),
                       "this level has a prototype's format, and is left out");
    }
}

/* The file is looked at by a run of its own, since an input could not be written afterwards. */
static bool was_edited(const char *path, const PictureLine *line) {
    if (!os_file_info(path).exists) {
        return false;
    }
    Run *apart = run_new(NULL);
    const Bitmap *bitmap = picture_open(apart, apart->arena, path, (Span){0});
    bool is_edited = !bitmap || picture_digest(line, &bitmap->image) != line->digest;
    run_free(apart);
    return is_edited;
}

static void write_picture(Cli *cli, const PackFile *file) {
    Arena scratch = {0};
    const PictureLine *line = file->lines.items[0];
    const char *path = path_join(cli->run->arena, cli->options.output, file->name);
    if (!cli->options.allow_shared && was_edited(path, line)) {
        diag_report(cli->run->diag, CHECK_EDITED_PICTURE, span_of_file(cli->run->arena, path),
                    "this picture has been edited since it was exported");
        diag_cure(cli->run->diag, "export to another folder, or give up the edit with --force");
    }
    Image image = picture_image(&scratch, line, file->page);
    outputs_add(&cli->outputs, path, png_encode(&scratch, &image));
    arena_free(&scratch);
}

/* Users delete and repoint its lines, and one of other levels may be all that names their edits. */
static void write_recipe(Cli *cli, const TexturePack *pack) {
    Arena *arena = cli->run->arena;
    const char *path = path_join(arena, cli->options.output, "textures.level");
    Bytes recipe = pack_recipe(arena, pack);
    if (!cli->options.allow_shared && os_file_info(path).exists) {
        Run *apart = run_new(NULL);
        Bytes old;
        if (!file_read(apart, path, recipe.size, (Span){0}, &old) || !bytes_equal(old, recipe)) {
            diag_report(cli->run->diag, CHECK_EDITED_PICTURE, span_of_file(arena, path),
                        "this recipe has been edited, or was exported from other levels");
            diag_cure(cli->run->diag, "export to another folder, or replace it with --force");
        }
        run_free(apart);
    }
    outputs_add(&cli->outputs, path, recipe);
}

static void write_pack(Cli *cli, const TexturePack *pack, const char *from) {
    Arena *arena = cli->run->arena;
    const char *folder = cli->options.output;
    for (size_t i = 0; i < pack->files.count; i++) {
        write_picture(cli, &pack->files.items[i]);
    }
    write_recipe(cli, pack);
    outputs_add(&cli->outputs, path_join(arena, folder, "index.html"),
                pack_index(arena, pack, *path_name(from) ? path_name(from) : from));
    cli_say(cli, "%s: %zu picture%s of %zu level%s, textures.level and index.html", folder,
            pack->files.count, plural(pack->files.count), pack->level_count,
            plural(pack->level_count));
}

void command_export(Cli *cli) {
    Run *run = cli->run;
    const ScriptSettings *settings = &cli->options.settings;
    const char *from = cli->options.operands.items[0];
    if (strcmp(cli->options.output, "-") == 0) {
        usage_error(cli, "export writes many files, so -o needs a folder");
        return;
    }
    TexturePack pack = {.arena = run->arena};
    LevelSet *set = level_set_open(run, from);
    if (set && (!settings->level || level_set_keep(run, set, settings->level))) {
        level_set_walk(run, set, settings->game, visit, &pack);
    }
    level_set_close(set);
    if (!run->diag->error_count) {
        pack_finish(&pack);
        write_pack(cli, &pack, from);
    }
}
