/* The page usage map. The entries here are written word by word from the formats. */
#include "archive/geometry.h"
#include "compile/survey.h"
#include "support/textures.h"

static bool is_listed_as(const Use *use, Eid page, const ListedTexture *listed) {
    TextureKey keys[] = {texture_key(&use->texture), texture_key(&listed->texture)};
    return use->entry == listed->entry && page == listed->page &&
           memcmp(&keys[0], &keys[1], sizeof keys[0]) == 0;
}

START_TEST(the_map_has_what_crashedit_finds_and_no_more) {
    Game game = (Game)_i;
    ListedTextures list = listed_textures(game);
    UsageMap map = survey_level(run->arena, sample_level(populated_sample(game)));
    bool *is_found = ARENA_NEW(run->arena, bool, list.count);
    for (size_t p = 0; p < map.pages.count; p++) {
        const PageUses *page = &map.pages.items[p];
        for (size_t u = 0; u < page->uses.count; u++) {
            size_t i = 0;
            while (i < list.count &&
                   !is_listed_as(&page->uses.items[u], page->page, &list.items[i])) {
                i++;
            }
            ck_assert_msg(i < list.count, "%s", user_name(run->arena, &page->uses.items[u]));
            is_found[i] = true;
        }
    }
    ck_assert_ptr_null(memchr(is_found, false, list.count));
    ck_assert_uint_eq(map.doubts.count, 0);
}
END_TEST

enum { MOST_WORDS = 40 };

typedef struct {
    size_t count;
    uint32_t words[MOST_WORDS];
} Item;

static UsageMap map_of(Game game, uint32_t type, const Item *items, size_t count) {
    Bytes bytes[8];
    for (size_t i = 0; i < count; i++) {
        Buffer item = {.arena = run->arena};
        for (size_t k = 0; k < items[i].count; k++) {
            buffer_u32(&item, items[i].words[k]);
        }
        bytes[i] = buffer_bytes(&item);
    }
    Entry entry = entry_build(run->arena, eid_of("TestG"), type, bytes, count);
    return survey_entries(run->arena, &(EntryList){&entry, 1, 1}, game);
}

static const uint32_t textured = 0xE0000000;

/* A 4-bit cell of 4 by 4 in that row of cells. */
static uint32_t region(uint32_t row) {
    return row | 1U << 6;
}

static Item scenery_header(uint32_t table_words) {
    Item header = {16 + table_words, {[3] = 1, [5] = table_words, [6] = 2, [16] = textured}};
    header.words[8] = eid_of("OnesT");
    header.words[9] = eid_of("TwosT");
    for (uint32_t i = 1; i < table_words; i++) {
        header.words[16 + i] = region(i);
    }
    return header;
}

static size_t uses_of(const UsageMap *map, const char *page) {
    return usage_of_page(map, eid_of(page)).count;
}

START_TEST(animated_scenery_counts_every_frame_on_the_polygons_page) {
    Item items[4] = {scenery_header(20), {2, {1U << 5, 3U << 1}}};
    UsageMap map = map_of(GAME_CRASH1, GEOMETRY_SCENERY, items, 3);
    ck_assert_uint_eq(uses_of(&map, "OnesT"), 0);
    ck_assert_uint_eq(uses_of(&map, "TwosT"), 8);
    items[1].words[1] = 0;
    map = map_of(GAME_CRASH1, GEOMETRY_SCENERY, items, 3);
    ck_assert_uint_eq(uses_of(&map, "TwosT"), 1);
    map = map_of(GAME_CRASH1, GEOMETRY_SCENERY, items, 4);
    ck_assert_uint_eq(uses_of(&map, "TwosT"), 16);
    items[0] = scenery_header(6);
    map = map_of(GAME_CRASH1, GEOMETRY_SCENERY, items, 4);
    ck_assert_uint_eq(uses_of(&map, "TwosT"), 5);
    ck_assert_uint_eq(map.doubts.count, 0);
}
END_TEST

START_TEST(what_is_out_of_range_casts_doubt_on_the_pages_named) {
    static const Item polygons[] = {{2, {2U << 5}}, {2, {6U << 8}}, {2, {0, 3U << 1}}, {1, {0}}};
    Item items[3] = {scenery_header(6), polygons[_i]};
    UsageMap map = map_of(GAME_CRASH1, GEOMETRY_SCENERY, items, 3);
    ck_assert_uint_eq(map.doubts.count, 1);
    ck_assert_int_eq(map.doubts.items[0].kind, DOUBT_DAMAGED_GEOMETRY);
    ck_assert(doubt_concerns(&map.doubts.items[0], eid_of("TwosT")));
    ck_assert(!doubt_concerns(&map.doubts.items[0], eid_of("ElseT")));
}
END_TEST

START_TEST(a_model_goes_by_its_polygons_and_not_along_its_table) {
    /* The first record's region word has bit 31 set, as a colour word does. */
    Item items[] = {{9, {2, [4] = 4, [5] = textured, [7] = region(1) | 512U << 22, [8] = 0x808080}},
                    {4, {0, 0x8000U << 16, 0, 3U << 16}}};
    items[0].words[6] = eid_of("OnesT");
    UsageMap map = map_of(GAME_CRASH1, GEOMETRY_MODEL, items, 2);
    ck_assert_uint_eq(map.pages.count, 1);
    ck_assert_uint_eq(uses_of(&map, "OnesT"), 1);
    ck_assert_uint_eq(map.doubts.count, 0);
}
END_TEST

