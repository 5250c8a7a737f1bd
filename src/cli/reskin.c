#include "level/reskin.h"
#include "cli/editing.h"

#include <stdlib.h>

static void check_range(Cli *cli, const char *name, NumberFlag flag, size_t count, unsigned least,
                        unsigned most) {
    for (size_t i = 0; flag.is_given && i < count; i++) {
        if (flag.values[i] < least || flag.values[i] > most) {
            usage_error(cli, "%s takes %u to %u, not %u", name, least, most, flag.values[i]);
        }
    }
}

static void read_art_options(Cli *cli, ArtOptions *art) {
    const Options *options = &cli->options;
    check_range(cli, "--size", options->size, 2, 1, LIMIT_IMAGE_SIDE);
    check_range(cli, "--margin", options->margin, 1, 0, LIMIT_IMAGE_SIDE);
    check_range(cli, "--spacing", options->spacing, 1, 0, LIMIT_IMAGE_SIDE);
    check_range(cli, "--frames", options->frames, 2, 0, LIMIT_IMAGE_FRAMES);
    *art = (ArtOptions){.width = options->size.values[0],
                        .height = options->size.values[1],
                        .margin = options->margin.values[0],
                        .spacing = options->spacing.values[0],
                        .tag = options->tag,
                        .layer = options->layer,
                        .chars = options->chars,
                        .has_frames = options->frames.is_given,
                        .first_frame = options->frames.values[0],
                        .last_frame = options->frames.values[1],
                        .has_key = options->key.is_given,
                        .key = options->key.values[0],
                        .keep_order = options->keep_order};
}

static bool read_request(Cli *cli, Reskin *request) {
    const Options *options = &cli->options;
    const char *name = options->operands.items[1];
    const char *number = options->operands.items[2];
    const char *art = options->operands.items[3];
    *request = (Reskin){.number = strtoul(number, NULL, 10),
                        .art = art,
                        .dither = options->dither,
                        .keep_palette = options->keep_palette,
                        .force = options->allow_shared,
                        .span = span_of_file(cli->run->arena, art)};
    if (!eid_parse(name, strlen(name), &request->entry)) {
        usage_error(cli, "'%s' is not an entry's name: write its five characters, as in FruiC",
                    name);
    } else if (!*number || strlen(number) > 5 || number[strspn(number, "0123456789")]) {
        usage_error(cli, "'%s' is not an animation's number; 'crashspr list' shows them", number);
    }
    read_art_options(cli, &request->options);
    return !cli->usage_error;
}

void command_reskin(Cli *cli) {
    Reskin request;
    if (!editing_check_flags(cli) || !read_request(cli, &request)) {
        return;
    }
    Level *level = editing_open(cli, cli->options.operands.items[0]);
    LevelEdit *edit = level ? edit_begin(cli->run, level) : NULL;
    if (edit) {
        Repainter repainter = {.run = cli->run, .edit = edit, .level = level};
        level_reskin(&repainter, &request, &(ReskinCache){.known.arena = cli->run->arena});
        repainter_finish(&repainter);
    }
    editing_finish(cli, level, edit, "");
}
