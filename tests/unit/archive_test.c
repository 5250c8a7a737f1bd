#include "archive/prelude.h"
#include "io/file.h"
#include "level/load_peak.h"
#include "level/verify.h"
#include "support/levels.h"

START_TEST(checksums_have_the_known_values) {
    uint8_t *chunk = arena_alloc(run->arena, CHUNK_BYTES, 1);
    ck_assert_uint_eq(chunk_checksum(chunk), 0x12345678);
    const uint8_t *empty = chunk_build(run->arena, CHUNK_NORMAL, 0, NULL, 0);
    ck_assert_uint_eq(get_u32(empty + CHUNK_SUM_AT), 0x525856AE);
}
END_TEST

START_TEST(chunks_and_index_are_written_as_crashedit_writes_them) {
    const Level *level = sample_level(_i);
    for (size_t i = 0; i < level->chunks.count; i++) {
        const Chunk *chunk = &level->chunks.items[i];
        EntryList entries = {0};
        if (!chunk->page) {
            ck_assert_ptr_null(chunk_read_entries(run->arena, chunk->bytes, &entries));
            const uint8_t *built =
                chunk_build(run->arena, chunk->type, i, entries.items, entries.count);
            ck_assert(memcmp(built, chunk->bytes, CHUNK_BYTES) == 0);
        }
    }
    ck_assert_uint_eq(level->chunks.items[0].free_bytes, 136);

    check_set_add(&run->diag->allowed, CHECK_CHUNK_NUMBERS);
    LevelEdit *edit = edit_begin(run, level_new(run, "new.NSF", level->game, level->character));
    for (size_t i = 0; i < level->entries.count; i++) {
        edit_put_entry(edit, &level->entries.items[i].entry, (Span){0});
    }
    for (size_t i = 0; i < level->pages.count; i++) {
        edit_put_page(edit, &level->pages.items[i], (Span){0});
    }
    const Level *copy = finish_and_verify(run, edit, false);
    ck_assert_mem_eq(copy->nsd.bytes.data, level->nsd.bytes.data, 4 * NSD_BUCKETS);
    for (size_t i = 0; i < level->nsd.record_count; i++) {
        ck_assert_uint_eq(nsd_record(&copy->nsd, i).eid, nsd_record(&level->nsd, i).eid);
    }
}
END_TEST

static void print_rows(Buffer *out, const char *lead, const PointRows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        buffer_printf(out, "%s @%u:", lead, rows->items[i].point);
        for (size_t k = 0; k < rows->items[i].values.count; k++) {
            buffer_printf(out, " %s", eid_name(rows->items[i].values.items[k]).text);
        }
        buffer_puts(out, "\n");
    }
}

static void print_zone(Buffer *out, Zone *zone) {
    EidName name = eid_name(zone->entry.eid);
    if (game_lists_chunks(zone->game)) {
        buffer_printf(out, "%s entries:", name.text);
        for (size_t i = 0; i < zone->eids.count; i++) {
            buffer_printf(out, " %s", eid_name(zone->eids.items[i]).text);
        }
        buffer_printf(out, "\n%s chunk-ids:", name.text);
        for (size_t i = 0; i < zone->chunk_ids.count; i++) {
            buffer_printf(out, " %u", (unsigned)zone->chunk_ids.items[i]);
        }
        buffer_puts(out, "\n");
    }
    for (size_t i = 0; i < zone->paths.count; i++) {
        CameraPath *path = &zone->paths.items[i];
        const char *lead = arena_printf(run->arena, "%s item %zu", name.text, path->item);
        print_rows(out, arena_printf(run->arena, "%s 0x208", lead), &path->acquired);
        print_rows(out, arena_printf(run->arena, "%s 0x209", lead), &path->released);
        path->is_edited = true;
    }
}

