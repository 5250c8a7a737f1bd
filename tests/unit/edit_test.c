#include "archive/gool.h"
#include "support/levels.h"

#include <stdlib.h>

enum { TYPE_IMAGE = 15, TYPE_SOUND = 12, TYPE_WAVEBANK = 14, NEARLY_FULL = 65400 };

static const Span nowhere = {0};

static void put_filler(LevelEdit *edit, const char *name, uint32_t type, size_t size) {
    Entry entry = filler_entry(run->arena, eid_of(name), type, size, &(Random){size + 1});
    edit_put_entry(edit, &entry, nowhere);
}

static void put_page(LevelEdit *edit, const char *name) {
    Page page = filler_page(run->arena, eid_of(name), &(Random){eid_of(name)});
    edit_put_page(edit, &page, nowhere);
}

static void put_program(LevelEdit *edit, const char *name, uint32_t id) {
    Entry entry = gool_build(run->arena, eid_of(name), id, 3, (Bytes){0});
    edit_put_entry(edit, &entry, nowhere);
}

static void load(LevelEdit *edit, const char *name, const char *zone) {
    Eid eid = zone ? eid_of(zone) : 0;
    edit_load(edit, eid_of(name), &eid, zone != NULL, nowhere);
}

static int chunk_of(const Level *level, const char *name) {
    return level_find(level, eid_of(name))->chunk;
}

static const char *chunk_ids(const Level *level, const char *name) {
    Zone zone = zone_named(run->arena, level, eid_of(name));
    Buffer text = {.arena = run->arena};
    for (size_t i = 0; i < zone.chunk_ids.count; i++) {
        buffer_printf(&text, "%s%u", i ? " " : "", (unsigned)zone.chunk_ids.items[i]);
    }
    return buffer_text(&text);
}

static const char *zone_name(const Level *level, int number) {
    return arena_printf(run->arena, "a%d_%cZ", number, level->character);
}

static void assert_refused(LevelEdit *edit, CheckId check, const char *text) {
    ck_assert(!edit_finish(edit, false));
    ck_assert_msg(reported(run, check) == 1, "%.900s", messages_of(run));
    ASSERT_SAYS(run, text);
}

START_TEST(an_entry_stays_while_it_fits_and_moves_when_it_does_not) {
    for (size_t growth = 136; growth <= 140; growth += 4) {
        LevelEdit *edit = edit_begin(run, sample_level(SAMPLE_CRASH1));
        put_filler(edit, "F7igD", TYPE_IMAGE, 18800 - 24 + growth);
        const Level *level = finish_and_verify(run, edit, false);
        ck_assert_int_eq(chunk_of(level, "F7igD"), growth == 136 ? 0 : 2);
        ck_assert_str_eq(chunk_ids(level, "a0_9Z"), "1 5");
        ck_assert_str_eq(chunk_ids(level, "a2_9Z"), growth == 136 ? "1 9" : "1 9 5");
    }
}
END_TEST

START_TEST(the_chunk_that_adds_least_is_chosen) {
    const Level *old = sample_level(_i);
    for (int zone = 0; zone <= 2; zone += 2) {
        LevelEdit *edit = edit_begin(run, old);
        put_filler(edit, "NewsD", TYPE_IMAGE, 4000);
        load(edit, "NewsD", zone_name(old, zone));
        /* Each of these zones lies in a chunk that the other does not load. */
        ck_assert_int_eq(chunk_of(finish_and_verify(run, edit, false), "NewsD"), zone ? 4 : 2);
    }
    ck_assert_uint_eq(run->diag->warning_count, 0);
}
END_TEST

START_TEST(a_zone_that_outgrows_its_chunk_moves) {
    LevelEdit *edit = edit_begin(run, sample_level(_i));
    for (int i = 0; i < 9; i++) {
        const char *name = arena_printf(run->arena, "New%dD", i);
        put_filler(edit, name, TYPE_IMAGE, 1000);
        load(edit, name, NULL);
    }
    const Level *level = finish_and_verify(run, edit, false);
    ck_assert_int_ne(chunk_of(level, zone_name(level, 1)), 0);
    ck_assert_uint_eq(edit_summary(edit).moved, 1);
}
END_TEST

