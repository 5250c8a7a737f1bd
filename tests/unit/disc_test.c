/* The disc formats, each against the format's own check values or mkpsxiso's sectors. */
#include "disc/boot.h"
#include "disc/cue.h"
#include "disc/layout.h"
#include "io/disc.h"
#include "support/master.h"
#include "support/support.h"

#define ASSERT_BYTES(at, text) ck_assert_mem_eq(at, text, sizeof(text) - 1)

static const EdcTables *filled_tables(void) {
    EdcTables *tables = ARENA_NEW(run->arena, EdcTables, 1);
    edc_tables_fill(tables);
    return tables;
}

START_TEST(the_codes_have_their_check_values) {
    uint8_t raw[RAW_SECTOR_BYTES];
    ck_assert_uint_eq(edc_of(filled_tables(), (Bytes){(const uint8_t *)"123456789", 9}),
                      0x6EC2EDC4);
    sector_start(raw, false);
    sector_set_address(raw, 16);
    for (size_t i = 0; i < SECTOR_DATA_BYTES; i++) {
        raw[SECTOR_DATA_AT + i] = (uint8_t)i;
    }
    sector_seal(filled_tables(), raw);
    ASSERT_BYTES(raw + 11, "\0\0\x02\x16\x02\0\0\x08\0\0\0\x08\0");
    ASSERT_BYTES(raw + 2072, "\xE9\x0C\xD0\x59\x59\xFF\x7F\xD9");
    ASSERT_BYTES(raw + 2248, "\x13\xFD\x68\xAA");
    sector_set_address(raw, LIMIT_DISC_SECTORS - 1);
    ASSERT_BYTES(raw + 12, "\x99\x59\x74");
}
END_TEST

/* The test disc's descriptor, the only sector of a file, one within a level, and its last. */
START_TEST(sectors_are_made_as_mkpsxiso_makes_them) {
    static const uint32_t numbers[] = {16, 23, 100, 974};
    Bytes sectors;
    ck_assert(
        file_read(run, source_path("tests/data/discs/sectors.bin"), 1 << 20, (Span){0}, &sectors));
    const uint8_t *theirs = sectors.data + (size_t)_i * RAW_SECTOR_BYTES;
    uint8_t raw[RAW_SECTOR_BYTES];
    sector_start(raw, _i == 1);
    if (_i == 0 || _i == 3) {
        memcpy(raw + SECTOR_SUBHEADER_AT, theirs + SECTOR_SUBHEADER_AT, 8);
    }
    sector_set_address(raw, numbers[_i]);
    memcpy(raw + SECTOR_DATA_AT, theirs + SECTOR_DATA_AT, SECTOR_DATA_BYTES);
    sector_seal(filled_tables(), raw);
    ck_assert_mem_eq(raw, theirs, RAW_SECTOR_BYTES);
    ck_assert(sector_is_blank(raw) == (_i == 3));
}
END_TEST

START_TEST(the_boot_file_gives_the_region) {
    ck_assert_str_eq(boot_region(run->arena, "BOOT = cdrom:\\SCUS_942.44;1\r\nTCB = 4"), "ntsc-u");
    ck_assert_str_eq(boot_region(run->arena, "TCB=4\nboot=cdrom:sces_003.44;1 arg"), "pal");
    ck_assert_str_eq(boot_region(run->arena, "BOOT\t=\tcdrom:\\A\\SCPS_100.31;1"), "ntsc-j");
    ck_assert_ptr_null(boot_region(run->arena, "BOOT = cdrom:\\PSX.EXE;1 SCES"));
    ck_assert_ptr_null(boot_region(run->arena, "\r\n"));
}
END_TEST

static bool parses_with_tracks(unsigned count) {
    Buffer text = {.arena = run->arena};
    for (unsigned i = 1; i <= count; i++) {
        buffer_printf(&text, "FILE a BINARY\nTRACK %u MODE2/2352\nINDEX 1 0:0:0\n", i);
    }
    CueSheet sheet;
    CueFault fault;
    return cue_parse(run->arena, buffer_text(&text), &sheet, &fault);
}

START_TEST(a_sheet_has_at_most_99_tracks) {
    ck_assert(parses_with_tracks(LIMIT_CUE_TRACKS));
    ck_assert(!parses_with_tracks(LIMIT_CUE_TRACKS + 1));
}
END_TEST

