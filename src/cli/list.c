#include "archive/gool.h"
#include "archive/level_set.h"
#include "base/text.h"
#include "cli/common.h"
#include "compile/entries.h"
#include "emit/json.h"
#include "gool/listing.h"
#include "level/zone_listing.h"

static Script script_in(Arena *arena, const Level *level, const LevelEntry *held) {
    return script_from_entry(arena, &held->entry, level->game,
                             level_span(arena, level, held->chunk, held->entry.eid));
}

static void print_animations(Cli *cli, const Script *script, const char *indent, bool with_names) {
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        bool is_raw = animation->type == ANIMATION_RAW;
        size_t count = is_raw ? animation->size : animation_frame_count(animation);
        cli_say(cli, "%sanimation %-3zu offset %-5zu %-9s %-5s %4zu %s%s%s%s", indent, i,
                animation->offset, animation_type_name(animation->type),
                is_raw ? "" : eid_name(animation->eid).text, count, is_raw ? "byte" : "frame",
                plural(count),
                !with_names  ? ""
                : count == 1 ? "   "
                             : "  ",
                with_names ? animation->name : "");
    }
}

static void print_script(Cli *cli, const char *path, const Script *script, bool is_text) {
    cli_say(cli, "%s: %s%s%s", path, script->has_name ? eid_name(script->eid).text : "",
            script->has_name ? ", " : "", describe_script(cli->run->arena, script, is_text));
    print_animations(cli, script, "  ", is_text);
}

static const char *type_in_words(Arena *arena, Game game, uint32_t type) {
    const char *name = entry_type_name(game, type);
    return name ? name : arena_printf(arena, "type %u", (unsigned)type);
}

static void print_chunk(Cli *cli, Arena *arena, const Level *level, size_t number) {
    const Chunk *chunk = &level->chunks.items[number];
    if (chunk->page) {
        cli_say(cli, "chunk %zu: %s, page %s", number, chunk_type_name(chunk->type),
                eid_name(chunk->page).text);
        return;
    }
    cli_say(cli, "chunk %zu: %s, %zu bytes free", number, chunk_type_name(chunk->type),
            chunk->free_bytes);
    for (size_t i = 0; i < chunk->entry_count; i++) {
        const LevelEntry *held = &level->entries.items[chunk->first_entry + i];
        cli_say(cli, "  %s  %-9s %6zu bytes", eid_name(held->entry.eid).text,
                type_in_words(arena, level->game, held->entry.type), held->entry.bytes.size);
        zone_loads_print(arena, &held->entry, level->game, "    ", &cli->results);
        if (held->entry.type == ENTRY_TYPE_GOOL) {
            Script script = script_in(arena, level, held);
            print_animations(cli, &script, "    ", false);
        }
    }
}

static void print_code(Cli *cli, Game game, const Entry *entry, const Entry *program) {
    GoolHeader header = {0};
    gool_header(entry, &header);
    cli_say(cli, "%s: %s %u, category %u", eid_name(entry->eid).text,
            header.is_program ? "program" : "a module of program", (unsigned)header.id,
            (unsigned)header.category >> 8);
    gool_list(&cli->results, game, entry, program);
    buffer_puts(&cli->results, "\n");
}

/* The program whose constants a module uses, or NULL. */
static const Entry *program_of(const Level *level, const Entry *module) {
    GoolHeader own, other;
    for (size_t i = 0; i < level->entries.count && gool_header(module, &own) && !own.is_program;
         i++) {
        const Entry *entry = &level->entries.items[i].entry;
        if (gool_header(entry, &other) && other.is_program && other.id == own.id) {
            return entry;
        }
    }
    return NULL;
}

static void print_level_code(Cli *cli, Run *run, const Level *level, const LevelEntry *only) {
    cli_say(cli, "%s: %s", level->path, describe_level(run->arena, level));
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *held = &level->entries.items[i];
        if (only ? held == only : held->entry.type == ENTRY_TYPE_GOOL) {
            print_code(cli, level->game, &held->entry, program_of(level, &held->entry));
        }
    }
}