START_TEST(a_ninth_page_is_refused) {
    const Level *level = sample_level(_i);
    LevelEdit *edit = edit_begin(run, level);
    for (int i = 0; i < 6; i++) {
        const char *name = arena_printf(run->arena, "New%dT", i);
        put_page(edit, name);
        load(edit, name, NULL);
    }
    edit = edit_begin(run, finish_and_verify(run, edit, false));
    put_page(edit, "LastT");
    load(edit, "LastT", NULL);
    assert_refused(edit, CHECK_LOAD_LIST,
                   arena_printf(run->arena, "%s needs 9", zone_name(level, 1)));
    ASSERT_SAYS(run, " New5T");
}
END_TEST

static const Level *load_full_chunks(const Level *level, int first, int end) {
    LevelEdit *edit = edit_begin(run, level);
    for (int i = first; i < end; i++) {
        const char *name = arena_printf(run->arena, "Bg%02dD", i);
        put_filler(edit, name, TYPE_IMAGE, NEARLY_FULL);
        load(edit, name, zone_name(level, 0));
    }
    return finish_and_verify(run, edit, false);
}

START_TEST(passing_the_chunk_budget_draws_a_warning) {
    const Level *level = sample_level(_i);
    int room = (level->game == GAME_CRASH1 ? 22 : 21) - 2;
    level = load_full_chunks(level, 0, room);
    ck_assert_uint_eq(reported(run, CHECK_CHUNK_BUDGET), 0);
    load_full_chunks(level, room, room + 1);
    /* One from the edit, and one from verifying its result. */
    ck_assert_uint_eq(reported(run, CHECK_CHUNK_BUDGET), 2);
}
END_TEST

START_TEST(a_33rd_chunk_is_refused) {
    LevelEdit *edit = edit_begin(run, load_full_chunks(sample_level(SAMPLE_CRASH1), 0, 30));
    put_filler(edit, "LastD", TYPE_IMAGE, NEARLY_FULL);
    load(edit, "LastD", NULL);
    assert_refused(edit, CHECK_LOAD_LIST, "zone a0_9Z needs 33 chunks");
}
END_TEST

START_TEST(the_last_chunk_takes_the_place_of_an_emptied_one) {
    LevelEdit *edit = edit_begin(run, load_full_chunks(sample_level(SAMPLE_CRASH1), 0, 1));
    put_filler(edit, "LastD", TYPE_IMAGE, NEARLY_FULL);
    load(edit, "LastD", "a2_9Z");
    const Level *level = finish_and_verify(run, edit, false);
    ck_assert_str_eq(chunk_ids(level, "a0_9Z"), "1 5 13");
    ck_assert_str_eq(chunk_ids(level, "a2_9Z"), "1 9 15");
    edit = edit_begin(run, level);
    edit_remove(edit, eid_of("Bg00D"), nowhere);
    level = finish_and_verify(run, edit, false);
    ck_assert_uint_eq(level->chunks.count, 7);
    ck_assert_int_eq(chunk_of(level, "LastD"), 6);
    ck_assert_str_eq(chunk_ids(level, "a0_9Z"), "1 5");
    ck_assert_str_eq(chunk_ids(level, "a2_9Z"), "1 9 13");
}
END_TEST

