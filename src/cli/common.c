#include "cli/common.h"

#include "base/text.h"

void usage_error(Cli *cli, const char *format, ...) {
    if (!cli->usage_error) {
        va_list arguments;
        va_start(arguments, format);
        cli->usage_error = arena_vprintf(cli->run->arena, format, arguments);
        va_end(arguments);
    }
}

bool cli_compile_options(Cli *cli, CompileOptions *options) {
    *options = (CompileOptions){.settings = cli->options.settings};
    options->settings.reads_code = cli->options.code;
    return read_existing_pages(cli->run, &cli->options.against, options);
}

bool cli_open_input(Cli *cli, Input *input) {
    CompileOptions options;
    *input = (Input){0};
    return cli_compile_options(cli, &options) &&
           input_open(cli->run, &options, cli->options.operands.items[0], cli->options.entry,
                      input);
}

const char *describe_script(Arena *arena, const Script *script, bool is_text) {
    size_t count = script->animations.count;
    size_t frames = 0;
    for (size_t i = 0; i < count; i++) {
        frames += animation_frame_count(&script->animations.items[i]);
    }
    const char *dialect =
        is_text ? arena_printf(arena, ", %s dialect", dialect_name(script->dialect)) : "";
    return arena_printf(arena, "%zu animation%s, %zu frame%s, %zu bytes (%s%s)", count,
                        plural(count), frames, plural(frames), script->item.size,
                        game_info(script->game)->name, dialect);
}

const char *describe_level(Arena *arena, const Level *level) {
    const char *prelude =
        level->prelude_count ? arena_printf(arena, ", a prelude of %zu", level->prelude_count) : "";
    return arena_printf(arena, "%zu chunk%s, %zu %s, %zu page%s%s (%s)", level->chunks.count,
                        plural(level->chunks.count), level->entries.count,
                        level->entries.count == 1 ? "entry" : "entries", level->pages.count,
                        plural(level->pages.count), prelude, game_info(level->game)->name);
}

void cli_say(Cli *cli, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vprintf(cli->run->arena, format, arguments);
    va_end(arguments);
    text_append_printable(&cli->results, line, strlen(line));
    buffer_u8(&cli->results, '\n');
}
