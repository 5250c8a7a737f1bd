/* Random edits to random discs: the copy has the new files, and all else as it was. */
#include "base/map.h"
#include "io/disc_copy.h"
#include "recipe/build.h"
#include "support/master.h"
#include "support/patches.h"
#include "support/support.h"

enum { FILE_COUNT = 12, SEEDS = 40 };

typedef struct {
    Random random;
    MasterFile files[FILE_COUNT];
    Bytes contents[FILE_COUNT];
    Bytes source, image;
    Disc *old, *new;
    DiscSummary summary;
} Trial;

static Bytes noise(Random *random, size_t size) {
    uint8_t *bytes = arena_alloc(run->arena, size, 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_word(random);
    }
    return (Bytes){bytes, size};
}

/* Puts new bytes in place of a stretch, by whole sectors as a chunk does or by odd amounts. */
static Bytes edited(Random *random, Bytes old) {
    size_t step = random_word(random) % 2 ? SECTOR_DATA_BYTES : 1;
    size_t at = random_between(random, 0, (unsigned)old.size - 1) / step * step;
    size_t cut = random_between(random, 0, (unsigned)(old.size - 1 - at)) / step * step;
    size_t size = random_between(random, 0, 9000) / step * step;
    Bytes fresh = noise(random, random_word(random) % 3 ? size : cut);
    Buffer out = {.arena = run->arena};
    buffer_append(&out, old.data, at);
    buffer_append(&out, fresh.data, fresh.size);
    buffer_append(&out, old.data + at + cut, old.size - at - cut);
    return buffer_bytes(&out);
}

static Bytes read_whole(const char *path) {
    Bytes bytes = {0};
    ck_assert(file_read(run, path, 1 << 24, (Span){0}, &bytes));
    return bytes;
}

static FileChange change_of(Trial *trial, size_t number) {
    const MasterFile *file = &trial->files[number];
    trial->contents[number] = edited(&trial->random, file->content);
    return (FileChange){volume_find(&trial->old->volume, file->path), file->content,
                        &trial->contents[number], 1};
}

/* The first and third files start in the same sector, as they would if the disc stored them once.
 */
static Bytes overlapping(Bytes image) {
    enum { FIRST_RECORD_AT = 96, RECORD_BYTES = 52 };
    uint8_t *bytes = arena_copy(run->arena, image.data, image.size);
    uint8_t *raw = bytes + (size_t)(MASTER_ROOT_SECTOR + 1) * RAW_SECTOR_BYTES;
    uint8_t *record = raw + SECTOR_DATA_AT + FIRST_RECORD_AT;
    memcpy(record + (size_t)2 * RECORD_BYTES + 2, record + 2, 16);
    return (Bytes){bytes, image.size};
}

static void make_copy(Trial *trial, bool shares_sectors) {
    for (size_t i = 0; i < FILE_COUNT; i++) {
        trial->contents[i] = noise(&trial->random, random_between(&trial->random, 1, 20000));
        trial->files[i] =
            (MasterFile){arena_printf(run->arena, "S%zu/F%zu", i / 6, i % 6), trial->contents[i]};
    }
    trial->source = master_disc(run->arena, trial->files, FILE_COUNT);
    if (shares_sectors) {
        trial->source = overlapping(trial->source);
        trial->files[2].content = trial->contents[2] = trial->contents[0];
    }
    trial->old = disc_open(run, scratch_file("a.bin", trial->source));
    ck_assert_msg(trial->old, "%s", messages_of(run));
    DiscCopy *copy = disc_copy_begin(
        run, trial->old, (DiscTargets){scratch_path("b.cue"), .patch = scratch_path("b.xdelta")});
    for (size_t i = 0; i < FILE_COUNT; i += 2) {
        if (random_word(&trial->random) % 3) {
            FileChange index = change_of(trial, i);
            ChangedPair pair = disc_copy_encode(run->arena, copy, index, change_of(trial, i + 1));
            ck_assert(disc_copy_add(copy, &pair));
        }
    }
    ck_assert(disc_copy_finish(copy, &trial->summary) && outputs_commit(&(Outputs){run}));
    trial->new = disc_open(run, scratch_path("b.cue"));
    ck_assert_msg(trial->new, "%s", messages_of(run));
    trial->image = read_whole(scratch_path("b.bin"));
}

static const uint8_t *sector_of(Bytes image, uint32_t number) {
    return image.data + (size_t)number * RAW_SECTOR_BYTES;
}

static bool is_kept(const Trial *trial, uint32_t number) {
    return bytes_hold(trial->source, (size_t)number * RAW_SECTOR_BYTES, RAW_SECTOR_BYTES) &&
           memcmp(sector_of(trial->source, number), sector_of(trial->image, number),
                  RAW_SECTOR_BYTES) == 0;
}