START_TEST(removing_what_was_added_restores_every_byte) {
    const Level *old = sample_level(_i);
    LevelEdit *edit = edit_begin(run, old);
    put_page(edit, "CoinT");
    put_program(edit, "CoinC", 40);
    load(edit, "CoinT", NULL);
    load(edit, "CoinC", NULL);
    const Level *level = finish_and_verify(run, edit, false);
    ck_assert_uint_eq(nsd_program(&level->nsd, level->game, 40), eid_of("CoinC"));
    edit = edit_begin(run, level);
    edit_remove(edit, eid_of("CoinT"), nowhere);
    edit_remove(edit, eid_of("CoinC"), nowhere);
    level = finish_and_verify(run, edit, false);
    ck_assert(bytes_equal(level->nsd.header, old->nsd.header));
    Bytes plain = {old->chunks.items[0].bytes, 6 * CHUNK_BYTES};
    ck_assert(bytes_equal(level->nsf, plain));
}
END_TEST

START_TEST(what_is_in_use_cannot_be_removed) {
    static const char *const cases[][2] = {{"Tx1uT", "Prg1C refers to it"},
                                           {"Prg0C", "has an object of program 2"},
                                           {"a0_uZ", "the level starts in it"}};
    LevelEdit *edit = edit_begin(run, sample_level(SAMPLE_CRASH2));
    edit_remove(edit, eid_of(cases[_i][0]), nowhere);
    ck_assert(!edit_finish(edit, false));
    ck_assert_uint_ge(reported(run, CHECK_IN_USE), 1);
    ASSERT_SAYS(run, cases[_i][1]);
}
END_TEST

START_TEST(two_programs_can_trade_ids_but_not_share_one) {
    LevelEdit *edit = edit_begin(run, sample_level(SAMPLE_CRASH1));
    put_program(edit, "LeftC", 40);
    put_program(edit, "RiteC", 41);
    edit = edit_begin(run, finish_and_verify(run, edit, false));
    put_program(edit, "LeftC", 41);
    put_program(edit, "RiteC", 40);
    edit = edit_begin(run, finish_and_verify(run, edit, false));
    put_program(edit, "CoinC", _i ? 64 : 40);
    assert_refused(edit, CHECK_PROGRAM_ID, _i ? "ids 0 to 63" : "RiteC holds that id");
}
END_TEST

START_TEST(sounds_go_aligned_into_chunks_of_their_kind) {
    LevelEdit *edit = edit_begin(run, sample_level(SAMPLE_CRASH2));
    put_filler(edit, "BeepA", TYPE_SOUND, 36);
    put_filler(edit, "LongA", TYPE_SOUND, 65488);
    put_filler(edit, "Wav0N", TYPE_WAVEBANK, 100);
    put_filler(edit, "Wav1N", TYPE_WAVEBANK, 100);
    const Level *level = finish_and_verify(run, edit, false);
    ck_assert_int_eq(chunk_of(level, "BeepA"), 3);
    ck_assert_uint_eq(level->chunks.count, 9);
    ck_assert_uint_eq(level->chunks.items[chunk_of(level, "Wav1N")].type, CHUNK_WAVEBANK);
    Bytes samples = entry_item(&level_find_entry(level, eid_of("BeepA"))->entry, 0);
    ck_assert_int_eq((samples.data - level->nsf.data) % 16, 0);
    ck_assert_uint_eq(reported(run, CHECK_NOT_LOADED), 4);
}
END_TEST

START_TEST(the_largest_entry_fits_and_no_larger) {
    LevelEdit *edit = edit_begin(run, sample_level(SAMPLE_CRASH3));
    put_filler(edit, "FullD", TYPE_IMAGE, ENTRY_LARGEST - 24);
    edit = edit_begin(run, finish_and_verify(run, edit, false));
    put_filler(edit, "FullD", TYPE_IMAGE, ENTRY_LARGEST - 20);
    assert_refused(edit, CHECK_ENTRY_SIZE, "65516 bytes");
}
END_TEST

START_TEST(names_that_would_mislead_the_game_are_refused) {
    static const char *const names[] = {"NONE!", "SignN", "BombB", "Tx09T"};
    LevelEdit *edit = edit_begin(run, sample_level(SAMPLE_CRASH1));
    put_program(edit, names[_i], 40);
    assert_refused(edit, CHECK_ENTRY_NAME, names[_i]);
}
END_TEST

