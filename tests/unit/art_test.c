/* Art comes out of the console's drawing as it went in. */
#include "art/export.h"
#include "base/buffer.h"
#include "emit/item.h"
#include "preview/draw.h"
#include "support/art.h"
#include "tpage/texels.h"

static const Pixel clear = {0};
static const Pixel grey = {99, 148, 66, 255};

/* Draws from the emitted bytes, not from the model that they were made from. */
static Image drawn(const Compilation *result, size_t animation, size_t frame, Pixel ground) {
    ASSERT_NO_ERRORS(run);
    Script script = result->scripts.items[0];
    script.animations = item_decode(run->arena, script.game, script.item, (Span){0});
    return draw_frame(run->arena, &script, animation, frame, &result->pages, ground);
}

static bool look_alike(Pixel a, Pixel b) {
    return a.alpha == b.alpha &&
           (a.alpha == 0 || (a.red == b.red && a.green == b.green && a.blue == b.blue));
}

/* `shown` must be that part of the sheet, centred, with nothing round it. */
static void assert_shows(Image shown, const Image *sheet, unsigned left, unsigned width) {
    unsigned margin_x = (shown.width - width) / 2;
    unsigned margin_y = (shown.height - sheet->height) / 2;
    ck_assert(shown.width >= width && shown.height >= sheet->height);
    for (unsigned i = 0; i < shown.width * shown.height; i++) {
        unsigned x = i % shown.width - margin_x;
        unsigned y = i / shown.width - margin_y;
        if (!look_alike(shown.pixels[i],
                        x < width && y < sheet->height ? *image_at(sheet, left + x, y) : clear)) {
            ck_abort_msg("pixel %d, %d of a %u by %u frame differs", (int)x, (int)y, width,
                         sheet->height);
        }
    }
}

START_TEST(import_then_drawing_returns_the_art) {
    static const unsigned most_colours[] = {15, 255, 2000};
    Random random = {(uint64_t)_i};
    Game game = (Game)(_i % 3 + 1);
    unsigned depth = (unsigned)_i / 3;
    for (int trial = 0; trial < 12; trial++) {
        unsigned width = random_between(&random, 2, 64);
        unsigned height = random_between(&random, 1, 64);
        unsigned count = random_between(&random, 1, 3);
        unsigned colours =
            random_between(&random, 1, MIN(most_colours[depth], width * height * count - 1));
        Image sheet = noisy_image(&random, width * count, height, colours, true);
        save_png("a.png", &sheet);
        Compilation result = compile_art(
            game, NULL,
            arena_printf(run->arena,
                         "#allow stretched #sprite A [PageT] #image \"a.png\" size %u %u bits %u",
                         width, height, 4U << depth));
        ck_assert_uint_eq(run->diag->messages.count, 0);
        for (unsigned frame = 0; frame < count; frame++) {
            assert_shows(drawn(&result, 0, frame, clear), &sheet, frame * width, width);
        }
    }
}
END_TEST

static Image with_random_alpha(Random *random, Image image) {
    static const uint8_t alphas[] = {0, 40, 128, 200, 255};
    for (unsigned i = 0; i < image.width * image.height; i++) {
        image.pixels[i].alpha = alphas[random_between(random, 0, COUNT_OF(alphas) - 1)];
    }
    return image;
}

static void assert_same(Image a, Image b) {
    ck_assert(a.width == b.width && a.height == b.height);
    ck_assert_mem_eq(a.pixels, b.pixels, (size_t)a.width * a.height * sizeof(Pixel));
}

/* The page is noise, so its colours have STP both set and clear, in every blend mode. */
START_TEST(export_then_import_draws_the_same) {
    Random random = {(uint64_t)_i};
    Game game = (Game)(_i % 3 + 1);
    uint8_t *noise = arena_alloc(run->arena, PAGE_BYTES, 1);
    for (size_t i = 0; i < PAGE_BYTES; i += 2) {
        uint32_t word = random_word(&random);
        put_u16(noise + i, (uint16_t)(word >> 29 ? word : word & COLOUR_STP));
    }
    for (unsigned mode = 0; mode < 3; mode++) {
        Compilation before =
            compile_art(game, NULL,
                        arena_printf(run->arena,
                                     "#sprite A [PageT] #tex 0x60A080 %u %d 16 8 0 1 32 16 %s #tex "
                                     "0x60A080 %u %d 64 64 0 %u 32 16",
                                     mode, _i / 3, game == GAME_CRASH1 ? "! 1 3" : "", mode, _i / 3,
                                     random_between(&random, 1, 2)));
        const Animation *animation = &before.scripts.items[0].animations.items[0];
        *ARRAY_PUSH(run->arena, &before.pages) = (Page){animation->eid, noise};
        Exported exported;
        ck_assert(export_animation(run->diag, animation, noise, &exported));
        save_png("a.png", &exported.image);
        Compilation after = compile_art(
            game, NULL,
            arena_printf(run->arena, "#sprite A [PageT] #image \"a.png\" %s", exported.options));
        assert_same(drawn(&before, 0, 0, grey), drawn(&after, 0, 0, grey));
        assert_same(drawn(&before, 0, 1, grey), drawn(&after, 0, 1, grey));
    }
}
END_TEST