/* `only` is the entry of --entry, or NULL. */
static void print_level(Cli *cli, Run *run, const Level *level, const LevelEntry *only) {
    if (cli->options.code) {
        print_level_code(cli, run, level, only);
        return;
    }
    if (only) {
        Script script = script_in(run->arena, level, only);
        print_script(cli, level->path, &script, false);
        return;
    }
    if (cli->options.objects) {
        level_objects_print(run, level, &cli->results);
        return;
    }
    cli_say(cli, "%s: %s", level->path, describe_level(run->arena, level));
    for (size_t i = 0; i < level->chunks.count; i++) {
        print_chunk(cli, run->arena, level, i);
    }
}

static json_t *entry_json(const Entry *entry) {
    return json_pack("{ss sI sI}", "name", eid_name(entry->eid).text, "type",
                     (json_int_t)entry->type, "size", (json_int_t)entry->bytes.size);
}

static json_t *with_script(Arena *arena, json_t *object, const Script *script) {
    json_object_set_new(object, "game", json_integer(script->game));
    json_object_set_new(object, "animations", animations_to_json(arena, script, false));
    return object;
}

static json_t *chunk_json(Arena *arena, const Level *level, size_t number) {
    const Chunk *chunk = &level->chunks.items[number];
    json_t *entries = json_array();
    for (size_t i = 0; i < chunk->entry_count; i++) {
        const LevelEntry *held = &level->entries.items[chunk->first_entry + i];
        json_t *object = entry_json(&held->entry);
        json_object_update_new(object,
                               json_pack("{ss* so*}", "type_name",
                                         entry_type_name(level->game, held->entry.type), "loads",
                                         zone_loads_json(arena, &held->entry, level->game)));
        if (held->entry.type == ENTRY_TYPE_GOOL) {
            Script script = script_in(arena, level, held);
            json_object_set_new(object, "animations", animations_to_json(arena, &script, false));
        }
        json_array_append_new(entries, object);
    }
    return json_pack("{sI ss ss* sI so}", "number", (json_int_t)number, "type",
                     chunk_type_name(chunk->type), "page",
                     chunk->page ? eid_name(chunk->page).text : NULL, "free",
                     (json_int_t)chunk->free_bytes, "entries", entries);
}

static json_t *level_json(Run *run, const Level *level, const LevelEntry *only) {
    if (only) {
        Script script = script_in(run->arena, level, only);
        return with_script(run->arena, json_object(), &script);
    }
    json_t *chunks = json_array();
    for (size_t i = 0; i < level->chunks.count; i++) {
        json_array_append_new(chunks, chunk_json(run->arena, level, i));
    }
    return json_pack("{si sI so}", "game", (int)level->game, "prelude",
                     (json_int_t)level->prelude_count, "chunks", chunks);
}

typedef struct {
    Cli *cli;
    /* A level that was named or picked is listed without a list round it. */
    bool is_single;
    size_t listed;
    json_t *levels;
} Lister;

static const LevelEntry *find_program(const Level *level, const char *name) {
    Eid eid;
    const LevelEntry *held =
        eid_parse(name, strlen(name), &eid) ? level_find_entry(level, eid) : NULL;
    return held && held->entry.type == ENTRY_TYPE_GOOL ? held : NULL;
}

static void add_json(Lister *lister, Run *run, const SetLevel *member, json_t *content) {
    json_t *object =
        lister->is_single
            ? json_object()
            : json_pack("{so ss? sb}", "path", json_text(run->arena, member->name), "id",
                        member->character ? (char[]){member->character, 0} : NULL, "prototype",
                        member->is_prototype);
    json_object_update(object, content);
    json_decref(content);
    json_array_append_new(lister->levels, object);
}

static void list_level(void *context, Run *run, const SetLevel *member, const Level *level) {
    Lister *lister = context;
    Cli *cli = lister->cli;
    const char *name = cli->options.entry;
    const LevelEntry *only = level && name ? find_program(level, name) : NULL;
    if (name && !only) {
        if (level && lister->is_single) {
            report_no_entry(run, level, name, span_of_file(run->arena, level->path));
        }
        return;
    }
    lister->listed++;
    if (cli->options.json) {
        add_json(lister, run, member,
                 !level                 ? json_object()
                 : cli->options.objects ? level_objects_json(run, level)
                                        : level_json(run, level, only));
    } else if (level) {
        print_level(cli, run, level, only);
    } else if (member->is_prototype) {
        cli_say(cli, "%s%s: skipped: prototype format", cli->options.objects ? "// " : "",
                member->path);
    }
}