START_TEST(a_prelude_is_kept_dropped_or_rebuilt) {
    const Level *old = sample_level(SAMPLE_COMPRESSED);
    LevelEdit *edit = edit_begin(run, old);
    put_page(edit, "Tx19T");
    put_program(edit, "CoinC", 40);
    ck_assert(bytes_equal(finish_and_verify(run, edit, false)->prelude, old->prelude));
    for (int rebuild = 0; rebuild < 2; rebuild++) {
        edit = edit_begin(run, old);
        put_page(edit, "Tx09T");
        const Level *level = finish_and_verify(run, edit, rebuild);
        ck_assert_uint_eq(level->prelude_count, rebuild ? 4 : 0);
        PreludeTable table = nsd_prelude(&level->nsd);
        ck_assert(rebuild || memcmp(&table, &(PreludeTable){0}, sizeof table) == 0);
    }
}
END_TEST

static int compare_records(const void *a, const void *b) {
    return get_u32((const uint8_t *)a + 4) < get_u32((const uint8_t *)b + 4) ? -1 : 1;
}

static int compare_entries(const void *a, const void *b) {
    return ((const Entry *)a)->eid < ((const Entry *)b)->eid ? -1 : 1;
}

/* C2export sorts by name alone and starts every bucket at 0. */
START_TEST(an_index_in_another_order_is_kept_in_that_order) {
    LevelFiles files = sample_files(SAMPLE_CRASH2);
    memset(files.nsd.data, 0, 4 * NSD_BUCKETS);
    qsort(files.nsd.data + 0x520, 21, 8, compare_records);
    static const size_t numbers[] = {0, 2, 3, 4};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint8_t *chunk = files.nsf.data + numbers[i] * CHUNK_BYTES;
        EntryList entries = {0};
        chunk_read_entries(run->arena, chunk, &entries);
        qsort(entries.items, entries.count, sizeof(Entry), compare_entries);
        memcpy(chunk,
               chunk_build(run->arena, get_u16(chunk + CHUNK_TYPE_AT), numbers[i], entries.items,
                           entries.count),
               CHUNK_BYTES);
    }
    LevelEdit *edit = edit_begin(run, files_read(run, &files));
    put_filler(edit, "BeepA", TYPE_SOUND, 36);
    const Level *level = finish_and_verify(run, edit, false);
    ck_assert(memcmp(level->nsf.data, files.nsf.data, 3 * CHUNK_BYTES) == 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_entry_stays_while_it_fits_and_moves_when_it_does_not);
    tcase_add_loop_test(tests, the_chunk_that_adds_least_is_chosen, 0, SAMPLE_COUNT);
    tcase_add_loop_test(tests, a_zone_that_outgrows_its_chunk_moves, SAMPLE_CRASH2, SAMPLE_COUNT);
    tcase_add_loop_test(tests, a_ninth_page_is_refused, 0, SAMPLE_COUNT);
    tcase_add_loop_test(tests, passing_the_chunk_budget_draws_a_warning, 0, SAMPLE_COUNT);
    tcase_add_test(tests, a_33rd_chunk_is_refused);
    tcase_add_test(tests, the_last_chunk_takes_the_place_of_an_emptied_one);
    tcase_add_loop_test(tests, removing_what_was_added_restores_every_byte, 0, SAMPLE_COUNT);
    tcase_add_loop_test(tests, what_is_in_use_cannot_be_removed, 0, 3);
    tcase_add_loop_test(tests, two_programs_can_trade_ids_but_not_share_one, 0, 2);
    tcase_add_test(tests, sounds_go_aligned_into_chunks_of_their_kind);
    tcase_add_test(tests, the_largest_entry_fits_and_no_larger);
    tcase_add_loop_test(tests, names_that_would_mislead_the_game_are_refused, 0, 4);
    tcase_add_test(tests, a_prelude_is_kept_dropped_or_rebuilt);
    tcase_add_test(tests, an_index_in_another_order_is_kept_in_that_order);
}
