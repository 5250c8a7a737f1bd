#include "archive/nsd.h"

enum {
    CHUNK_COUNT_AT = 0x400,
    RECORD_COUNT_AT = 0x404,
    HEADER_NAME_AT = 0x408,
    PROTOTYPE_RECORDS_AT = 0x408,
    PRELUDE_SECTORS_AT = 0x418,
    PRELUDE_COUNT_AT = 0x41C,
    PRELUDE_BLOCKS_AT = 0x420,
    RECORDS_AT = 0x520,
    RECORD_BYTES = 8,
    SPAWN_BYTES = 24,
    ENTITY_TOTAL_AT = 0xC,
    CRASH1_VIEW_AT = 0x114,
    CRASH1_USUAL_VIEW = 55,
};

/* Offsets within the level header. Its first word is 1 in Crash 1, later the number of spawns. */
typedef struct {
    size_t level_id;
    size_t programs;
    size_t spawn_zone;
    size_t least_size;
    /* CrashEdit refuses a Crash 1 header without room for a loading image's first colours. */
    size_t new_size;
    bool has_spawn_list;
} Layout;

static const Layout layouts[] = {
    [GAME_CRASH1] = {0x4, 0x14, 0x008, 0x118, 0x168, false},
    [GAME_CRASH2] = {0x8, 0x10, 0x1DC, 0x1DC + SPAWN_BYTES, 0x1DC + SPAWN_BYTES, true},
    [GAME_CRASH3] = {0x8, 0x10, 0x2DC, 0x2DC + SPAWN_BYTES, 0x2DC + SPAWN_BYTES, true},
};

/* A prototype's records end the file, or at least start where a retail NSD has a name. */
bool nsd_is_prototype(Bytes bytes) {
    if (bytes.size < PROTOTYPE_RECORDS_AT) {
        return false;
    }
    uint64_t size = (uint64_t)get_u32(bytes.data + RECORD_COUNT_AT) * RECORD_BYTES;
    if (size >= bytes.size - PROTOTYPE_RECORDS_AT) {
        return size == bytes.size - PROTOTYPE_RECORDS_AT;
    }
    for (size_t at = PROTOTYPE_RECORDS_AT; at < PROTOTYPE_RECORDS_AT + size; at += RECORD_BYTES) {
        if (get_u32(bytes.data + at) / 2 >= get_u32(bytes.data + CHUNK_COUNT_AT) ||
            !eid_is_valid(get_u32(bytes.data + at + 4))) {
            return false;
        }
    }
    return size > 0;
}

const char *nsd_parse(Bytes bytes, Nsd *nsd) {
    if (bytes.size < RECORDS_AT) {
        return "it ends before its index starts";
    }
    size_t count = get_u32(bytes.data + RECORD_COUNT_AT);
    if (count > (bytes.size - RECORDS_AT) / RECORD_BYTES) {
        return "it ends inside its index";
    }
    size_t header = RECORDS_AT + RECORD_BYTES * count;
    *nsd = (Nsd){bytes,
                 get_u32(bytes.data + CHUNK_COUNT_AT),
                 count,
                 {bytes.data + header, bytes.size - header}};
    return NULL;
}

unsigned nsd_bucket(Eid eid) {
    return eid >> 15 & (NSD_BUCKETS - 1);
}

size_t nsd_bucket_start(const Nsd *nsd, unsigned bucket) {
    return get_u32(nsd->bytes.data + 4 * bucket);
}

NsdRecord nsd_record(const Nsd *nsd, size_t number) {
    const uint8_t *at = nsd->bytes.data + RECORDS_AT + RECORD_BYTES * number;
    return (NsdRecord){get_u32(at), get_u32(at + 4)};
}

PreludeTable nsd_prelude(const Nsd *nsd) {
    const uint8_t *bytes = nsd->bytes.data;
    PreludeTable table = {.sectors = get_u32(bytes + PRELUDE_SECTORS_AT),
                          .count = get_u32(bytes + PRELUDE_COUNT_AT)};
    for (size_t i = 0; i < PRELUDE_LONGEST; i++) {
        table.blocks[i] = get_u32(bytes + PRELUDE_BLOCKS_AT + 4 * i);
    }
    return table;
}

bool nsd_fits_game(const Nsd *nsd, Game game) {
    const Layout *layout = &layouts[game];
    if (nsd->header.size < layout->least_size) {
        return false;
    }
    size_t count = get_u32(nsd->header.data);
    if (!layout->has_spawn_list) {
        return count == 1;
    }
    return count > 0 && count <= (nsd->header.size - layout->spawn_zone) / SPAWN_BYTES &&
           get_u32(nsd->header.data + 4) == 0;
}

uint32_t nsd_level_id(const Nsd *nsd, Game game) {
    return get_u32(nsd->header.data + layouts[game].level_id);
}

