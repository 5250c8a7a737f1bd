/* A rectangle flush with an edge passes, and one step further fails. The figures here come from
 * the page format, not from the product's constants. */
#include "base/buffer.h"
#include "support/scripts.h"

enum { SIDE_COUNT = 5, SEGMENTS = 4, ROWS = 128 };

typedef struct {
    Game game;
    Dialect dialect;
    unsigned mode, width, height;
    /* The smallest moves that the game allows. */
    unsigned x_step, y_step;
} Shape;

/* `check` is the one error expected, or CHECK_COUNT for none. */
static void expect_at(const Shape *shape, unsigned x, unsigned y, CheckId check) {
    Run *trial = run_new(NULL);
    const char *position =
        shape->dialect == DIALECT_SPR
            ? arena_printf(trial->arena, "%u %u 0 1", x, y)
            : arena_printf(trial->arena, "0 1 %u %u", x / shape->x_step, y / shape->y_step);
    const char *text =
        arena_printf(trial->arena, "#sprite A [PageT]\n#tex 0x808080 %u 0 %s %u %u\n", shape->mode,
                     position, shape->width, shape->height);
    compile_text(trial, shape->game, shape->dialect, text);
    size_t errors = check != CHECK_COUNT;
    ck_assert_msg(trial->diag->error_count == errors && reported(trial, check) == errors,
                  "Crash %d: %s%s", (int)shape->game, text, messages_of(trial));
    run_free(trial);
}

static void try_edges(const Shape *shape, Random *random) {
    unsigned span = 256U >> shape->mode;
    for (unsigned segment = 0; segment < SEGMENTS; segment++) {
        unsigned left = segment * span;
        unsigned flush = left + span - shape->width;
        unsigned x =
            left + random_between(random, 0, (span - shape->width) / shape->x_step) * shape->x_step;
        unsigned y =
            random_between(random, 0, (ROWS - shape->height) / shape->y_step) * shape->y_step;
        /* A rectangle no wider than one step lands whole in the next segment. */
        CheckId across = shape->width <= shape->x_step ? CHECK_COUNT : CHECK_SEGMENT;
        unsigned right = shape->width < shape->x_step ? left + span - shape->x_step : flush;
        expect_at(shape, right, y, CHECK_COUNT);
        expect_at(shape, right + shape->x_step, y,
                  segment == SEGMENTS - 1 ? CHECK_TEX_BOUNDS : across);
        expect_at(shape, left, y, CHECK_COUNT);
        if (segment > 0) {
            expect_at(shape, left - shape->x_step, y, across);
        }
        expect_at(shape, x, 0, CHECK_COUNT);
        expect_at(shape, x, ROWS - shape->height, CHECK_COUNT);
        expect_at(shape, x, ROWS - shape->height + shape->y_step, CHECK_TEX_BOUNDS);
    }
}

static Shape shape_of(Game game, Dialect dialect, unsigned mode, unsigned width, unsigned height) {
    bool has_grid = game == GAME_CRASH1;
    return (Shape){game, dialect, mode, width, height, has_grid ? 8U >> mode : 1, has_grid ? 4 : 1};
}

START_TEST(edges_hold_for_every_game_mode_and_size) {
    Random random = {(uint64_t)_i};
    for (Dialect dialect = DIALECT_SPR; dialect <= DIALECT_GOOC; dialect++) {
        for (unsigned mode = 0; mode < 3; mode++) {
            for (unsigned size = 0; size < SIDE_COUNT * SIDE_COUNT; size++) {
                Shape shape = shape_of((Game)_i, dialect, mode, 4U << size % SIDE_COUNT,
                                       4U << size / SIDE_COUNT);
                try_edges(&shape, &random);
            }
        }
    }
}
END_TEST

START_TEST(edges_hold_for_free_sizes) {
    Random random = {(uint64_t)_i};
    for (unsigned trial = 0; trial < 150; trial++) {
        unsigned mode = trial % 3;
        unsigned width = random_between(&random, 1, 256U >> mode);
        Shape shape =
            shape_of((Game)_i, DIALECT_GOOC, mode, width, random_between(&random, 1, ROWS));
        try_edges(&shape, &random);
    }
}
END_TEST

