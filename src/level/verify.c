#include "level/verify.h"

#include "archive/gool.h"
#include "archive/prelude.h"
#include "compile/entries.h"
#include "level/engine.h"

static const char index_cure[] =
    "restore the NSD that belongs to this NSF, or patch it in CrashEdit";

typedef struct {
    Run *run;
    const Level *level;
} Verifier;

PRINTF_LIKE(5, 6)
static void damage(const Verifier *verifier, int chunk, Eid eid, const char *cure,
                   const char *format, ...) {
    Run *run = verifier->run;
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    diag_report(run->diag, CHECK_ARCHIVE, level_span(run->arena, verifier->level, chunk, eid), "%s",
                text);
    diag_cure(run->diag, "%s", cure);
}

static void verify_names(const Verifier *verifier) {
    const Level *level = verifier->level;
    for (size_t i = 0; i < level->names.count; i++) {
        const LevelName *name = &level->names.items[i];
        if (i > 0 && name[-1].eid == name->eid) {
            damage(verifier, name->chunk, name->eid, "delete or rename one of the two in CrashEdit",
                   "this name is also in chunk %d", name[-1].chunk);
        } else if (name->record == NO_RECORD) {
            damage(verifier, name->chunk, name->eid, index_cure, "the index has no record of it");
        } else {
            uint32_t id = nsd_record(&level->nsd, name->record).chunk_id;
            if (id != chunk_id((size_t)name->chunk)) {
                damage(verifier, name->chunk, name->eid, index_cure,
                       "the index gives it chunk id %u, not %u", (unsigned)id,
                       (unsigned)chunk_id((size_t)name->chunk));
            } else if (nsd_bucket_start(&level->nsd, nsd_bucket(name->eid)) > name->record) {
                damage(verifier, name->chunk, name->eid, index_cure,
                       "the game's search of the index starts past its record");
            }
        }
    }
}

static void verify_records(const Verifier *verifier) {
    const Level *level = verifier->level;
    for (size_t i = 0; i < level->nsd.record_count; i++) {
        Eid eid = nsd_record(&level->nsd, i).eid;
        const LevelName *name = level_find(level, eid);
        if (!name) {
            damage(verifier, NO_CHUNK, eid, index_cure, "the index has it, but no chunk does");
        } else if (name->record != i) {
            damage(verifier, name->chunk, eid, index_cure, "the index has two records of it");
        }
    }
}

bool level_verify_index(Run *run, const Level *level) {
    Verifier verifier = {run, level};
    size_t errors = run->diag->error_count;
    for (size_t i = 0; i < level->chunks.count; i++) {
        const Chunk *chunk = &level->chunks.items[i];
        uint32_t id = get_u32(chunk->bytes + CHUNK_ID_AT);
        if (!chunk->page && id != chunk_id(i)) {
            damage(&verifier, (int)i, 0, "a chunk was inserted, deleted or moved; undo that",
                   "the chunk has id %u, but its place in the file needs %u", (unsigned)id,
                   (unsigned)chunk_id(i));
        }
    }
    verify_names(&verifier);
    verify_records(&verifier);
    return run->diag->error_count == errors;
}

static void verify_buckets(const Verifier *verifier) {
    const Nsd *nsd = &verifier->level->nsd;
    for (unsigned bucket = 0; nsd->record_count && bucket < NSD_BUCKETS; bucket++) {
        if (nsd_bucket_start(nsd, bucket) >= nsd->record_count) {
            damage(verifier, NO_CHUNK, 0, index_cure,
                   "bucket %u of the index starts past the last record", bucket);
            return;
        }
    }
}

enum { CHUNKS_PER_JOB = 16 };

typedef struct {
    const uint8_t **chunks;
    uint32_t *sums;
    size_t count;
} Summing;

static void sum_some(void *context, size_t job) {
    const Summing *summing = context;
    size_t first = job * CHUNKS_PER_JOB;
    chunk_checksums(summing->chunks + first, MIN(summing->count - first, (size_t)CHUNKS_PER_JOB),
                    summing->sums + first);
}

static void verify_checksums(const Verifier *verifier) {
    enum { MOST_THREADS = 4 };
    const Level *level = verifier->level;
    Arena *arena = verifier->run->arena;
    size_t count = level->chunks.count;
    Summing summing = {ARENA_NEW(arena, const uint8_t *, count), ARENA_NEW(arena, uint32_t, count),
                       count};
    for (size_t i = 0; i < count; i++) {
        summing.chunks[i] = level->chunks.items[i].bytes;
    }
    os_run_parallel((count + CHUNKS_PER_JOB - 1) / CHUNKS_PER_JOB, MOST_THREADS, sum_some,
                    &summing);
    for (size_t i = 0; i < count; i++) {
        uint32_t stored = get_u32(summing.chunks[i] + CHUNK_SUM_AT);
        if (stored != summing.sums[i]) {
            damage(verifier, (int)i, level->chunks.items[i].page,
                   "if the edit was meant, unpack and pack any entry of this chunk",
                   "the checksum is 0x%08X, but the content sums to 0x%08X", (unsigned)stored,
                   (unsigned)summing.sums[i]);
        }
    }
}