static const Texture *first_texture(const Compilation *result) {
    ASSERT_NO_ERRORS(run);
    return &result->scripts.items[0].animations.items[0].frames.items[0].texture;
}

START_TEST(black_and_alpha_suit_the_blend_mode) {
    static const Pixel pixels[] = {{9, 9, 9, 0},       {0, 0, 0, 255},     {7, 7, 7, 255},
                                   {248, 0, 128, 255}, {248, 0, 128, 128}, {0, 0, 0, 128},
                                   {248, 0, 128, 63},  {248, 0, 128, 192}};
    static const Colour expected[][COUNT_OF(pixels)] = {
        {0, 0x0400, 0x0400, 0x401F, 0xC01F, 0x8000, 0, 0x401F},
        {0, 0x8000, 0x8000, 0xC01F, 0xA010, 0x8000, 0x9008, 0xB017},
        {0, 0x8000, 0x8000, 0xC01F, 0xA010, 0x8000, 0x9008, 0xB017},
        {0, 0x8000, 0x8000, 0x401F, 0x401F, 0x8000, 0, 0x401F}};
    Image image = image_new(run->arena, COUNT_OF(pixels), 4);
    memcpy(image.pixels, pixels, sizeof pixels);
    save_png("a.png", &image);
    Compilation result =
        compile_art(GAME_CRASH1, NULL,
                    arena_printf(run->arena, "#sprite A [PageT] #image \"a.png\" blend %d", _i));
    const Texture *texture = first_texture(&result);
    for (unsigned x = 0; x < COUNT_OF(pixels); x++) {
        ck_assert_uint_eq(
            texture_colour_at(result.pages.items[0].bytes, texture, texture->x + x, texture->y),
            expected[_i][x]);
    }
}
END_TEST

START_TEST(the_colours_in_use_choose_the_depth) {
    static const struct {
        unsigned colours, side;
        bool has_holes;
        Depth depth;
    } cases[] = {{15, 8, true, DEPTH_4_BIT},
                 {16, 8, true, DEPTH_8_BIT},
                 {16, 8, false, DEPTH_4_BIT},
                 {17, 8, false, DEPTH_8_BIT},
                 {16, 7, false, DEPTH_8_BIT}};
    Image image =
        noisy_image(&(Random){1}, cases[_i].side, 8, cases[_i].colours, cases[_i].has_holes);
    save_png("a.png", &image);
    Compilation result = compile_art(GAME_CRASH1, NULL, "#sprite A [PageT] #image \"a.png\"");
    ck_assert_int_eq(first_texture(&result)->depth, cases[_i].depth);
}
END_TEST

START_TEST(short_palettes_harm_no_neighbour) {
    static const unsigned colours[] = {1, 3, 17, 3, 17, 1, 16};
    Random random = {7};
    Buffer text = {.arena = run->arena};
    Image images[COUNT_OF(colours)];
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        images[i] = noisy_image(&random, 16, 16, colours[i], i > 2);
        save_png(arena_printf(run->arena, "%zu.png", i), &images[i]);
        buffer_printf(&text, "#sprite A%zu [PageT] #image \"%zu.png\"\n", i, i);
    }
    Compilation result = compile_art((Game)_i, NULL, buffer_text(&text));
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        assert_shows(drawn(&result, i, 0, clear), &images[i], 0, 16);
    }
}
END_TEST

START_TEST(reduction_keeps_holes_and_blending_apart) {
    Random random = {3};
    Image image = with_random_alpha(&random, noisy_image(&random, 64, 64, 900, false));
    save_png("a.png", &image);
    Compilation result = compile_art(GAME_CRASH1, NULL,
                                     _i ? "#sprite A [PageT] #image \"a.png\" blend 0 bits 4 dither"
                                        : "#sprite A [PageT] #image \"a.png\" blend 0 bits 4");
    const Texture *texture = first_texture(&result);
    ck_assert_ptr_nonnull(strstr(messages_of(run), "colours to 16; PSNR"));
    for (unsigned i = 0; i < 64 * 64; i++) {
        Colour colour = texture_colour_at(result.pages.items[0].bytes, texture, texture->x + i % 64,
                                          texture->y + i / 64);
        uint8_t alpha = image.pixels[i].alpha;
        if ((colour == COLOUR_CLEAR) != (alpha < 64) || (colour >= COLOUR_STP) != (alpha == 128)) {
            ck_abort_msg("alpha %u became %04X", alpha, colour);
        }
    }
}
END_TEST

