#include "support/levels.h"

#include "base/path.h"
#include "io/file.h"
#include "level/verify.h"

const char *sample_path(int sample, const char *name) {
    static const char *const samples[][2] = {
        {"crash1", "S0000009.NSF"},           {"crash1-compressed", "S0000009.NSF"},
        {"crash2", "S000001E.NSF"},           {"crash3", "S000000B.NSF"},
        {"populated-crash1", "S000000C.NSF"}, {"populated-crash2", "S0000019.NSF"},
        {"populated-crash3", "S000000E.NSF"}};
    return source_path(arena_printf(run->arena, "tests/data/levels/%s/%s", samples[sample][0],
                                    name ? name : samples[sample][1]));
}

static Buffer read_file(const char *path) {
    Bytes bytes = {0};
    ck_assert(file_read(run, path, 1 << 20, (Span){0}, &bytes));
    Buffer copy = {.arena = run->arena};
    buffer_append(&copy, bytes.data, bytes.size);
    return copy;
}

LevelFiles sample_files(int sample) {
    const char *path = sample_path(sample, NULL);
    return (LevelFiles){read_file(path), read_file(path_with_extension(run->arena, path, ".NSD"))};
}

Level *files_read(Run *in, const LevelFiles *files) {
    return level_read(in, "a.NSF", buffer_bytes(&files->nsf), "a.NSD", buffer_bytes(&files->nsd),
                      &(GameChoice){0});
}

Level *sample_level(int sample) {
    LevelFiles files = sample_files(sample);
    Level *level = files_read(run, &files);
    ASSERT_NO_ERRORS(run);
    return level;
}

Eid eid_of(const char *name) {
    Eid eid = 0;
    ck_assert(eid_parse(name, strlen(name), &eid));
    return eid;
}

static uint8_t *even_bytes(Arena *arena, size_t size, Random *random) {
    uint8_t *bytes = arena_alloc(arena, size, 1);
    /* A short cycle, so that it compresses. */
    size_t cycle = random_between(random, 50, 500);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = i < cycle ? (uint8_t)(random_word(random) & 0xFE) : bytes[i - cycle];
    }
    return bytes;
}

Entry filler_entry(Arena *arena, Eid eid, uint32_t type, size_t item_size, Random *random) {
    return entry_build(arena, eid, type, &(Bytes){even_bytes(arena, item_size, random), item_size},
                       1);
}

Page filler_page(Arena *arena, Eid eid, Random *random) {
    uint8_t *bytes = even_bytes(arena, PAGE_BYTES, random);
    page_seal(bytes, eid);
    return (Page){eid, bytes};
}

LevelFiles edited_files(Arena *arena, const LevelEdit *edit) {
    LevelFiles files = {{.arena = arena}, {.arena = arena}};
    const Pieces *pieces = edit_nsf(edit);
    size_t size = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        size += pieces->items[i].size;
    }
    uint8_t *at = buffer_extend(&files.nsf, size);
    for (size_t i = 0; i < pieces->count; at += pieces->items[i++].size) {
        memcpy(at, pieces->items[i].data, pieces->items[i].size);
    }
    buffer_append(&files.nsd, edit_nsd(edit).data, edit_nsd(edit).size);
    return files;
}

Level *verified_result(Run *in, const LevelEdit *edit) {
    ASSERT_NO_ERRORS(in);
    LevelFiles files = edited_files(in->arena, edit);
    Level *level = files_read(in, &files);
    ASSERT_NO_ERRORS(in);
    level_verify(in, level);
    ASSERT_NO_ERRORS(in);
    return level;
}

Level *finish_and_verify(Run *in, LevelEdit *edit, bool rebuild_prelude) {
    edit_finish(edit, rebuild_prelude);
    return verified_result(in, edit);
}

Zone zone_named(Arena *arena, const Level *level, Eid eid) {
    Zone zone;
    ck_assert_ptr_null(zone_parse(arena, &level_find_entry(level, eid)->entry, level->game, &zone));
    return zone;
}
