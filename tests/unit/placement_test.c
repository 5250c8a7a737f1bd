/* Art fills a page tightly, and touches nothing that is not its own. */
#include "support/art.h"
#include "tpage/space.h"

static Compilation compile_frames(Game game, const PageList *existing, unsigned count,
                                  const char *before) {
    Image sheet = noisy_image(&(Random){1}, 32 * count, 32, 16, false);
    save_png("a.png", &sheet);
    return compile_art(
        game, existing,
        arena_printf(run->arena, "%s\n#sprite A [PageT] #image \"a.png\" size 32 32", before));
}

START_TEST(a_page_holds_126_frames_and_no_more) {
    compile_frames((Game)_i, NULL, 126, "");
    ck_assert_uint_eq(run->diag->messages.count, 0);
    compile_frames((Game)_i, NULL, 127, "");
    ck_assert_uint_eq(reported(run, CHECK_PAGE_FULL), 1);
    ck_assert_ptr_nonnull(
        strstr(messages_of(run), "needs 32528 words of 16 bits, and 32760 are free"));
}
END_TEST

static void claim(bool *is_used, Area area) {
    bool is_sound = area.x + area.width <= 256 && area.y + area.height <= 128;
    for (unsigned i = 0; is_sound && i < area.width * area.height; i++) {
        bool *word = &is_used[(area.y + i / area.width) * 256 + area.x + i % area.width];
        is_sound = !*word;
        *word = true;
    }
    ck_assert(is_sound);
}

static bool places_a_random_set(Random *random, bool has_cells) {
    ARRAY_OF(Area) textures = {0};
    for (unsigned words = 0; words * 100 < 32768 * 95;) {
        Area area = {.width = 2U << random_between(random, 0, 3)};
        area.height = 8U << random_between(random, 0, 3);
        *ARRAY_PUSH(run->arena, &textures) = area;
        words += area.width * area.height;
    }
    const Area header = {0, 0, 8, 1};
    Area palette = {0, 0, 16, 1};
    Space space = {0};
    space_add(&space, (Area){0, 0, 256, 128});
    space_take(&space, header);
    if (!space_arrange(&space, &(Load){textures.items, textures.count, &palette, 1, has_cells})) {
        return false;
    }
    bool *is_used = ARENA_NEW(run->arena, bool, 32768);
    claim(is_used, header);
    claim(is_used, palette);
    for (size_t i = 0; i < textures.count; i++) {
        Area area = textures.items[i];
        claim(is_used, area);
        ck_assert(area.x % 64 + area.width <= 64 &&
                  (!has_cells || (area.x % 2 == 0 && area.y % 4 == 0)));
    }
    return true;
}

START_TEST(random_sets_fill_95_percent) {
    Random random = {(uint64_t)_i};
    int placed = 0;
    for (int trial = 0; trial < 100; trial++) {
        placed += places_a_random_set(&random, _i);
    }
    ck_assert_int_ge(placed, 99);
}
END_TEST

static PageList noisy_page(void) {
    PageList pages = {0};
    Page *page = ARRAY_PUSH(run->arena, &pages);
    ck_assert(eid_parse("PageT", 5, &page->eid));
    page->bytes = memset(arena_alloc(run->arena, PAGE_BYTES, 1), 0xA5, PAGE_BYTES);
    return pages;
}

START_TEST(only_free_words_change) {
    const Area free_area = {70, 30, 50, 70};
    const Area written[] = {{72, 32, 8, 32}, {80, 31, 16, 1}};
    PageList pages = noisy_page();
    Compilation result =
        compile_frames((Game)_i, &pages, 5,
                       "#free [PageT] 70 30 50 70 #sprite B [PageT] #tex 1 0 3 288 32 5 31 32 32");
    ck_assert_uint_eq(run->diag->messages.count, 0);
    size_t changed = 0;
    for (unsigned word = 8; word < 32768; word++) {
        Area here = {word % 256, word / 256, 1, 1};
        if (get_u16(result.pages.items[0].bytes + 2 * word) != 0xA5A5) {
            ck_assert(areas_overlap(here, free_area) && !areas_overlap(here, written[0]) &&
                      !areas_overlap(here, written[1]));
            changed++;
        }
    }
    ck_assert_uint_gt(changed, 5 * 8 * 32);
}
END_TEST

START_TEST(an_existing_page_is_not_free_unless_it_is_the_same) {
    Compilation first = compile_frames(GAME_CRASH1, NULL, 3, "");
    ck_assert_uint_eq(compile_frames(GAME_CRASH1, &first.pages, 3, "").pages.count, 0);
    ck_assert_uint_eq(compile_frames(GAME_CRASH1, &first.pages, 4, "#free [PageT]").pages.count, 1);
    ASSERT_NO_ERRORS(run);
    ck_assert_uint_eq(compile_frames(GAME_CRASH1, &first.pages, 4, "").pages.count, 0);
    ck_assert_uint_eq(reported(run, CHECK_PAGE_FULL), 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_page_holds_126_frames_and_no_more, GAME_CRASH1, GAME_CRASH3);
    tcase_add_loop_test(tests, random_sets_fill_95_percent, 0, 2);
    tcase_add_loop_test(tests, only_free_words_change, GAME_CRASH1, GAME_CRASH3);
    tcase_add_test(tests, an_existing_page_is_not_free_unless_it_is_the_same);
}
