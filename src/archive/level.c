#include "archive/level.h"

#include "archive/zone.h"
#include "base/text.h"

#include <stdlib.h>

static const char restore_cure[] = "restore the level from a backup or from the disc";

Span level_span(Arena *arena, const Level *level, int chunk, Eid eid) {
    return span_of_binary(arena, level->path, chunk,
                          eid ? arena_string(arena, eid_name(eid).text) : NULL);
}

static LevelName *find_name(const Level *level, Eid eid) {
    size_t low = 0;
    size_t high = level->names.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (level->names.items[middle].eid < eid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < level->names.count && level->names.items[low].eid == eid;
    return found ? &level->names.items[low] : NULL;
}

const LevelName *level_find(const Level *level, Eid eid) {
    return find_name(level, eid);
}

const LevelEntry *level_find_entry(const Level *level, Eid eid) {
    const LevelName *name = find_name(level, eid);
    return name ? name->entry : NULL;
}

static bool read_nsd(Run *run, Level *level, Bytes bytes) {
    if (nsd_is_prototype(bytes)) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, level->path),
                    "this level has a prototype format");
        diag_cure(run->diag, "use a retail level; the Crash 1 disc carries a few prototypes that "
                             "the game never loads");
        return false;
    }
    const char *fault = nsd_parse(bytes, &level->nsd);
    if (fault) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, level->nsd_path),
                    "this is not a whole NSD: %s", fault);
        diag_cure(run->diag, "%s", restore_cure);
    }
    return !fault;
}

static bool refuse_pair(Run *run, const Level *level, const char *evidence) {
    diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, level->path),
                "the NSF and '%s' do not belong together: %s", level->nsd_path, evidence);
    diag_cure(run->diag, "that may be another level's NSD, or the NSF is cut short; copy both "
                         "files from the same source");
    return false;
}

static bool find_chunks(Run *run, Level *level) {
    PreludeTable table = nsd_prelude(&level->nsd);
    uint64_t start = (uint64_t)table.sectors * SECTOR_BYTES;
    uint64_t size = start + (uint64_t)level->nsd.chunk_count * CHUNK_BYTES;
    if (size != level->nsf.size) {
        return refuse_pair(
            run, level,
            arena_printf(run->arena, "the NSD describes %zu chunk%s%s, %llu bytes, not %zu",
                         level->nsd.chunk_count, plural(level->nsd.chunk_count),
                         start ? " and a prelude" : "", (unsigned long long)size, level->nsf.size));
    }
    level->prelude = (Bytes){level->nsf.data, (size_t)start};
    level->prelude_count = table.count;
    return true;
}

static const char *read_chunk(Arena *arena, Level *level, Chunk *chunk, EntryList *scratch) {
    if (get_u16(chunk->bytes) != CHUNK_MAGIC) {
        return "it does not start with a chunk's magic number";
    }
    chunk->type = get_u16(chunk->bytes + CHUNK_TYPE_AT);
    if (chunk->type >= CHUNK_TYPE_COUNT) {
        return arena_printf(arena, "there is no chunk type %u", chunk->type);
    }
    if (chunk->type == CHUNK_TEXTURE) {
        Page *page = ARRAY_PUSH(arena, &level->pages);
        const char *fault = page_parse((Bytes){chunk->bytes, CHUNK_BYTES}, page);
        chunk->page = page->eid;
        return fault;
    }
    scratch->count = 0;
    const char *fault = chunk_read_entries(arena, chunk->bytes, scratch);
    for (size_t i = 0; i < scratch->count; i++) {
        *ARRAY_PUSH(arena, &level->entries) =
            (LevelEntry){scratch->items[i], (int)(chunk - level->chunks.items)};
    }
    chunk->entry_count = scratch->count;
    size_t used = chunk_size(chunk->type, scratch->items, scratch->count);
    chunk->free_bytes = CHUNK_BYTES - MIN(used, (size_t)CHUNK_BYTES);
    return fault;
}

static bool read_chunks(Run *run, Level *level) {
    EntryList scratch = {0};
    bool readable = true;
    for (size_t i = 0; i < level->nsd.chunk_count; i++) {
        Chunk *chunk = ARRAY_PUSH(run->arena, &level->chunks);
        chunk->bytes = level->nsf.data + level->prelude.size + i * CHUNK_BYTES;
        chunk->first_entry = level->entries.count;
        const char *fault = read_chunk(run->arena, level, chunk, &scratch);
        if (fault) {
            diag_report(run->diag, CHECK_ARCHIVE, level_span(run->arena, level, (int)i, 0),
                        "this chunk is damaged: %s", fault);
            diag_cure(run->diag, "%s", restore_cure);
            readable = false;
        }
        if (level->entries.count > LIMIT_LEVEL_ENTRIES) {
            diag_report(run->diag, CHECK_LIMIT, span_of_file(run->arena, level->path),
                        "the level has more than %d entries", LIMIT_LEVEL_ENTRIES);
            diag_cure(run->diag, "real levels have about a thousand; check that this is one");
            return false;
        }
    }
    return readable;
}