Eid nsd_program(const Nsd *nsd, Game game, size_t id) {
    return id < game_info(game)->program_count
               ? get_u32(nsd->header.data + layouts[game].programs + 4 * id)
               : EID_NONE;
}

uint32_t nsd_entity_total(const Nsd *nsd, Game game) {
    return game == GAME_CRASH1 ? 0 : get_u32(nsd->header.data + ENTITY_TOTAL_AT);
}

size_t nsd_spawn_count(const Nsd *nsd, Game game) {
    return layouts[game].has_spawn_list ? get_u32(nsd->header.data) : 1;
}

Eid nsd_spawn_zone(const Nsd *nsd, Game game, size_t number) {
    return get_u32(nsd->header.data + layouts[game].spawn_zone + SPAWN_BYTES * number);
}

uint32_t nsd_spawn_path(const Nsd *nsd, Game game, size_t number) {
    return get_u32(nsd->header.data + layouts[game].spawn_zone + SPAWN_BYTES * number + 4);
}

Nsd nsd_new(Arena *arena, Game game, unsigned level_id) {
    const Layout *layout = &layouts[game];
    size_t size = RECORDS_AT + layout->new_size;
    uint8_t *bytes = arena_alloc(arena, size, 1);
    const char name[EID_LENGTH] = {'D', 'A', 'T', eid_character(level_id), 'L'};
    Eid eid = EID_NONE;
    eid_parse(name, EID_LENGTH, &eid);
    put_u32(bytes + HEADER_NAME_AT, eid);
    uint8_t *header = bytes + RECORDS_AT;
    put_u32(header, 1);
    put_u32(header + layout->level_id, level_id);
    put_u32(header + layout->spawn_zone, EID_NONE);
    for (size_t id = 0; id < game_info(game)->program_count; id++) {
        put_u32(header + layout->programs + 4 * id, EID_NONE);
    }
    if (!layout->has_spawn_list) {
        put_u32(header + CRASH1_VIEW_AT, CRASH1_USUAL_VIEW);
    }
    return (Nsd){.bytes = {bytes, size}, .header = {header, layout->new_size}};
}

static bool has_same_names(const Nsd *old, const NsdChanges *changes) {
    bool same = old->record_count == changes->record_count;
    for (size_t i = 0; same && i < old->record_count; i++) {
        same = nsd_record(old, i).eid == changes->records[i].eid;
    }
    return same;
}

/* A bucket starts at the first record of its own or any later bucket. That is CrashEdit's table
 * for sorted records, and sound for any order. */
static void write_buckets(uint8_t *bytes, const NsdRecord *records, size_t count) {
    size_t starts[NSD_BUCKETS];
    size_t start = count ? count - 1 : 0;
    for (size_t bucket = 0; bucket < NSD_BUCKETS; bucket++) {
        starts[bucket] = start;
    }
    for (size_t i = count; i-- > 0;) {
        starts[nsd_bucket(records[i].eid)] = i;
    }
    for (size_t bucket = NSD_BUCKETS; bucket-- > 0;) {
        start = MIN(start, starts[bucket]);
        put_u32(bytes + 4 * bucket, (uint32_t)start);
    }
}

Bytes nsd_write(Arena *arena, const Nsd *old, Game game, const NsdChanges *changes) {
    size_t header_at = RECORDS_AT + RECORD_BYTES * changes->record_count;
    uint8_t *bytes = arena_alloc(arena, header_at + old->header.size, 1);
    memcpy(bytes, old->bytes.data, RECORDS_AT);
    if (!has_same_names(old, changes)) {
        write_buckets(bytes, changes->records, changes->record_count);
    }
    put_u32(bytes + CHUNK_COUNT_AT, (uint32_t)changes->chunk_count);
    put_u32(bytes + RECORD_COUNT_AT, (uint32_t)changes->record_count);
    put_u32(bytes + PRELUDE_SECTORS_AT, changes->prelude.sectors);
    put_u32(bytes + PRELUDE_COUNT_AT, changes->prelude.count);
    for (size_t i = 0; i < PRELUDE_LONGEST; i++) {
        put_u32(bytes + PRELUDE_BLOCKS_AT + 4 * i, changes->prelude.blocks[i]);
    }
    for (size_t i = 0; i < changes->record_count; i++) {
        put_u32(bytes + RECORDS_AT + RECORD_BYTES * i, changes->records[i].chunk_id);
        put_u32(bytes + RECORDS_AT + RECORD_BYTES * i + 4, changes->records[i].eid);
    }
    uint8_t *header = memcpy(bytes + header_at, old->header.data, old->header.size);
    for (size_t id = 0; id < game_info(game)->program_count; id++) {
        put_u32(header + layouts[game].programs + 4 * id, changes->programs[id]);
    }
    put_u32(header + layouts[game].spawn_zone, changes->first_spawn_zone);
    if (game != GAME_CRASH1) {
        put_u32(header + ENTITY_TOTAL_AT, changes->entity_total);
    }
    return (Bytes){bytes, header_at + old->header.size};
}