static void list_levels(Cli *cli, LevelSet *set) {
    const Options *options = &cli->options;
    bool is_picked = set->kind != SET_LEVEL && options->settings.level;
    if (is_picked && !level_set_keep(cli->run, set, options->settings.level)) {
        return;
    }
    Lister lister = {cli, .is_single = is_picked || set->kind == SET_LEVEL, .levels = json_array()};
    level_set_walk(cli->run, set, options->settings.game, list_level, &lister);
    if (!lister.listed && !cli->run->diag->error_count) {
        diag_report(cli->run->diag, CHECK_UNKNOWN_NAME, span_of_file(cli->run->arena, set->path),
                    "no level here has a GOOL entry '%s'", options->entry);
        diag_cure(cli->run->diag, "leave --entry out to see the entries of each");
    }
    if (options->json && !cli->run->diag->error_count) {
        json_write(&cli->results, lister.is_single ? json_incref(json_array_get(lister.levels, 0))
                                                   : json_pack("{sO}", "levels", lister.levels));
    }
    json_decref(lister.levels);
}

static json_t *file_json(Arena *arena, const Input *input) {
    if (input->kind == FILE_PAGE) {
        return json_pack("{ss}", "page", eid_name(input->pages.items[0].eid).text);
    }
    json_t *object = input->kind == FILE_ENTRY ? entry_json(&input->entry) : json_object();
    return input->scripts.count ? with_script(arena, object, &input->scripts.items[0]) : object;
}

static void print_file_code(Cli *cli, const char *path, const Input *input) {
    const Script *script = &input->scripts.items[0];
    if (input->kind == FILE_ENTRY) {
        Game given = cli->options.settings.game.game;
        print_code(cli, given ? given : gool_code_game(&input->entry, script->game), &input->entry,
                   NULL);
    } else if (!script->program) {
        cli_say(cli, "%s: no object code", path);
    } else {
        const GoolProgram *program = script->program;
        print_code(cli, script->game, &program->entry, NULL);
        for (size_t i = 0; i < program->modules.count; i++) {
            print_code(cli, script->game, &program->modules.items[i], &program->entry);
        }
    }
}

static void print_file(Cli *cli, const char *path, const Input *input) {
    if (input->kind == FILE_PAGE) {
        cli_say(cli, "%s: texture page %s", path, eid_name(input->pages.items[0].eid).text);
    } else if (input->scripts.count == 0) {
        cli_say(cli, "%s: entry %s of type %u, %zu bytes", path, eid_name(input->entry.eid).text,
                (unsigned)input->entry.type, input->entry.bytes.size);
    } else if (cli->options.code) {
        print_file_code(cli, path, input);
    } else {
        print_script(cli, path, &input->scripts.items[0], input->kind == FILE_SCRIPT);
    }
}

void command_list(Cli *cli) {
    const char *path = cli->options.operands.items[0];
    if (cli->options.objects && (cli->options.entry || cli->options.code)) {
        usage_error(cli, "--objects lists a whole level, so it takes no --entry or --code");
        return;
    }
    if (cli->options.code && cli->options.json) {
        usage_error(cli, "--code prints text, so it takes no --json");
        return;
    }
    if (kind_holds_levels(file_kind_of(cli->run, path))) {
        LevelSet *set = level_set_open(cli->run, path);
        if (set) {
            list_levels(cli, set);
        }
        level_set_close(set);
        return;
    }
    Input input;
    if (cli_open_input(cli, &input)) {
        if (cli->options.objects) {
            usage_error(cli, "--objects needs a level, a folder of levels or a disc");
        } else if (cli->options.json) {
            json_write(&cli->results, file_json(cli->run->arena, &input));
        } else {
            print_file(cli, path, &input);
        }
    }
    input_close(&input);
}