static void assert_file(const Trial *trial, size_t number, bool *may_change) {
    const DiscFile *file = volume_find(&trial->new->volume, trial->files[number].path);
    const DiscFile *old = volume_find(&trial->old->volume, trial->files[number].path);
    Bytes content;
    ck_assert(disc_read_file(run, trial->new, file, 1 << 20, &content));
    ck_assert(bytes_equal(content, trial->contents[number]));
    bool is_edited = trial->contents[number].data != trial->files[number].content.data;
    ck_assert(is_edited || file->first == old->first);
    const uint8_t *record =
        sector_of(trial->image, file->record_sector) + SECTOR_DATA_AT + file->record_offset;
    ck_assert(__builtin_bswap32(get_u32(record + 6)) == file->first &&
              __builtin_bswap32(get_u32(record + 14)) == file->size);
    may_change[file->record_sector] |= is_edited;
    uint32_t end = extent_end(file_extent(file));
    for (uint32_t i = file->first; i < end; i++) {
        may_change[i] |= is_edited;
        ck_assert_uint_eq(sector_of(trial->image, i)[18], i + 1 == end ? 0x89 : 0x08);
    }
}

static void assert_sectors(const Trial *trial, const bool *may_change) {
    EdcTables *tables = ARENA_NEW(run->arena, EdcTables, 1);
    edc_tables_fill(tables);
    uint32_t count = trial->new->data_sectors;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t raw[RAW_SECTOR_BYTES];
        memcpy(raw, sector_of(trial->image, i), sizeof raw);
        sector_set_address(raw, i);
        sector_seal(tables, raw);
        bool is_closing = i + MASTER_CLOSING_SECTORS >= count;
        ck_assert_msg(is_kept(trial, i) || ((may_change[i] || is_closing) &&
                                            !memcmp(raw, sector_of(trial->image, i), sizeof raw)),
                      "sector %u", (unsigned)i);
        ck_assert(!is_closing || sector_is_blank(raw));
    }
    const uint8_t *descriptor = sector_of(trial->image, DESCRIPTOR_SECTOR) + SECTOR_DATA_AT;
    ck_assert(get_u32(descriptor + 80) == count &&
              __builtin_bswap32(get_u32(descriptor + 84)) == count);
    ck_assert_uint_eq(count, trial->old->data_sectors + trial->summary.growth);
}

/* Any 32 bytes in a row of an old file hold an aligned block, unless a sector's end parts them. */
static void assert_patch(const Trial *trial) {
    enum { LONGEST_CARRIED = 32 };
    Buffer target = {.arena = run->arena};
    Buffer added = {.arena = run->arena};
    ck_assert(patch_apply(read_whole(scratch_path("b.xdelta")), trial->source, &target, &added));
    ck_assert(bytes_equal(buffer_bytes(&target), trial->image));
    ck_assert_uint_eq(trial->summary.source_crc,
                      crc32_z(0, trial->source.data, trial->source.size));
    Map carried = {.arena = run->arena};
    for (size_t at = 0; at + LONGEST_CARRIED <= added.size; at += 8) {
        map_keep_first(&carried, added.data + at, LONGEST_CARRIED, at);
    }
    size_t found = 0;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        Bytes old = trial->files[i].content;
        for (size_t at = 0, place; at + LONGEST_CARRIED <= old.size; at++) {
            found += map_find(&carried, old.data + at, LONGEST_CARRIED, &place);
        }
    }
    ck_assert_uint_eq(found, 0);
}

START_TEST(a_copy_changes_only_what_it_must) {
    Trial trial = {.random = {(uint64_t)_i + 1}};
    make_copy(&trial, _i % 4 == 3);
    bool *may_change = ARENA_NEW(run->arena, bool, trial.new->data_sectors);
    may_change[DESCRIPTOR_SECTOR] = trial.summary.growth > 0;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        assert_file(&trial, i, may_change);
    }
    assert_sectors(&trial, may_change);
    assert_patch(&trial);
    disc_close(trial.old);
    disc_close(trial.new);
}
END_TEST

/* An NSD may end in any number of bytes, and grows by 8 with each new name. */
static bool builds_with_nsd_of(size_t size) {
    Bytes old = read_whole(source_path("tests/data/levels/crash2/S000001E.NSD"));
    uint8_t *nsd = memcpy(arena_alloc(run->arena, size, 1), old.data, old.size);
    Bytes nsf = read_whole(source_path("tests/data/levels/crash2/S000001E.NSF"));
    MasterFile files[] = {{"S1/S000001E.NSD", {nsd, size - 8}}, {"S1/S000001E.NSF", nsf}};
    const char *name = arena_printf(run->arena, "%zu.bin", size);
    BuildOptions options = {.recipe = scratch_path("a.level"),
                            .from = scratch_file(name, master_disc(run->arena, files, 2))};
    build_levels(run, &options);
    return !run->diag->error_count;
}

START_TEST(a_new_nsd_must_fit_the_games_table) {
    scratch_text("a.spr", "#gool CoinC 40 3\n");
    scratch_text("a.level", "#script \"a.spr\"\n");
    ck_assert_msg(builds_with_nsd_of(131071), "%s", messages_of(run));
    ck_assert(!builds_with_nsd_of(131072));
    ck_assert(strstr(messages_of(run), "the game reads at most 131071 from a disc"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_new_nsd_must_fit_the_games_table);
    tcase_add_loop_test(tests, a_copy_changes_only_what_it_must, 0, SEEDS);
}