static int compare_names(const void *left, const void *right) {
    const LevelName *a = left;
    const LevelName *b = right;
    if (a->eid != b->eid) {
        return a->eid < b->eid ? -1 : 1;
    }
    return a->chunk != b->chunk ? a->chunk - b->chunk : (int)(a->entry - b->entry);
}

static void sort_names(Arena *arena, Level *level) {
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *entry = &level->entries.items[i];
        *ARRAY_PUSH(arena, &level->names) =
            (LevelName){entry->entry.eid, entry->chunk, entry, NO_RECORD};
    }
    for (size_t i = 0; i < level->chunks.count; i++) {
        if (level->chunks.items[i].page) {
            *ARRAY_PUSH(arena, &level->names) =
                (LevelName){level->chunks.items[i].page, (int)i, NULL, NO_RECORD};
        }
    }
    if (level->names.count) {
        qsort(level->names.items, level->names.count, sizeof(LevelName), compare_names);
    }
}

/* A few wrong records are damage; when most are wrong, listing them would help nobody. */
static bool match_records(Run *run, Level *level) {
    size_t matches = 0;
    for (size_t i = 0; i < level->nsd.record_count; i++) {
        NsdRecord record = nsd_record(&level->nsd, i);
        LevelName *name = find_name(level, record.eid);
        if (name && name->record == NO_RECORD) {
            name->record = i;
            matches += record.chunk_id == chunk_id((size_t)name->chunk);
        }
    }
    return 2 * matches >= level->names.count ||
           refuse_pair(run, level,
                       arena_printf(run->arena, "the index finds %zu of the NSF's %zu entries",
                                    matches, level->names.count));
}

/* No file names its game, so each game's layout is tried, and the strongest evidence wins. */
static unsigned game_evidence(const Level *level, Game game) {
    if (!nsd_fits_game(&level->nsd, game)) {
        return 0;
    }
    bool has_map = true;
    for (size_t id = 0; id < game_info(game)->program_count; id++) {
        has_map &= eid_is_valid(nsd_program(&level->nsd, game, id));
    }
    const LevelEntry *start = level_find_entry(level, nsd_spawn_zone(&level->nsd, game, 0));
    bool has_zone = start && start->entry.type == ENTRY_TYPE_ZONE;
    bool has_size = has_zone && zone_game(&start->entry) == game;
    return 4U * has_size + 2U * has_zone + has_map;
}

static bool settle_game(Run *run, Level *level, GameChoice *choice) {
    unsigned best = 0;
    /* A Crash 3 map starts with a whole Crash 2 one, so a tie goes to the later game. */
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        unsigned evidence = game_evidence(level, game);
        if (evidence && evidence >= best) {
            best = evidence;
            level->game = game;
        }
    }
    if (!best) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, level->nsd_path),
                    "the level header is not that of Crash 1, 2 or 3");
        diag_cure(run->diag, "if this is a retail level, %s", restore_cure);
        return false;
    }
    uint32_t id = nsd_level_id(&level->nsd, level->game);
    level->character = (char)(id < 64 ? eid_character(id) : 0);
    return game_choose(run->diag, choice, level->game, level->path,
                       span_of_file(run->arena, level->path));
}

Level *level_read(Run *run, const char *nsf_path, Bytes nsf, const char *nsd_path, Bytes nsd,
                  GameChoice *game) {
    Level *level = ARENA_NEW(run->arena, Level, 1);
    *level = (Level){.path = nsf_path, .nsd_path = nsd_path, .nsf = nsf};
    if (!read_nsd(run, level, nsd) || !find_chunks(run, level) || !read_chunks(run, level)) {
        return NULL;
    }
    sort_names(run->arena, level);
    return match_records(run, level) && settle_game(run, level, game) ? level : NULL;
}

Level *level_new(Run *run, const char *nsf_path, Game game, char character) {
    Level *level = ARENA_NEW(run->arena, Level, 1);
    unsigned id = (unsigned)MAX(eid_character_value(character), 0);
    *level = (Level){.path = nsf_path,
                     .nsd_path = nsf_path,
                     .game = game,
                     .character = eid_character(id),
                     .nsd = nsd_new(run->arena, game, id)};
    return level;
}
