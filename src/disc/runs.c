#include "disc/runs.h"

#include "disc/match.h"

/* Bytes that a new run shares with the source. They lie within one sector on both sides. */
typedef struct {
    uint32_t at, length, source_offset;
} Copy;

typedef struct {
    Arena *arena;
    const RunSource *source;
    Matcher matcher;
    SectorRuns runs;
    /* Of the last run, while that is new and may grow. */
    Buffer sectors, copies;
} Encoder;

static Encoder encoder_for(Arena *arena, Arena *scratch, const RunSource *source) {
    return (Encoder){.arena = arena,
                     .source = source,
                     .matcher = {.arena = scratch, .old = source->old},
                     .sectors.arena = scratch,
                     .copies.arena = scratch};
}

static void end_new_run(Encoder *encoder) {
    Buffer *sectors = &encoder->sectors;
    if (sectors->size) {
        buffer_append(sectors, encoder->copies.data, encoder->copies.size);
        encoder->runs.items[encoder->runs.count - 1].stored =
            (Bytes){arena_copy(encoder->arena, sectors->data, sectors->size), sectors->size};
        sectors->size = encoder->copies.size = 0;
    }
}

static bool continues(const SectorRun *run, RunKind kind, uint32_t source) {
    return run->kind == kind &&
           (kind == RUN_NEW ? run->count < SECTORS_AT_ONCE : run->source + run->count == source);
}

static void add_to_runs(Encoder *encoder, size_t offset, RunKind kind, uint32_t source) {
    SectorRuns *runs = &encoder->runs;
    if (!runs->count || !continues(&runs->items[runs->count - 1], kind, source)) {
        end_new_run(encoder);
        *ARRAY_PUSH(encoder->arena, runs) =
            (SectorRun){.kind = kind, .first = sectors_for(offset), .source = source};
    }
    runs->items[runs->count - 1].count++;
}

static void add_copies(Encoder *encoder, size_t data_at, Match match) {
    while (match.length) {
        size_t sector = encoder->source->old_first + match.old_offset / SECTOR_DATA_BYTES;
        size_t within = match.old_offset % SECTOR_DATA_BYTES;
        size_t length = MIN(match.length, SECTOR_DATA_BYTES - within);
        Copy copy = {(uint32_t)(data_at + match.at), (uint32_t)length,
                     (uint32_t)(sector * RAW_SECTOR_BYTES + SECTOR_DATA_AT + within)};
        buffer_append(&encoder->copies, &copy, sizeof copy);
        match = (Match){match.at + length, match.length - length, match.old_offset + length};
    }
}

static void add_new_sector(Encoder *encoder, size_t offset, const uint8_t *header, Bytes data) {
    add_to_runs(encoder, offset, RUN_NEW, 0);
    size_t data_at = encoder->sectors.size + SECTOR_DATA_AT;
    uint8_t *raw = buffer_extend(&encoder->sectors, RAW_SECTOR_BYTES);
    memcpy(raw, header, SECTOR_DATA_AT);
    memcpy(raw + SECTOR_DATA_AT, data.data, data.size);
    memset(raw + SECTOR_DATA_AT + data.size, 0, SECTOR_DATA_BYTES - data.size);
    sector_seal(encoder->source->tables, raw);
    Match match = {0};
    while (encoder->source->matches_bytes &&
           match_bytes(&encoder->matcher, offset, data, match.at + match.length, &match)) {
        add_copies(encoder, data_at, match);
    }
}

static void add_sector(Encoder *encoder, size_t offset, Bytes data, bool ends_file) {
    uint32_t old;
    if (match_sector(&encoder->matcher, offset, data, ends_file, &old)) {
        add_to_runs(encoder, offset, RUN_MOVED, encoder->source->old_first + old);
    } else {
        uint8_t header[SECTOR_DATA_AT];
        sector_start(header, ends_file);
        add_new_sector(encoder, offset, header, data);
    }
}

SectorRuns runs_of_file(Arena *arena, const RunSource *source, const Bytes *pieces, size_t count) {
    Arena scratch = {0};
    Encoder encoder = encoder_for(arena, &scratch, source);
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < pieces[i].size; at += SECTOR_DATA_BYTES) {
            Bytes data = {pieces[i].data + at, MIN(pieces[i].size - at, SECTOR_DATA_BYTES)};
            add_sector(&encoder, offset, data, i + 1 == count && at + data.size == pieces[i].size);
            offset += data.size;
        }
    }
    end_new_run(&encoder);
    arena_free(&scratch);
    return encoder.runs;
}

SectorRun run_of_sector(Arena *arena, const RunSource *source, const uint8_t *raw) {
    Encoder encoder = encoder_for(arena, arena, source);
    add_new_sector(&encoder, 0, raw, (Bytes){raw + SECTOR_DATA_AT, SECTOR_DATA_BYTES});
    end_new_run(&encoder);
    return encoder.runs.items[0];
}

void run_set_addresses(const SectorRun *run, uint8_t *raw) {
    for (uint32_t i = 0; run->kind != RUN_KEPT && i < run->count; i++) {
        sector_set_address(raw + (size_t)i * RAW_SECTOR_BYTES, run->first + i);
    }
}

static void describe_new(const SectorRun *run, Bytes bytes, Vcdiff *patch) {
    size_t size = (size_t)run->count * RAW_SECTOR_BYTES;
    size_t done = 0;
    for (size_t at = size; at < bytes.size; at += sizeof(Copy)) {
        Copy copy;
        memcpy(&copy, bytes.data + at, sizeof copy);
        vcdiff_add(patch, (Bytes){bytes.data + done, copy.at - done});
        vcdiff_copy(patch, copy.source_offset, copy.length);
        done = (size_t)copy.at + copy.length;
    }
    vcdiff_add(patch, (Bytes){bytes.data + done, size - done});
}

void run_describe(const SectorRun *run, Bytes bytes, Vcdiff *patch) {
    size_t size = (size_t)run->count * RAW_SECTOR_BYTES;
    uint64_t from = (uint64_t)run->source * RAW_SECTOR_BYTES;
    if (run->kind == RUN_NEW) {
        describe_new(run, bytes, patch);
    } else if (run->kind == RUN_KEPT) {
        vcdiff_copy(patch, from, size);
    }
    for (size_t at = 0; run->kind == RUN_MOVED && at < size; at += RAW_SECTOR_BYTES) {
        vcdiff_copy(patch, from + at, SECTOR_ADDRESS_AT);
        vcdiff_add(patch, (Bytes){bytes.data + at + SECTOR_ADDRESS_AT,
                                  SECTOR_MODE_AT - SECTOR_ADDRESS_AT});
        vcdiff_copy(patch, from + at + SECTOR_MODE_AT, RAW_SECTOR_BYTES - SECTOR_MODE_AT);
    }
    vcdiff_sum(patch, (Bytes){bytes.data, size});
}