/* Corners (8, 138), (15, 138), (8, 145) and (31, 150), in the lower half of the GPU's page. */
static Texture box_in_scenery(Item quads, Item animated) {
    Item items[7] = {
        {19, {[7] = 1, [10] = 1}},
        [3] = quads,
        [4] = {3, {8 | 138U << 8, 15 | 138U << 8, 8 | 145U << 8 | 31U << 16 | 150U << 24}},
        [6] = animated};
    items[0].words[11] = eid_of("OnesT");
    UsageMap map = map_of(GAME_CRASH2, GEOMETRY_SCENERY, items, 7);
    ck_assert_uint_eq(uses_of(&map, "OnesT"), 1);
    return map.pages.items[0].uses.items[0].texture;
}

START_TEST(the_fourth_corner_counts_where_a_quad_reaches_the_record) {
    Texture box = box_in_scenery((Item){0}, (Item){0});
    ck_assert(box.x == 8 && box.y == 10 && box.width == 8 && box.height == 8);
    box = box_in_scenery((Item){2, {0, 1}}, (Item){0});
    ck_assert(box.width == 24 && box.height == 13);
    ck_assert_uint_eq(box_in_scenery((Item){2, {128, 0}}, (Item){1, {1}}).width, 24);
    ck_assert_uint_eq(box_in_scenery((Item){2, {128, 0}}, (Item){1, {1U << 31 | 1}}).width, 24);
    ck_assert_uint_eq(
        box_in_scenery((Item){2, {128, 0}}, (Item){2, {1U << 11 | 1, 1U << 31 | 1}}).width, 24);
    ck_assert_uint_eq(box_in_scenery((Item){2, {128, 0}}, (Item){1, {0}}).width, 8);
}
END_TEST

START_TEST(only_entries_of_unknown_type_are_searched) {
    Item item = {1, {eid_of("OnesT")}};
    ck_assert_uint_eq(map_of(GAME_CRASH2, 21, &item, 1).doubts.count, 1);
    ck_assert_uint_eq(map_of(GAME_CRASH3, 17, &item, 1).doubts.count, 1);
    ck_assert_uint_eq(map_of(GAME_CRASH1, 17, &item, 1).doubts.count, 0);
    ck_assert_uint_eq(map_of(GAME_CRASH2, ENTRY_TYPE_ZONE, &item, 1).doubts.count, 0);
}
END_TEST

START_TEST(a_name_is_found_at_any_word_and_between_none) {
    for (size_t at = 0; at + 4 <= 600; at++) {
        uint8_t bytes[600] = {0};
        put_u32(bytes + at, eid_of("OnesT"));
        Doubt doubt = {.bytes = {bytes, sizeof bytes}};
        ck_assert(doubt_concerns(&doubt, eid_of("OnesT")) == (at % 4 == 0));
    }
}
END_TEST

START_TEST(damaged_geometry_is_read_within_its_bounds) {
    Random random = {(uint64_t)_i};
    const Level *level = sample_level(populated_sample((Game)_i));
    size_t doubts = 0;
    for (size_t round = 0; round < 100 * level->entries.count; round++) {
        Entry entry = level->entries.items[round % level->entries.count].entry;
        if (entry.type != GEOMETRY_MODEL && entry.type != GEOMETRY_SCENERY) {
            continue;
        }
        Run *own = run_new(NULL);
        uint8_t *bytes = arena_copy(own->arena, entry.bytes.data, entry.bytes.size);
        unsigned first = (unsigned)(entry_item(&entry, 0).data - entry.bytes.data);
        for (size_t i = 0; i < 8; i++) {
            bytes[random_between(&random, first, (unsigned)entry.bytes.size - 1)] =
                (uint8_t)random_word(&random);
        }
        entry.bytes.data = bytes;
        UsageMap map = survey_entries(own->arena, &(EntryList){&entry, 1, 1}, level->game);
        for (size_t p = 0; p < map.pages.count; p++) {
            page_pictures(own->arena, map.pages.items[p].page, &map.pages.items[p].uses);
        }
        doubts += map.doubts.count;
        run_free(own);
    }
    ck_assert_uint_gt(doubts, 20);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_map_has_what_crashedit_finds_and_no_more, GAME_CRASH1,
                        GAME_CRASH3 + 1);
    tcase_add_test(tests, animated_scenery_counts_every_frame_on_the_polygons_page);
    tcase_add_loop_test(tests, what_is_out_of_range_casts_doubt_on_the_pages_named, 0, 4);
    tcase_add_test(tests, a_model_goes_by_its_polygons_and_not_along_its_table);
    tcase_add_test(tests, the_fourth_corner_counts_where_a_quad_reaches_the_record);
    tcase_add_test(tests, a_name_is_found_at_any_word_and_between_none);
    tcase_add_test(tests, only_entries_of_unknown_type_are_searched);
    tcase_add_loop_test(tests, damaged_geometry_is_read_within_its_bounds, GAME_CRASH1,
                        GAME_CRASH3 + 1);
}