START_TEST(large_art_becomes_fragments) {
    Image sheet = noisy_image(&(Random){5}, 2 * 150, 70, 15, true);
    for (unsigned y = 0; y < 70; y++) {
        memset(image_at(&sheet, 150 + 64, y), 0, 70 * sizeof(Pixel));
    }
    save_png("a.png", &sheet);
    Compilation result =
        compile_art((Game)_i, NULL, "#fraganim A [PageT] #image \"a.png\" size 150 70");
    const Animation *animation = &result.scripts.items[0].animations.items[0];
    ck_assert_uint_eq(animation->fragments_per_frame, 6);
    Exported exported;
    ck_assert(export_animation(run->diag, animation, result.pages.items[0].bytes, &exported));
    unsigned width = exported.image.width / 2;
    for (unsigned frame = 0; frame < 2; frame++) {
        Image cell = image_new(run->arena, width, exported.image.height);
        for (unsigned y = 0; y < cell.height; y++) {
            memcpy(image_at(&cell, 0, y), image_at(&exported.image, frame * width, y),
                   width * sizeof(Pixel));
        }
        assert_shows(cell, &sheet, frame * 150, 150);
    }
}
END_TEST

START_TEST(glyphs_advance_by_their_ink) {
    Image sheet = image_new(run->arena, 3 * 8, 8);
    *image_at(&sheet, 8 + 1, 3) = grey;
    *image_at(&sheet, 16 + 6, 3) = grey;
    save_png("a.png", &sheet);
    Compilation result = compile_art((Game)_i, NULL, "#font F [PageT] #image \"a.png\" size 8 8");
    const Script *script = &result.scripts.items[0];
    const Frame *glyphs = script->animations.items[0].frames.items;
    ck_assert_uint_eq(run->diag->messages.count, 0);
    ck_assert_uint_eq(get_u32(script->item.data + 8), 0);
    /* A texel is 50 of the quad's 400 units. */
    ck_assert_int_eq(glyphs[0].advance, 4 * 50);
    ck_assert_int_eq(glyphs[1].advance, 3 * 50);
    ck_assert_int_eq(glyphs[2].advance, 8 * 50);
}
END_TEST

START_TEST(turned_frames_are_stored_once) {
    Image art = noisy_image(&(Random){9}, 16, 16, 12, true);
    Image sheet = image_new(run->arena, 8 * 16, 16);
    for (unsigned i = 0; i < 8 * 16 * 16; i++) {
        unsigned turn = i / 256;
        unsigned x = (turn & 1 ? ~i : i) % 16;
        unsigned y = (turn & 2 ? ~i : i) / 16 % 16;
        *image_at(&sheet, turn * 16 + i % 16, i / 16 % 16) =
            *image_at(&art, turn & 4 ? y : x, turn & 4 ? x : y);
    }
    save_png("a.png", &sheet);
    Compilation result = compile_art((Game)_i, NULL,
                                     "#sprite A [PageT] #image \"a.png\" size 16 16 #sprite B "
                                     "[PageT] #image \"a.png\" size 16 16 rgb 1");
    const Texture *first = first_texture(&result);
    for (unsigned i = 0; i < 16; i++) {
        const Texture *other =
            &result.scripts.items[0].animations.items[i / 8].frames.items[i % 8].texture;
        ck_assert(other->x == first->x && other->y == first->y && other->clut_y == first->clut_y);
        assert_shows(drawn(&result, 0, i % 8, clear), &sheet, i % 8 * 16, 16);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, import_then_drawing_returns_the_art, 0, 9);
    tcase_add_loop_test(tests, export_then_import_draws_the_same, 0, 12);
    tcase_add_loop_test(tests, black_and_alpha_suit_the_blend_mode, 0, 4);
    tcase_add_loop_test(tests, the_colours_in_use_choose_the_depth, 0, 5);
    tcase_add_loop_test(tests, short_palettes_harm_no_neighbour, GAME_CRASH1, GAME_CRASH3);
    tcase_add_loop_test(tests, reduction_keeps_holes_and_blending_apart, 0, 2);
    tcase_add_loop_test(tests, large_art_becomes_fragments, GAME_CRASH1, GAME_CRASH3);
    tcase_add_loop_test(tests, glyphs_advance_by_their_ink, GAME_CRASH1, GAME_CRASH3);
    tcase_add_loop_test(tests, turned_frames_are_stored_once, GAME_CRASH1, GAME_CRASH3 + 1);
}