START_TEST(load_lists_read_and_write_as_crashedit_has_them) {
    const Level *level = sample_level(_i);
    Buffer text = {.arena = run->arena};
    for (size_t i = 0; i < level->entries.count; i++) {
        const Entry *entry = &level->entries.items[i].entry;
        if (entry->type == ENTRY_TYPE_ZONE) {
            Zone zone = zone_named(run->arena, level, entry->eid);
            print_zone(&text, &zone);
            ck_assert(bytes_equal(zone_write(run->arena, &zone).bytes, entry->bytes));
        }
    }
    Bytes expected = {0};
    ck_assert(file_read(run, sample_path(_i, "loadlists.txt"), 4096, (Span){0}, &expected));
    ck_assert_str_eq(buffer_text(&text), (const char *)expected.data);
}
END_TEST

START_TEST(a_new_archive_tells_its_game_without_zones) {
    Random random = {1};
    for (unsigned id = 0; id < 64; id += 7) {
        LevelEdit *edit = edit_begin(run, level_new(run, "a.NSF", (Game)_i, eid_character(id)));
        Page page = filler_page(run->arena, eid_of("OnlyT"), &random);
        edit_put_page(edit, &page, (Span){0});
        const Level *level = finish_and_verify(run, edit, false);
        ck_assert_int_eq(level->game, _i);
        ck_assert_int_eq(level->character, eid_character(id));
    }
}
END_TEST

/* As the game does it: the block lies at the end of the very memory that it expands into. */
static bool expands_in_place_to(Bytes block, const uint8_t *expected) {
    uint8_t *memory = arena_alloc(run->arena, CHUNK_BYTES, 1);
    const uint8_t *in = memcpy(memory + CHUNK_BYTES - block.size, block.data, block.size);
    size_t length = get_u32(in + 4);
    size_t skip = get_u32(in + 8);
    size_t out = 0;
    for (in += 12; out < length;) {
        unsigned first = *in++;
        if (first < 128) {
            for (; first > 0; first--) {
                memory[out++] = *in++;
            }
            continue;
        }
        unsigned word = 256 * (first - 128) + *in++;
        for (unsigned n = word % 8 == 7 ? 64 : word % 8 + 3; n > 0; n--, out++) {
            memory[out] = memory[out - word / 8];
        }
    }
    memmove(memory + out, in + skip, CHUNK_BYTES - out);
    return skip < 64 && memcmp(memory, expected, CHUNK_BYTES) == 0;
}

START_TEST(a_compressed_chunk_is_safe_to_expand_in_place) {
    Random random = {(uint64_t)_i + 1};
    uint8_t *chunk = arena_alloc(run->arena, CHUNK_BYTES, 1);
    /* Stretches of noise, of few values and of zeros, so that the saving rises and falls. */
    for (size_t at = 0, kind = (size_t)_i; at < CHUNK_BYTES; kind++) {
        static const uint8_t masks[] = {0xFF, 0x03, 0x00};
        for (unsigned n = random_between(&random, 3000, 12000); n > 0 && at < CHUNK_BYTES; n--) {
            chunk[at++] = (uint8_t)(random_word(&random) & masks[kind % 3]);
        }
    }
    Buffer block = {.arena = run->arena};
    ck_assert(prelude_compress(chunk, &block));
    ck_assert_uint_eq(block.size % SECTOR_BYTES, 0);
    ck_assert(expands_in_place_to(buffer_bytes(&block), chunk));
    uint8_t *copy = arena_alloc(run->arena, CHUNK_BYTES, 1);
    ck_assert_ptr_null(prelude_expand(buffer_bytes(&block), copy));
    ck_assert(memcmp(copy, chunk, CHUNK_BYTES) == 0);

    put_u32(block.data + 8, get_u32(block.data + 8) + SECTOR_BYTES);
    buffer_extend(&block, SECTOR_BYTES);
    ck_assert_ptr_nonnull(strstr(prelude_expand(buffer_bytes(&block), copy), "in place"));
}
END_TEST