static size_t warnings_of(const char *operands, CheckId check) {
    Run *trial = run_new(NULL);
    compile_text(trial, GAME_CRASH2, DIALECT_SPR,
                 arena_printf(run->arena, "#sprite A [PageT] #tex 0x808080 %s", operands));
    ASSERT_NO_ERRORS(trial);
    size_t count = reported(trial, check);
    run_free(trial);
    return count;
}

START_TEST(the_header_is_sixteen_bytes) {
    ck_assert_uint_eq(warnings_of("0 3 31 0 1 99 8 8", CHECK_PAGE_HEADER), 1);
    ck_assert_uint_eq(warnings_of("0 3 32 0 1 99 8 8", CHECK_PAGE_HEADER), 0);
    ck_assert_uint_eq(warnings_of("1 3 15 0 0 99 8 8", CHECK_PAGE_HEADER), 1);
    ck_assert_uint_eq(warnings_of("1 3 16 0 0 99 8 8", CHECK_PAGE_HEADER), 0);
    ck_assert_uint_eq(warnings_of("2 3 7 0 0 0 8 8", CHECK_PAGE_HEADER), 1);
    ck_assert_uint_eq(warnings_of("2 3 8 0 0 0 8 8", CHECK_PAGE_HEADER), 0);
    ck_assert_uint_eq(warnings_of("0 3 0 1 0 0 8 8", CHECK_PAGE_HEADER), 1);
    ck_assert_uint_eq(warnings_of("0 3 0 1 1 0 8 8", CHECK_PAGE_HEADER), 0);
}
END_TEST

START_TEST(a_palette_overlaps_by_a_single_texel) {
    /* The palette at 1 20 is 4-bit texels 64 to 127 of row 20. */
    ck_assert_uint_eq(warnings_of("0 3 56 20 1 20 8 8", CHECK_CLUT_OVERLAP), 0);
    ck_assert_uint_eq(warnings_of("0 3 57 20 1 20 8 8", CHECK_CLUT_OVERLAP), 1);
    ck_assert_uint_eq(warnings_of("0 3 127 13 1 20 8 8", CHECK_CLUT_OVERLAP), 1);
    ck_assert_uint_eq(warnings_of("0 3 128 13 1 20 8 8", CHECK_CLUT_OVERLAP), 0);
    ck_assert_uint_eq(warnings_of("0 3 64 12 1 20 8 8", CHECK_CLUT_OVERLAP), 0);
    ck_assert_uint_eq(warnings_of("0 3 8 8 1 20 8 8 #sprite B [OthrT] #tex 1 0 3 64 20 1 0 8 8",
                                  CHECK_CLUT_OVERLAP),
                      0);
    ck_assert_uint_eq(warnings_of("0 3 8 8 1 20 8 8 #sprite B [PageT] #tex 1 0 3 64 20 1 0 8 8",
                                  CHECK_CLUT_OVERLAP),
                      1);
}
END_TEST

START_TEST(an_entry_holds_65512_bytes) {
    /* 72 bytes of entry, 8 of sprite header and 8 for each frame. */
    enum { MOST_FRAMES = (65512 - 72 - 8) / 8 };
    Buffer text = {.arena = run->arena};
    buffer_puts(&text, "#sprite A [PageT]\n");
    for (int i = 0; i < MOST_FRAMES + _i; i++) {
        buffer_puts(&text, "#tex 0x808080 0 3 32 16 1 0 32 32\n");
    }
    compile_text(run, GAME_CRASH1, DIALECT_SPR, buffer_text(&text));
    ck_assert_uint_eq(reported(run, CHECK_ENTRY_SIZE), (size_t)_i);
    ck_assert_uint_eq(run->diag->error_count, (size_t)_i);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, edges_hold_for_every_game_mode_and_size, GAME_CRASH1,
                        GAME_CRASH3 + 1);
    tcase_add_loop_test(tests, edges_hold_for_free_sizes, GAME_CRASH2, GAME_CRASH3 + 1);
    tcase_add_test(tests, the_header_is_sixteen_bytes);
    tcase_add_test(tests, a_palette_overlaps_by_a_single_texel);
    tcase_add_loop_test(tests, an_entry_holds_65512_bytes, 0, 2);
}