static void add_pair(ChangedPairs *pairs, uint32_t first, uint32_t old_count, uint32_t new_count) {
    DiscFile *files = ARENA_NEW(run->arena, DiscFile, 2);
    files[0] = (DiscFile){.path = "", .first = first, .size = 1};
    files[1] =
        (DiscFile){.path = "", .first = first + 1, .size = (old_count - 1) * SECTOR_DATA_BYTES};
    *ARRAY_PUSH(run->arena, pairs) =
        (ChangedPair){.files = {{&files[0], .size = SECTOR_DATA_BYTES},
                                {&files[1], .size = (new_count - 1) * SECTOR_DATA_BYTES}}};
}

static void assert_placed(const ChangedPairs *pairs, size_t number, uint32_t first) {
    ck_assert_uint_eq(pairs->items[number].files[0].first, first);
    ck_assert_uint_eq(pairs->items[number].files[1].first, first + 1);
}

START_TEST(freed_neighbours_make_one_gap) {
    ChangedPairs pairs = {0};
    add_pair(&pairs, 140, 10, 12);
    add_pair(&pairs, 100, 20, 25);
    add_pair(&pairs, 120, 20, 30);
    add_pair(&pairs, 150, 30, 20);
    ck_assert_uint_eq(layout_place(run->arena, &pairs, 500), 30);
    assert_placed(&pairs, 1, 100);
    assert_placed(&pairs, 2, 500);
    assert_placed(&pairs, 0, 125);
    assert_placed(&pairs, 3, 150);
}
END_TEST

START_TEST(the_last_level_grows_where_it_is) {
    ChangedPairs pairs = {0};
    add_pair(&pairs, 100, 20, 25);
    ck_assert_uint_eq(layout_place(run->arena, &pairs, 120), 5);
    assert_placed(&pairs, 0, 100);
}
END_TEST

/* Makes each sector from the root's on a folder that holds the next, `depth` in all. */
static const char *image_of_folders(uint32_t depth, uint32_t root_sectors) {
    enum { FIRST_FILE_AT = 96, ROOT_SIZE_AT = 166 };
    size_t size = (size_t)(LIMIT_DISC_FOLDER_SECTORS + 1) * SECTOR_DATA_BYTES;
    MasterFile file = {"A", {arena_alloc(run->arena, size, 1), size}};
    Bytes image = master_disc(run->arena, &file, 1);
    uint8_t *bytes = arena_copy(run->arena, image.data, image.size);
    uint8_t *root = bytes + (size_t)MASTER_ROOT_SECTOR * RAW_SECTOR_BYTES + SECTOR_DATA_AT;
    for (uint32_t i = 0; i < depth; i++) {
        uint8_t *data = memmove(root + (size_t)i * RAW_SECTOR_BYTES, root, SECTOR_DATA_BYTES);
        record_set_place(data, &(DiscFile){.record_offset = FIRST_FILE_AT},
                         MASTER_ROOT_SECTOR + i + 1, SECTOR_DATA_BYTES);
        data[FIRST_FILE_AT + 25] = 2;
    }
    put_u32(bytes + (size_t)DESCRIPTOR_SECTOR * RAW_SECTOR_BYTES + SECTOR_DATA_AT + ROOT_SIZE_AT,
            root_sectors * SECTOR_DATA_BYTES);
    return scratch_file(
        arena_printf(run->arena, "%u-%u.bin", (unsigned)depth, (unsigned)root_sectors),
        (Bytes){bytes, image.size});
}

static bool opens(const char *path) {
    Disc *disc = disc_open(run, path);
    disc_close(disc);
    return disc != NULL;
}

START_TEST(folders_have_limits) {
    ck_assert(opens(image_of_folders(LIMIT_DISC_FOLDER_DEPTH, 1)));
    ck_assert(opens(image_of_folders(0, LIMIT_DISC_FOLDER_SECTORS)));
    ck_assert(!opens(image_of_folders(LIMIT_DISC_FOLDER_DEPTH + 1, 1)));
    ck_assert(!opens(image_of_folders(0, LIMIT_DISC_FOLDER_SECTORS + 1)));
    ck_assert(strstr(messages_of(run), "more than 16 deep"));
    ck_assert(strstr(messages_of(run), "more than 1024 sectors"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_codes_have_their_check_values);
    tcase_add_loop_test(tests, sectors_are_made_as_mkpsxiso_makes_them, 0, 4);
    tcase_add_test(tests, the_boot_file_gives_the_region);
    tcase_add_test(tests, a_sheet_has_at_most_99_tracks);
    tcase_add_test(tests, freed_neighbours_make_one_gap);
    tcase_add_test(tests, the_last_level_grows_where_it_is);
    tcase_add_test(tests, folders_have_limits);
}
