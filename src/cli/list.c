#include "archive/chunk.h"
#include "base/text.h"
#include "cli/common.h"
#include "emit/json.h"

/* Walks a level's entries and the scripts of its GOOL entries, which are in the same order. */
typedef struct {
    const Input *input;
    size_t next_entry;
    size_t next_script;
} Walk;

static const Entry *next_entry_in(Walk *walk, size_t chunk, const Script **script) {
    const Level *level = walk->input->level;
    if (walk->next_entry == level->entries.count ||
        (size_t)level->entries.items[walk->next_entry].chunk != chunk) {
        return NULL;
    }
    const Entry *entry = &level->entries.items[walk->next_entry++].entry;
    *script =
        entry->type == ENTRY_TYPE_GOOL ? &walk->input->scripts.items[walk->next_script++] : NULL;
    return entry;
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

static void print_chunk(Cli *cli, Walk *walk, size_t number) {
    const Chunk *chunk = &walk->input->level->chunks.items[number];
    if (chunk->page) {
        cli_say(cli, "chunk %zu: %s, page %s", number, chunk_type_name(chunk->type),
                eid_name(chunk->page).text);
        return;
    }
    cli_say(cli, "chunk %zu: %s, %zu bytes free", number, chunk_type_name(chunk->type),
            chunk->free_bytes);
    const Script *script;
    for (const Entry *entry; (entry = next_entry_in(walk, number, &script));) {
        cli_say(cli, "  %s  type %-2u %6zu bytes", eid_name(entry->eid).text, (unsigned)entry->type,
                entry->bytes.size);
        if (script) {
            print_animations(cli, script, "    ", false);
        }
    }
}

static void print_level(Cli *cli, const Input *input) {
    const Level *level = input->level;
    Walk walk = {.input = input};
    cli_say(cli, "%s: %s", level->path, describe_level(cli->run->arena, level));
    for (size_t i = 0; i < level->chunks.count; i++) {
        print_chunk(cli, &walk, i);
    }
}

static json_t *entry_json(const Entry *entry) {
    return json_pack("{ss sI sI}", "name", eid_name(entry->eid).text, "type",
                     (json_int_t)entry->type, "size", (json_int_t)entry->bytes.size);
}

static json_t *chunk_json(Arena *arena, Walk *walk, size_t number) {
    const Chunk *chunk = &walk->input->level->chunks.items[number];
    json_t *entries = json_array();
    const Script *script;
    for (const Entry *entry; (entry = next_entry_in(walk, number, &script));) {
        json_t *object = entry_json(entry);
        if (script) {
            json_object_set_new(object, "animations", animations_to_json(arena, script, false));
        }
        json_array_append_new(entries, object);
    }
    return json_pack("{sI ss ss* sI so}", "number", (json_int_t)number, "type",
                     chunk_type_name(chunk->type), "page",
                     chunk->page ? eid_name(chunk->page).text : NULL, "free",
                     (json_int_t)chunk->free_bytes, "entries", entries);
}

static json_t *level_json(Arena *arena, const Input *input) {
    const Level *level = input->level;
    Walk walk = {.input = input};
    json_t *chunks = json_array();
    for (size_t i = 0; i < level->chunks.count; i++) {
        json_array_append_new(chunks, chunk_json(arena, &walk, i));
    }
    return json_pack("{si sI so}", "game", (int)level->game, "prelude",
                     (json_int_t)level->prelude_count, "chunks", chunks);
}

static json_t *file_json(Arena *arena, const Input *input) {
    if (input->kind == FILE_PAGE) {
        return json_pack("{ss}", "page", eid_name(input->pages.items[0].eid).text);
    }
    json_t *object = input->kind == FILE_ENTRY ? entry_json(&input->entry) : json_object();
    if (input->scripts.count) {
        const Script *script = &input->scripts.items[0];
        json_object_set_new(object, "game", json_integer(script->game));
        json_object_set_new(object, "animations", animations_to_json(arena, script, false));
    }
    return object;
}

static void print_file(Cli *cli, const Input *input) {
    const char *path = cli->options.operands.items[0];
    if (input->kind == FILE_PAGE) {
        cli_say(cli, "%s: texture page %s", path, eid_name(input->pages.items[0].eid).text);
    } else if (input->scripts.count == 0) {
        cli_say(cli, "%s: entry %s of type %u, %zu bytes", path, eid_name(input->entry.eid).text,
                (unsigned)input->entry.type, input->entry.bytes.size);
    } else {
        const Script *script = &input->scripts.items[0];
        bool is_text = input->kind == FILE_SCRIPT;
        cli_say(cli, "%s: %s%s%s", path, script->has_name ? eid_name(script->eid).text : "",
                script->has_name ? ", " : "", describe_script(cli->run->arena, script, is_text));
        print_animations(cli, script, "  ", is_text);
    }
}

void command_list(Cli *cli) {
    Arena *arena = cli->run->arena;
    Input input;
    if (cli_open_input(cli, &input)) {
        bool is_whole_level = input.kind == FILE_LEVEL && !cli->options.entry;
        if (cli->options.json) {
            json_write(&cli->results,
                       is_whole_level ? level_json(arena, &input) : file_json(arena, &input));
        } else if (is_whole_level) {
            print_level(cli, &input);
        } else {
            print_file(cli, &input);
        }
    }
    input_close(&input);
}