START_TEST(a_prelude_ends_before_a_chunk_that_does_not_compress) {
    Random random = {5};
    uint8_t *noise = arena_alloc(run->arena, CHUNK_BYTES, 1);
    for (size_t i = 0; i < CHUNK_BYTES; i++) {
        noise[i] = (uint8_t)random_word(&random);
    }
    const uint8_t *zeros = arena_alloc(run->arena, CHUNK_BYTES, 1);
    const uint8_t *chunks[] = {zeros, zeros, noise, zeros};
    PreludeTable table;
    ck_assert_uint_eq(prelude_build(run->arena, chunks, 4, &table).size, 4 * SECTOR_BYTES);
    ck_assert_uint_eq(table.count, 2);
    ck_assert_uint_eq(table.blocks[1], 64 * 2 + 2);
}
END_TEST

static void assert_damage(const LevelFiles *files, size_t errors, const char *text) {
    Run *own = run_new(NULL);
    const Level *level = files_read(own, files);
    if (level) {
        level_verify(own, level);
    }
    ASSERT_SAYS(own, text);
    ck_assert_msg(reported(own, CHECK_ARCHIVE) == errors, "%.900s", messages_of(own));
    run_free(own);
}

static void reseal(uint8_t *chunk) {
    put_u32(chunk + CHUNK_SUM_AT, chunk_checksum(chunk));
}

enum { RECORDS_AT = 0x520, CRASH1_HEADER_AT = RECORDS_AT + 8 * 22 };

