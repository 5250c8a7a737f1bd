/* What a level shows after its texture pack is edited and put back. */
#include "art/paint.h"
#include "support/art.h"
#include "support/textures.h"

typedef struct {
    const Level *level;
    ListedTextures list;
    TexturePack pack;
    const char *recipe;
} Exported;

static Exported exported(Game game) {
    Exported result = {sample_level(populated_sample(game)), listed_textures(game), {0}, NULL};
    result.pack = pack_of(run, result.level);
    result.recipe = save_pack(run->arena, &result.pack);
    return result;
}

static const PackFile *file_named(const Exported *from, const char *start) {
    for (size_t i = 0; i < from->pack.files.count; i++) {
        if (strncmp(from->pack.files.items[i].name, start, strlen(start)) == 0) {
            return &from->pack.files.items[i];
        }
    }
    ck_abort_msg("no file %s", start);
    return NULL;
}

static const Level *built(const Exported *from) {
    const Level *level = built_from(run, from->recipe, from->level);
    ASSERT_NO_ERRORS(run);
    return level;
}

static bool looks_the_same(const Level *a, const Level *b, const ListedTexture *listed) {
    Picture pictures[] = {colours_in(run->arena, a, listed), colours_in(run->arena, b, listed)};
    bool is_same = true;
    for (size_t i = 0; i < (size_t)pictures[0].width * pictures[0].height; i++) {
        is_same &= !((pictures[0].values[i] ^ pictures[1].values[i]) & ~(unsigned)COLOUR_STP) &&
                   !pictures[0].values[i] == !pictures[1].values[i];
    }
    return is_same;
}

static size_t changed_textures(const Exported *from, const Level *after) {
    size_t count = 0;
    for (size_t i = 0; i < from->list.count; i++) {
        count += !looks_the_same(from->level, after, &from->list.items[i]);
    }
    return count;
}

static void assert_shows(const Level *level, const PackFile *file, const Image *image) {
    const PictureLine *line = file->lines.items[0];
    Image shown = picture_image(run->arena, line, page_find(&level->pages, line->page)->bytes);
    ck_assert_mem_eq(shown.pixels, image->pixels, sizeof(Pixel) * image->width * image->height);
}

/* As an editor may save them: other low bits, and another colour under what is transparent. */
START_TEST(pictures_that_are_only_saved_again_change_no_byte) {
    Exported from = exported((Game)_i);
    for (size_t f = 0; f < from.pack.files.count; f++) {
        Image image = image_of(run->arena, &from.pack.files.items[f]);
        for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
            image.pixels[i].green ^= image.pixels[i].alpha ? 1 : 255;
        }
        save_png(from.pack.files.items[f].name, &image);
    }
    ck_assert(bytes_equal(built(&from)->nsf, from.level->nsf));
}
END_TEST

START_TEST(swapped_channels_show_on_every_sprite_model_and_piece_of_scenery) {
    Exported from = exported((Game)_i);
    for (size_t f = 0; f < from.pack.files.count; f++) {
        Image image = image_of(run->arena, &from.pack.files.items[f]);
        for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
            Pixel old = image.pixels[i];
            image.pixels[i] = (Pixel){old.green, old.blue, old.red, old.alpha};
        }
        save_png(from.pack.files.items[f].name, &image);
    }
    const Level *after = built(&from);
    ck_assert_str_eq(messages_of(run), "");
    for (size_t t = 0; t < from.list.count; t++) {
        Picture old = colours_in(run->arena, from.level, &from.list.items[t]);
        Picture new = colours_in(run->arena, after, &from.list.items[t]);
        for (size_t i = 0; i < (size_t)old.width * old.height; i++) {
            uint32_t colour = old.values[i];
            if (new.values[i] !=
                ((colour & 0x8000) | (colour >> 5 & 0x3FF) | (colour & 31) << 10)) {
                ck_abort_msg("texture %zu shows %x for %x", t, new.values[i], colour);
            }
        }
    }
    ck_assert_uint_gt(changed_textures(&from, after), 40);
}
END_TEST

START_TEST(a_new_drawing_in_the_palettes_colours_changes_only_itself) {
    Exported from = exported((Game)_i);
    const PackFile *file = file_named(&from, "LampC-0-000");
    Image image = image_of(run->arena, file);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        image.pixels[i] = image.pixels[i % 7];
    }
    save_png(file->name, &image);
    const Level *after = built(&from);
    assert_shows(after, file, &image);
    ck_assert_uint_eq(changed_textures(&from, after), 1);
}
END_TEST

START_TEST(pictures_of_one_palette_are_reduced_together) {
    Exported from = exported((Game)_i);
    const PackFile *file = file_named(&from, "LampC-0-000");
    Image image = noisy_image(&(Random){1}, 32, 32, 12, false);
    save_png(file->name, &image);
    size_t changed = changed_textures(&from, built(&from));
    ASSERT_SAYS(run, "and 3 other pictures of its palette together from");
    ASSERT_SAYS(run, "is not edited, but may change");
    ck_assert_uint_eq(changed, 4);
}
END_TEST

START_TEST(what_no_line_names_stays_exact) {
    Exported from = exported((Game)_i);
    const PackFile *file = file_named(&from, "LampC-0-000");
    Image image = noisy_image(&(Random){1}, 32, 32, 12, false);
    save_png(file->name, &image);
    const char *line = strstr(from.recipe, file->name);
    from.recipe = arena_printf(run->arena, "#picture \"%.*s", (int)strcspn(line, "\n"), line);
    ck_assert_uint_eq(changed_textures(&from, built(&from)), 1);
    ASSERT_SAYS(run, "reduced '");
}
END_TEST