static void verify_chunk(const Verifier *verifier, int number) {
    static const char cure[] = "open and save the level in CrashEdit";
    const Level *level = verifier->level;
    const Chunk *chunk = &level->chunks.items[number];
    if (game_lists_chunks(level->game) && chunk->type == CHUNK_NORMAL && !chunk->entry_count) {
        damage(verifier, number, 0, "put an entry in it",
               "the chunk is empty, and Crash 1 always reads a first entry");
    }
    const LevelName *previous = NULL;
    for (size_t i = 0; i < chunk->entry_count; i++) {
        const Entry *entry = &level->entries.items[chunk->first_entry + i].entry;
        size_t start = (size_t)(entry->bytes.data - chunk->bytes);
        if (chunk_entry_start(chunk->type, start, entry) != start) {
            damage(verifier, number, entry->eid, cure, "at 0x%zX it is not aligned for a %s chunk",
                   start, chunk_type_name(chunk->type));
        }
        const LevelName *name = level_find(level, entry->eid);
        if (name->record == NO_RECORD || name->chunk != number) {
            continue;
        }
        if (previous && previous->record > name->record) {
            damage(verifier, number, entry->eid, cure,
                   "it is out of order: the index has it before %s, and the game would not find it",
                   eid_name(previous->eid).text);
        }
        previous = name;
    }
}

static void verify_programs(const Verifier *verifier, const Eid *programs) {
    const Level *level = verifier->level;
    size_t count = game_info(level->game)->program_count;
    GoolHeader header;
    for (size_t id = 0; id < count; id++) {
        const LevelEntry *found = level_find_entry(level, programs[id]);
        if (programs[id] != EID_NONE &&
            !(found && gool_header(&found->entry, &header) && header.id == id)) {
            damage(verifier, found ? found->chunk : NO_CHUNK, programs[id], index_cure,
                   "the program map has it as program %zu, but %s", id,
                   found ? "its header does not agree" : "the level lacks it");
        }
    }
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *at = &level->entries.items[i];
        if (gool_header(&at->entry, &header) && header.is_program &&
            (header.id >= count || programs[header.id] != at->entry.eid)) {
            damage(verifier, at->chunk, at->entry.eid, "pack the entry again, with a free id",
                   "it is program %u, but the program map does not have it there",
                   (unsigned)header.id);
        }
    }
}

/* NONE! is the start of a level that has no zone yet. */
static void verify_spawns(const Verifier *verifier) {
    const Level *level = verifier->level;
    for (size_t i = 0; i < nsd_spawn_count(&level->nsd, level->game); i++) {
        Eid eid = nsd_spawn_zone(&level->nsd, level->game, i);
        const LevelEntry *found = level_find_entry(level, eid);
        if (eid != EID_NONE && !(found && found->entry.type == ENTRY_TYPE_ZONE)) {
            damage(verifier, NO_CHUNK, eid, "pack that zone",
                   "the level starts here, but has no such zone");
        }
    }
}

static void verify_zones(const Verifier *verifier, const ChunkMap *chunk_map) {
    Run *run = verifier->run;
    const Level *level = verifier->level;
    size_t list_items = 0;
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *at = &level->entries.items[i];
        if (at->entry.type != ENTRY_TYPE_ZONE) {
            continue;
        }
        Zone zone;
        const char *fault = zone_parse(run->arena, &at->entry, level->game, &zone);
        if (!zone_count_lists(run, level, &zone, &list_items)) {
            return;
        }
        if (fault) {
            damage(verifier, at->chunk, at->entry.eid, "pack a sound copy of the zone",
                   "this zone is damaged: %s", fault);
        } else {
            Span where = level_span(run->arena, level, at->chunk, at->entry.eid);
            zone_check_lists(run, &zone, chunk_map, SEVERITY_ERROR, CHECK_ARCHIVE, where);
            load_peak_report(run, &zone, zone_load_peak(&zone, chunk_map), (LoadPeak){0}, chunk_map,
                             where);
        }
    }
}

FindingList level_verify(Run *run, const Level *level) {
    Verifier verifier = {run, level};
    ChunkMap chunk_map = chunk_map_of_level(run->arena, level);
    verify_checksums(&verifier);
    level_verify_index(run, level);
    verify_buckets(&verifier);
    for (size_t i = 0; i < level->chunks.count; i++) {
        verify_chunk(&verifier, (int)i);
    }
    verify_programs(&verifier, chunk_map.programs);
    verify_spawns(&verifier);
    int chunk;
    const char *fault = prelude_fault(level, &chunk);
    if (fault) {
        damage(&verifier, chunk, 0, "pack the level, which drops such a prelude",
               "the compressed copy in the prelude is wrong: %s", fault);
    }
    verify_zones(&verifier, &chunk_map);
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *at = &level->entries.items[i];
        if (at->entry.type == ENTRY_TYPE_GOOL) {
            entry_check(run, &at->entry, level->game, &level->pages,
                        level_span(run->arena, level, at->chunk, at->entry.eid));
        }
    }
    return engine_check_level(run, level);
}
