#include "level/reskin.h"
#include "cli/editing.h"

#include <stdlib.h>

static bool read_request(Cli *cli, Reskin *request) {
    const Options *options = &cli->options;
    const char *name = options->operands.items[1];
    const char *number = options->operands.items[2];
    const char *art = options->operands.items[3];
    *request = (Reskin){.number = strtoul(number, NULL, 10),
                        .art = art,
                        .tag = options->tag,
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
        level_reskin(cli->run, edit, level, &request,
                     &(ReskinCache){.known.arena = cli->run->arena});
    }
    editing_finish(cli, level, edit, "");
}