START_TEST(shared_texels_take_new_colours_but_not_a_new_drawing) {
    Exported from = exported((Game)_i);
    const PackFile *file = file_named(&from, "SignC-0-000");
    Image image = image_of(run->arena, file);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        image.pixels[i].red = image.pixels[i].alpha ? 255 : 0;
    }
    save_png(file->name, &image);
    ck_assert_uint_eq(changed_textures(&from, built(&from)), 1);
    image = noisy_image(&(Random){1}, 32, 32, 12, false);
    save_png(file->name, &image);
    Run *second = run_new(NULL);
    ck_assert_ptr_null(built_from(second, from.recipe, from.level));
    ASSERT_SAYS(second, arena_printf(run->arena, "%s' and '", file->name));
    ASSERT_SAYS(second, "W-");
    ck_assert_uint_eq(reported(second, CHECK_TEXEL_CONFLICT), 1);
    run_free(second);
}
END_TEST

static Use use_at(unsigned x, unsigned y, unsigned clut_y) {
    return (Use){.texture = {.x = (uint16_t)x,
                             .y = (uint16_t)y,
                             .width = 8,
                             .height = 8,
                             .clut_y = (uint8_t)clut_y}};
}

START_TEST(rectangles_that_overlap_under_one_palette_are_one_picture) {
    Use uses[] = {use_at(8, 8, 1),   use_at(20, 16, 1),    use_at(14, 12, 1), use_at(8, 8, 2),
                  use_at(28, 16, 1), use_at(1020, 124, 1), use_at(28, 0, 1),  use_at(0, 128, 1)};
    PagePictures pictures =
        page_pictures(run->arena, eid_of("PageT"), &(UseList){uses, COUNT_OF(uses), 0});
    /* A chain of three, another palette, a neighbour, and ones cut by the edge and the header. */
    static const size_t sizes[] = {3 * 64 - 2 * 8, 64, 64, 16, 60};
    ck_assert_uint_eq(pictures.count, COUNT_OF(sizes));
    for (size_t i = 0; i < pictures.count; i++) {
        ck_assert_uint_eq(picture_texel_count(&pictures.items[i].line), sizes[i]);
    }
    TexelBox box = picture_box(&pictures.items[0].line);
    ck_assert(box.x == 8 && box.y == 8 && box.width == 20 && box.height == 16);
    ck_assert_uint_eq(pictures.items[0].uses.count, 3);
}
END_TEST

static Want filled(unsigned x, Colour colour) {
    Want want = {.texture = {.depth = DEPTH_16_BIT,
                             .blend = BLEND_SOLID,
                             .x = (uint16_t)x,
                             .y = 8,
                             .width = 2,
                             .height = 1},
                 .picture = picture_new(run->arena, 2, 1)};
    want.picture.values[0] = want.picture.values[1] = colour;
    return want;
}

START_TEST(where_two_pictures_overlap_an_edit_wins_over_no_edit_but_not_over_another) {
    uint8_t *page = arena_alloc(run->arena, PAGE_BYTES, 1);
    Want wants[] = {filled(0, COLOUR_CLEAR), filled(1, 5)};
    ck_assert_int_eq(
        paint_wants(run->arena, &(Painting){{wants, 2, 2}, .is_edit = true}, page).fault,
        PAINT_DONE);
    ck_assert_mem_eq(page + (size_t)8 * PAGE_ROW_BYTES, "\0\0\5\0\5\0", 6);
    Want rivals[] = {filled(0, 6), filled(1, 7)};
    ck_assert_int_eq(
        paint_wants(run->arena, &(Painting){{rivals, 2, 2}, .is_edit = true}, page).fault,
        PAINT_OVERLAP);
}
END_TEST

START_TEST(a_tangle_has_a_limit) {
    Painting job = {.is_edit = true};
    *ARRAY_PUSH(run->arena, &job.wants) = filled(0, 5);
    for (size_t i = 0; i < LIMIT_PAINTED_TEXELS / (PAGE_BYTES / 2); i++) {
        *ARRAY_PUSH(run->arena, &job.wants) =
            (Want){.texture = {.depth = DEPTH_16_BIT, .width = PAGE_ROW_WORDS, .height = PAGE_ROWS},
                   .is_fixed = true};
    }
    uint8_t *page = arena_alloc(run->arena, PAGE_BYTES, 1);
    ck_assert_int_eq(paint_wants(run->arena, &job, page).fault, PAINT_TOO_LARGE);
}
END_TEST

void add_tests(TCase *tests) {
    const TTest *in_each_game[] = {pictures_that_are_only_saved_again_change_no_byte,
                                   swapped_channels_show_on_every_sprite_model_and_piece_of_scenery,
                                   a_new_drawing_in_the_palettes_colours_changes_only_itself,
                                   pictures_of_one_palette_are_reduced_together,
                                   what_no_line_names_stays_exact,
                                   shared_texels_take_new_colours_but_not_a_new_drawing};
    for (size_t i = 0; i < COUNT_OF(in_each_game); i++) {
        tcase_add_loop_test(tests, in_each_game[i], GAME_CRASH1, GAME_CRASH3 + 1);
    }
    tcase_add_test(tests, rectangles_that_overlap_under_one_palette_are_one_picture);
    tcase_add_test(tests,
                   where_two_pictures_overlap_an_edit_wins_over_no_edit_but_not_over_another);
    tcase_add_test(tests, a_tangle_has_a_limit);
}
