#include "archive/zone.h"
#include "base/path.h"
#include "cli/editing.h"
#include "compile/entries.h"
#include "compile/files.h"

#include <stdlib.h>

/* A --load or --remove argument. */
typedef struct {
    Eid eid;
    ARRAY_OF(Eid) zones;
    bool removes;
} Request;

typedef ARRAY_OF(Request) RequestList;

static Eid parse_name(Cli *cli, const char *flag, const char *text, size_t length) {
    Eid eid = EID_NONE;
    if (!eid_parse(text, length, &eid)) {
        usage_error(cli, "%s takes names of five characters (0-9, a-z, A-Z, _ or !), not '%.*s'",
                    flag, (int)length, text);
    }
    return eid;
}

static RequestList parse_requests(Cli *cli) {
    Arena *arena = cli->run->arena;
    RequestList requests = {0};
    for (size_t i = 0; i < cli->options.removals.count; i++) {
        const char *text = cli->options.removals.items[i];
        *ARRAY_PUSH(arena, &requests) =
            (Request){.eid = parse_name(cli, "--remove", text, strlen(text)), .removes = true};
    }
    for (size_t i = 0; i < cli->options.loads.count; i++) {
        const char *text = cli->options.loads.items[i];
        size_t length = strcspn(text, ":");
        Request *request = ARRAY_PUSH(arena, &requests);
        request->eid = parse_name(cli, "--load", text, length);
        while (text[length]) {
            text += length + 1;
            length = strcspn(text, ",");
            *ARRAY_PUSH(arena, &request->zones) = parse_name(cli, "--load", text, length);
        }
    }
    return requests;
}

static bool is_binary(Run *run, const char *path) {
    FileKind kind = file_kind_of(run, path);
    return kind == FILE_ENTRY || kind == FILE_PAGE;
}

static bool check_usage(Cli *cli, const StringList *inputs, const RequestList *requests) {
    const Options *options = &cli->options;
    if (options->new_level && (options->in_place || !options->output)) {
        usage_error(cli, "--new needs -o OUT.NSF, and takes no --in-place");
    } else if (!inputs->count && !requests->count && !options->rebuild_prelude) {
        usage_error(cli, "nothing to pack: name scripts, entries or pages after the level");
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const char *path = inputs->items[i];
        if (file_kind_of(cli->run, path) == FILE_LEVEL) {
            usage_error(cli, "'%s' is a level, not a script, entry or page; %s", path,
                        options->new_level ? "drop --new to start from it"
                                           : "pack takes one, first");
        }
    }
    return !cli->usage_error && editing_check_flags(cli);
}

/* Without -g, a new archive is for the game of the first input that tells. The inputs are read
 * again for packing, so nothing is reported here. */
static Game game_of_inputs(const Cli *cli, const StringList *inputs) {
    Run *quiet = run_new(cli->run);
    Game game = GAME_UNKNOWN;
    bool has_script = false;
    bool is_later_game = false;
    for (size_t i = 0; game == GAME_UNKNOWN && i < inputs->count; i++) {
        const char *path = inputs->items[i];
        Entry entry;
        if (!is_binary(quiet, path)) {
            CompileOptions options = {.settings = cli->options.settings};
            Compilation compiled = {0};
            compile_scripts(quiet, &options, &(StringList){&path, 1, 1}, &compiled);
            has_script = true;
            if (compiled.scripts.count && compiled.scripts.items[0].game != GAME_CRASH1) {
                game = compiled.scripts.items[0].game;
            }
        } else if (read_entry_file(quiet, path, (Span){0}, &entry)) {
            game = entry.type == ENTRY_TYPE_GOOL ? entry_game(&entry) : zone_game(&entry);
            /* Crash 2's records are also Crash 3's. */
            if (entry.type == ENTRY_TYPE_GOOL && game == GAME_CRASH2) {
                is_later_game = true;
                game = GAME_UNKNOWN;
            }
        }
    }
    run_free(quiet);
    return game == GAME_UNKNOWN && has_script && !is_later_game ? GAME_CRASH1 : game;
}

/* The games name a level's files S and then its id in seven hexadecimal digits. */
static char character_of_name(const char *path) {
    const char *name = path_name(path);
    if ((*name != 'S' && *name != 's') || strspn(name + 1, "0123456789abcdefABCDEF") != 7) {
        return '0';
    }
    unsigned long id = strtoul(name + 1, NULL, 16);
    return eid_character(id < 64 ? (unsigned)id : 0);
}

static Level *start_level(Cli *cli, const StringList *inputs) {
    const char *path = cli->options.output;
    const ScriptSettings *settings = &cli->options.settings;
    Game game = settings->game.game ? settings->game.game : game_of_inputs(cli, inputs);
    if (game == GAME_UNKNOWN) {
        diag_report(cli->run->diag, CHECK_GAME, span_of_file(cli->run->arena, path),
                    "the inputs do not tell which game the new level is for");
        diag_cure(cli->run->diag, "add -g 1, -g 2 or -g 3");
        return NULL;
    }
    return level_new(cli->run, path, game,
                     (char)(settings->level ? settings->level : character_of_name(path)));
}

/* Returns what the summary line says of the scripts. */
static const char *put_inputs(Cli *cli, const Level *level, LevelEdit *edit,
                              const StringList *inputs) {
    Run *run = cli->run;
    StringList scripts = {0};
    for (size_t i = 0; i < inputs->count; i++) {
        if (is_binary(run, inputs->items[i])) {
            edit_put_file(edit, inputs->items[i], (Span){0});
        } else {
            *ARRAY_PUSH(run->arena, &scripts) = inputs->items[i];
        }
    }
    PageList pages = edit_pages(edit);
    EntryList entries = scripts.count ? edit_entries(edit) : (EntryList){0};
    CompileOptions options = {
        .settings = cli->options.settings, .existing_pages = &pages, .existing_entries = &entries};
    options.settings.reads_code = cli->options.code;
    if (options.settings.game.game == GAME_UNKNOWN) {
        options.settings.game = (GameChoice){level->game, level->path};
    }
    if (!options.settings.level) {
        options.settings.level = level->character;
    }
    Compilation compiled = {0};
    if (!scripts.count || !compile_scripts(run, &options, &scripts, &compiled)) {
        return "";
    }
    edit_put_scripts(edit, &compiled);
    Dialect dialect = compiled.scripts.items[0].dialect;
    for (size_t i = 1; i < compiled.scripts.count; i++) {
        if (compiled.scripts.items[i].dialect != dialect) {
            return "; spr and gooc dialects";
        }
    }
    return arena_printf(run->arena, "; %s dialect", dialect_name(dialect));
}

void command_pack(Cli *cli) {
    StringList inputs = cli->options.operands;
    const char *path = inputs.items[0];
    if (!cli->options.new_level) {
        inputs.items++;
        inputs.count--;
    }
    RequestList requests = parse_requests(cli);
    if (!check_usage(cli, &inputs, &requests)) {
        return;
    }
    Level *level = cli->options.new_level ? start_level(cli, &inputs) : editing_open(cli, path);
    LevelEdit *edit = level ? edit_begin(cli->run, level) : NULL;
    const char *remark = edit ? put_inputs(cli, level, edit, &inputs) : "";
    for (size_t i = 0; edit && i < requests.count; i++) {
        const Request *request = &requests.items[i];
        Span where = span_of_file(cli->run->arena, level->path);
        if (request->removes) {
            edit_remove(edit, request->eid, where);
        } else {
            edit_load(edit, request->eid, request->zones.items, request->zones.count, where);
        }
    }
    editing_finish(cli, level, edit, remark);
}