START_TEST(damage_to_the_index_is_named) {
    static const struct {
        size_t at;
        uint32_t word;
        size_t errors;
        const char *text;
    } cases[] = {
        {RECORDS_AT, 9, 1, "chunk id 9, not 5"},
        {RECORDS_AT + 4, 0x1407C4FD, 2, "the index has it, but no chunk does"},
        {RECORDS_AT + 12, 0x1407C4FB, 2, "two records"},
        {4 * 0xB4, 21, 2, "starts past its record"},
        {4 * 0xFF, 22, 1, "past the last record"},
        {0x400, 7, 1, "do not belong together"},
        {0x404, 5000, 1, "ends inside its index"},
        {0x41C, 65, 1, "more compressed chunks"},
        {CRASH1_HEADER_AT, 9999, 1, "not that of Crash 1, 2 or 3"},
        {CRASH1_HEADER_AT + 8, 0x1407C4FD, 1, "no such zone"},
        {CRASH1_HEADER_AT + 0x14 + 4 * 2, EID_NONE, 1, "map does not have it there"},
        {CRASH1_HEADER_AT + 0x14 + 4 * 7, 0x66DA004D, 1, "its header does not agree"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LevelFiles files = sample_files(SAMPLE_CRASH1);
        put_u32(files.nsd.data + cases[i].at, cases[i].word);
        assert_damage(&files, cases[i].errors, cases[i].text);
    }
}
END_TEST

START_TEST(damage_to_a_chunk_is_named) {
    enum { ZONE = 16 + 4 * 5, LISTS = ZONE + 0x234 };
    const Level *sound = sample_level(SAMPLE_CRASH1);
    const Entry *zone = &level_find_entry(sound, eid_of("a0_9Z"))->entry;
    size_t table = 20 + 4 * zone->item_count;
    const struct {
        size_t at;
        uint32_t word;
        const char *text;
    } cases[] = {
        {0, 0x1236, "magic number"},
        {0, 0x91234, "no chunk type 9"},
        {4, 7, "has id 7"},
        {8, 1 << 20, "more than can fit"},
        {20, 70000, "its table puts"},
        {ZONE + 12, 5000, "a0_9Z at 0x24 is unreadable"},
        {table + LISTS, 9, "counts 9 names"},
        {table + LISTS + 8, 0x6F0804ED, "not in the level"},
        {table + LISTS + 40, 13, "chunk id 13, which no chunk has"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LevelFiles files = sample_files(SAMPLE_CRASH1);
        uint8_t *chunk = files.nsf.data + 2 * CHUNK_BYTES;
        put_u32(chunk + cases[i].at, cases[i].word);
        reseal(chunk);
        assert_damage(&files, 1, cases[i].text);
        assert_damage(&files, 1, "chunk 2");
    }
}
END_TEST

START_TEST(every_stale_checksum_is_found) {
    LevelFiles files = sample_files(SAMPLE_CRASH2);
    for (size_t i = 0; i < 6; i++) {
        files.nsf.data[(i + 1) * CHUNK_BYTES - 1] ^= 1;
        assert_damage(&files, i + 1, "the checksum is");
    }
}
END_TEST

START_TEST(entries_out_of_order_are_found) {
    LevelFiles files = sample_files(SAMPLE_CRASH3);
    uint8_t *chunk = files.nsf.data + 4 * CHUNK_BYTES;
    EntryList entries = {0};
    chunk_read_entries(run->arena, chunk, &entries);
    const Entry swapped[] = {entries.items[0], entries.items[2], entries.items[1]};
    memcpy(chunk, chunk_build(run->arena, CHUNK_NORMAL, 4, swapped, 3), CHUNK_BYTES);
    assert_damage(&files, 1, "out of order");
}
END_TEST

START_TEST(an_unbalanced_camera_path_is_found) {
    for (int releases = 0; releases < 2; releases++) {
        LevelFiles files = sample_files(SAMPLE_CRASH2);
        Zone zone = zone_named(run->arena, files_read(run, &files), eid_of("a0_uZ"));
        CameraPath *path = &zone.paths.items[0];
        (releases ? &path->released : &path->acquired)->items[0].values.items[0] = eid_of("ht5gA");
        path->is_edited = true;
        Bytes bytes = zone_write(run->arena, &zone).bytes;
        memcpy(files.nsf.data + (zone.entry.bytes.data - files.nsf.data), bytes.data, bytes.size);
        reseal(files.nsf.data + 2 * CHUNK_BYTES);
        assert_damage(&files, 2,
                      releases ? "l0q7A is never released" : "l0q7A is released without");
    }
}
END_TEST

START_TEST(a_stale_prelude_is_found_and_never_kept) {
    LevelFiles files = sample_files(SAMPLE_COMPRESSED);
    uint8_t *chunk = files.nsf.data + files.nsf.size - 5 * CHUNK_BYTES;
    chunk[100] ^= 1;
    reseal(chunk);
    assert_damage(&files, 1, "old content");
    const Level *level = finish_and_verify(run, edit_begin(run, files_read(run, &files)), false);
    ck_assert_uint_eq(level->nsf.size, 6 * CHUNK_BYTES);
}
END_TEST

START_TEST(another_levels_index_gets_one_message) {
    LevelFiles files = sample_files(_i);
    files.nsd = sample_files((_i + 2) % SAMPLE_COUNT).nsd;
    assert_damage(&files, 1, "another level's NSD");
}
END_TEST

START_TEST(a_prototype_is_told_apart) {
    LevelFiles files = sample_files(SAMPLE_CRASH1);
    memmove(files.nsd.data + 0x408, files.nsd.data + RECORDS_AT, 8 * 22);
    assert_damage(&files, 1, "prototype");
    files.nsd.size = 0x408 + 8 * 22;
    assert_damage(&files, 1, "prototype");
}
END_TEST

/* Replaces the sample's last chunk with `count` copies of one, and leaves the index alone. */
static void pad_with(LevelFiles *files, const uint8_t *chunk, size_t count) {
    files->nsf.size -= CHUNK_BYTES;
    for (size_t i = 0; i < count; i++) {
        buffer_append(&files->nsf, chunk, CHUNK_BYTES);
    }
    put_u32(files->nsd.data + 0x400, (uint32_t)(files->nsf.size / CHUNK_BYTES));
}

START_TEST(too_many_entries_are_refused) {
    enum { PER_CHUNK = 2500 };
    Entry *entries = ARENA_NEW(run->arena, Entry, PER_CHUNK);
    for (size_t i = 0; i < PER_CHUNK; i++) {
        entries[i] = entry_build(run->arena, eid_of("TinyD"), 15, NULL, 0);
    }
    LevelFiles files = sample_files(SAMPLE_CRASH2);
    pad_with(&files, chunk_build(run->arena, CHUNK_NORMAL, 0, entries, PER_CHUNK),
             LIMIT_LEVEL_ENTRIES / PER_CHUNK);
    ck_assert_ptr_null(files_read(run, &files));
    ck_assert_uint_eq(reported(run, CHECK_LIMIT), 1);
}
END_TEST

START_TEST(too_long_load_lists_are_refused) {
    enum { ROWS = 15000 };
    const Level *level = sample_level(SAMPLE_CRASH2);
    Zone zone = zone_named(run->arena, level, eid_of("a0_uZ"));
    for (size_t i = 0; i < ROWS; i++) {
        *ARRAY_PUSH(run->arena, &zone.paths.items[0].acquired) = (PointRow){0};
    }
    zone.paths.items[0].is_edited = true;
    LevelEdit *edit = edit_begin(run, level);
    for (int i = 0; i <= LIMIT_LOAD_LIST_ITEMS / ROWS; i++) {
        zone.entry.eid = eid_of(arena_printf(run->arena, "zz%02dZ", i));
        Entry entry = zone_write(run->arena, &zone);
        edit_put_entry(edit, &entry, (Span){0});
    }
    ck_assert(!edit_finish(edit, false));
    ck_assert_uint_eq(reported(run, CHECK_LIMIT), 1);
}
END_TEST

/* Whatever a damaged level lets through must give a result that can be read again. */
START_TEST(random_damage_is_survived) {
    Random random = {(uint64_t)_i + 77};
    LevelFiles files = sample_files(_i);
    const Level *sound = files_read(run, &files);
    size_t refused = 0;
    for (int round = 0; round < 150; round++) {
        Bytes zone =
            level_find_entry(sound, nsd_spawn_zone(&sound->nsd, sound->game, 0))->entry.bytes;
        uint8_t *places[] = {files.nsd.data + random_between(&random, 0x400, 0x600),
                             files.nsf.data + random_between(&random, 0, 120),
                             files.nsf.data + (zone.data - files.nsf.data) +
                                 random_between(&random, 0, (unsigned)zone.size)};
        uint8_t *byte = places[round % 3];
        uint8_t old = *byte;
        *byte = (uint8_t)random_word(&random);
        Run *own = run_new(NULL);
        const Level *level = files_read(own, &files);
        LevelEdit *edit = level ? edit_begin(own, level) : NULL;
        if (edit) {
            edit_load(edit, eid_of("Prg1C"), NULL, 0, (Span){0});
            if (edit_finish(edit, false)) {
                LevelFiles result = edited_files(own->arena, edit);
                ck_assert_ptr_nonnull(files_read(own, &result));
            }
        }
        refused += own->diag->error_count > 0;
        if (level) {
            level_verify(own, level);
        }
        run_free(own);
        *byte = old;
    }
    ck_assert_uint_gt(refused, 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, checksums_have_the_known_values);
    tcase_add_loop_test(tests, chunks_and_index_are_written_as_crashedit_writes_them, 0,
                        SAMPLE_COUNT);
    tcase_add_loop_test(tests, load_lists_read_and_write_as_crashedit_has_them, 0, SAMPLE_COUNT);
    tcase_add_loop_test(tests, a_new_archive_tells_its_game_without_zones, GAME_CRASH1,
                        GAME_CRASH3 + 1);
    tcase_add_loop_test(tests, a_compressed_chunk_is_safe_to_expand_in_place, 0, 12);
    tcase_add_test(tests, a_prelude_ends_before_a_chunk_that_does_not_compress);
    tcase_add_test(tests, damage_to_the_index_is_named);
    tcase_add_test(tests, damage_to_a_chunk_is_named);
    tcase_add_test(tests, every_stale_checksum_is_found);
    tcase_add_test(tests, entries_out_of_order_are_found);
    tcase_add_test(tests, an_unbalanced_camera_path_is_found);
    tcase_add_test(tests, a_stale_prelude_is_found_and_never_kept);
    tcase_add_loop_test(tests, another_levels_index_gets_one_message, 0, SAMPLE_COUNT);
    tcase_add_test(tests, a_prototype_is_told_apart);
    tcase_add_test(tests, too_many_entries_are_refused);
    tcase_add_test(tests, too_long_load_lists_are_refused);
    tcase_add_loop_test(tests, random_damage_is_survived, 0, SAMPLE_COUNT);
}
