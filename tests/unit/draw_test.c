/* Every expected pixel is worked out by hand from the GPU's rules and the records' layout. */
#include "base/buffer.h"
#include "preview/draw.h"
#include "preview/shade.h"
#include "support/art.h"
#include "support/scripts.h"

enum { STP = 0x8000 };

#define RGB(red, green, blue) ((Colour)((red) | (green) << 5 | (blue) << 10))

/* In five bits: 20, 10 and 3. */
static const Pixel ground = {165, 82, 24, 255};
static const Pixel no_ground = {0};

/* Palette 1, 0 gives index n the red n; palette 2, 0 adds STP. Row 1 is an 8-bit palette that
 * gives n the colour n. */
static uint8_t *new_page(void) {
    uint8_t *page = arena_alloc(run->arena, 65536, 1);
    for (size_t i = 1; i < 256; i++) {
        put_u16(page + 512 + 2 * i, (uint16_t)i);
    }
    for (size_t i = 1; i < 16; i++) {
        put_u16(page + 32 + 2 * i, (uint16_t)i);
        put_u16(page + 64 + 2 * i, (uint16_t)(i | STP));
    }
    return page;
}

/* Hex digits for 4-bit texels from an even x, with a space between rows. */
static void paint(uint8_t *page, size_t left, size_t y, const char *rows) {
    for (size_t x = left; *rows; rows++) {
        if (*rows == ' ') {
            x = left;
            y++;
        } else {
            int index = *rows >= 'a' ? *rows - 'a' + 10 : *rows - '0';
            page[y * 512 + x / 2] |= (uint8_t)(index << x % 2 * 4);
            x++;
        }
    }
}

/* Solid 4 x 4 squares: index n lies at x = 8n, y = 8. */
static uint8_t *page_of_squares(void) {
    uint8_t *page = new_page();
    for (size_t n = 1; n < 16; n++) {
        for (size_t y = 8; y < 12; y++) {
            memset(page + y * 512 + 4 * n, (int)(n * 0x11), 2);
        }
    }
    return page;
}

static PageList pages_of(const uint8_t *bytes) {
    Page *page = ARENA_NEW(run->arena, Page, 1);
    page->bytes = bytes;
    ck_assert(eid_parse("PageT", 5, &page->eid));
    return (PageList){page, 1, 1};
}

/* The script's last animation. */
static Image draw(Game game, const uint8_t *page, const char *text, size_t frame, Pixel behind) {
    Script script = compile_text(run, game, DIALECT_SPR, text);
    ASSERT_NO_ERRORS(run);
    PageList pages = pages_of(page);
    return draw_frame(run->arena, &script, script.animations.count - 1, frame, &pages, behind);
}

/* Each pixel's red as a hex digit, and a dot where nothing is drawn. */
static const char *reds_of(Image image) {
    Buffer out = {.arena = run->arena};
    for (unsigned y = 0; y < image.height; y++) {
        buffer_puts(&out, y ? " " : "");
        for (unsigned x = 0; x < image.width; x++) {
            const Pixel *pixel = image_at(&image, x, y);
            buffer_printf(&out, pixel->alpha ? "%x" : ".", pixel->red >> 3);
        }
    }
    return buffer_text(&out);
}

static void expect_pixel(Pixel pixel, const char *wanted) {
    const char *got =
        arena_printf(run->arena, "%d %d %d %d", pixel.red, pixel.green, pixel.blue, pixel.alpha);
    ck_assert_str_eq(got, wanted);
}

static Pixel draw_texel(Game game, unsigned rgb, unsigned blend, Colour texel, Pixel behind) {
    uint8_t *page = new_page();
    put_u16(page + 4 * 512, texel);
    const char *text =
        arena_printf(run->arena, "#sprite A [PageT]\n#tex %u 2 %u 0 4 0 0 4 4\n", rgb, blend);
    return draw(game, page, text, 0, behind).pixels[0];
}

START_TEST(only_stp_texels_blend) {
    /* 15, 4, 9 with 20, 10, 3 gives 17 7 6, 31 14 12, 5 6 0, and itself. */
    static const char *const blended[] = {"140 57 49 255", "255 115 99 255", "41 49 0 255",
                                          "123 33 74 255"};
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        for (unsigned mode = 0; mode < 4; mode++) {
            expect_pixel(draw_texel(game, 0x808080, mode, RGB(15, 4, 9) | STP, ground),
                         blended[mode]);
            expect_pixel(draw_texel(game, 0x808080, mode, RGB(15, 4, 9), ground), blended[3]);
            expect_pixel(draw_texel(game, 0x808080, mode, 0, ground), "165 82 24 255");
        }
        expect_pixel(draw_texel(game, 0x808080, 3, STP, ground), "0 0 0 255");
        expect_pixel(draw_texel(game, 0x808080, 0, STP, ground), "82 41 8 255");
    }
    Texture quarter = {.red = 128, .green = 128, .blue = 128, .blend = BLEND_ADD_QUARTER};
    expect_pixel(shade_texel(&quarter, RGB(15, 4, 9) | STP, ground), "189 90 41 255");
}
END_TEST

START_TEST(tint_rounds_down_and_saturates) {
    for (Game game = GAME_CRASH1; game <= GAME_CRASH3; game++) {
        /* 20 * 255 / 128 is past 31, 15 * 64 / 128 is 7, and 9 * 192 / 128 is 13. */
        expect_pixel(draw_texel(game, 0xFF40C0, 3, RGB(20, 15, 9), ground), "255 57 107 255");
        /* The tint comes before the blend: 31 7 13 with 20 10 3 averages to 25 8 8. */
        expect_pixel(draw_texel(game, 0xFF40C0, 0, RGB(20, 15, 9) | STP, ground), "206 66 66 255");
        expect_pixel(draw_texel(game, 0, 3, RGB(20, 15, 9), ground), "0 0 0 255");
    }
}
END_TEST

START_TEST(blending_over_no_ground_becomes_alpha) {
    const Colour texel = RGB(16, 0, 0) | STP;
    expect_pixel(draw_texel(GAME_CRASH1, 0x808080, 0, texel, no_ground), "132 0 0 128");
    expect_pixel(draw_texel(GAME_CRASH1, 0x808080, 1, texel, no_ground), "255 0 0 132");
    expect_pixel(draw_texel(GAME_CRASH1, 0x808080, 2, texel, no_ground), "0 0 0 132");
    expect_pixel(draw_texel(GAME_CRASH1, 0x808080, 1, STP, no_ground), "0 0 0 0");
}
END_TEST

START_TEST(eight_bit_texels_use_their_row) {
    uint8_t *page = new_page();
    page[4 * 512 + 132 + 1] = 0xE3;
    Image image =
        draw(GAME_CRASH1, page, "#sprite A [PageT]\n#tex 0x808080 1 3 132 4 0 1 4 4\n", 0, ground);
    expect_pixel(image.pixels[0], "165 82 24 255");
    expect_pixel(image.pixels[1], "24 57 0 255");
}
END_TEST

static const char lettered[] = "12345678 9abcdef0 00000000 f0000001";

START_TEST(all_eight_orientations) {
    static const char *const cases[][3] = {
        {"0 0", "8 4 15 4 8 7 15 7", "12345678 9abcdef. ........ f......1"},
        {"1 3", "15 4 8 4 15 7 8 7", "87654321 .fedcba9 ........ 1......f"},
        {"3 5", "8 7 15 7 8 4 15 4", "f......1 ........ 9abcdef. 12345678"},
        {"2 2", "15 7 8 7 15 4 8 4", "1......f ........ .fedcba9 87654321"},
        {"3 4", "8 7 8 4 15 7 15 4", "f.91 ..a2 ..b3 ..c4 ..d5 ..e6 ..f7 1..8"},
        {"1 2", "15 4 15 7 8 4 8 7", "8..1 7f.. 6e.. 5d.. 4c.. 3b.. 2a.. 19.f"},
        {"0 1", "8 4 8 7 15 4 15 7", "19.f 2a.. 3b.. 4c.. 5d.. 6e.. 7f.. 8..1"},
        {"2 3", "15 7 15 4 8 7 8 4", "1..8 ..f7 ..e6 ..d5 ..c4 ..b3 ..a2 f.91"},
    };
    const char *start = "#sprite A [PageT]\n#tex 0x808080 0 3 264 4 1 0 8 4";
    uint8_t *page = new_page();
    paint(page, 264, 4, lettered);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *turned = arena_printf(run->arena, "%s ! %s\n", start, cases[i][0]);
        const char *cornered = arena_printf(run->arena, "%s {%s}\n", start, cases[i][1]);
        ck_assert_str_eq(reds_of(draw(GAME_CRASH1, page, turned, 0, no_ground)), cases[i][2]);
        ck_assert_str_eq(reds_of(draw(GAME_CRASH2, page, cornered, 0, no_ground)), cases[i][2]);
    }
}
END_TEST

START_TEST(smaller_frames_are_centred) {
    const char *text = "#sprite A [PageT]\n#tex 0x808080 0 3 8 8 1 0 4 4\n"
                       "#tex 0x808080 0 3 16 8 1 0 8 8\n";
    ck_assert_str_eq(reds_of(draw(GAME_CRASH1, page_of_squares(), text, 0, no_ground)),
                     "........ ........ ..1111.. ..1111.. ..1111.. ..1111.. ........ ........");
}
END_TEST

START_TEST(earlier_fragments_cover_later_and_y_is_up) {
    const char *text = "#fraganim A [PageT] 2\n"
                       "#frag 0x808080 0 3 8 8 1 0 4 4 -20 0 20 40\n"
                       "#frag 0x808080 0 3 16 8 1 0 4 4 0 -10 40 30\n"
                       "#frag 0x808080 0 1 24 8 2 0 4 4 -20 0 20 40\n"
                       "#frag 0x808080 0 3 32 8 1 0 4 4 -20 0 20 40\n"
                       "#frag 0x808080 0 3 8 8 1 0 4 4 900 900 900 0\n"
                       "#frag 0x808080 0 3 40 8 1 0 4 4 0 -10 40 30\n";
    static const char *const frames[] = {"1111.. 111122 111122 111122 ..2222",
                                         "7777.. 7777.. 7777.. 7777.. ......",
                                         "...... ..5555 ..5555 ..5555 ..5555"};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        ck_assert_str_eq(reds_of(draw(GAME_CRASH1, page_of_squares(), text, i, no_ground)),
                         frames[i]);
    }
}
END_TEST

START_TEST(fragments_stretch_and_mirror) {
    static const char *const cases[][2] = {
        {"0 0 80 40", "12345678 9abcdef. ........ f......1"},
        {"80 0 0 40", "87654321 .fedcba9 ........ 1......f"},
        {"0 40 80 0", "f......1 ........ 9abcdef. 12345678"},
        {"0 0 16 4", "1122334455667788 99aabbccddeeff.. ................ ff............11"},
    };
    uint8_t *page = new_page();
    paint(page, 8, 4, lettered);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_printf(
            run->arena, "#fraganim A [PageT] 1\n#frag 0x808080 0 3 8 4 1 0 8 4 %s\n", cases[i][0]);
        ck_assert_str_eq(reds_of(draw(GAME_CRASH1, page, text, 0, no_ground)), cases[i][1]);
    }
}
END_TEST

/* A pixel is 100 units. A space is 2 wide and lines are 5 apart; '!' is 1 and advances 4, '#' is
 * 3, advances 5 and rises 1, '%' is 5, and '0' is 9. Equal rows are given once. */
static const char *set_text(Game game, const char *string) {
    Buffer text = {.arena = run->arena};
    buffer_puts(&text, "#font F [PageT]\n#char 0 0 0 0 0 0 0 4 4 200 500\n");
    for (int letter = '!'; letter <= '0'; letter++) {
        buffer_printf(&text, "#char 0x808080 0 3 %d 8 1 0 4 4 %s\n",
                      8 * (letter == '0' ? 9 : letter - ' '), letter == '#' ? "500 100" : "400 0");
    }
    buffer_printf(&text, "#text T F [PageT] \"%s\"\n", string);
    Image image = draw(game, page_of_squares(), buffer_text(&text), 0, no_ground);
    unsigned kept = 1;
    for (unsigned y = 1; y < image.height; y++) {
        size_t size = image.width * sizeof(Pixel);
        if (memcmp(image_at(&image, 0, y), image_at(&image, 0, kept - 1), size) != 0) {
            memmove(image_at(&image, 0, kept++), image_at(&image, 0, y), size);
        }
    }
    unsigned height = image.height;
    image.height = kept;
    return arena_printf(run->arena, "%u: %s", height, reds_of(image));
}

START_TEST(text_follows_the_pen_and_its_escapes) {
    static const char *const cases[][2] = {
        {"! !", "4: 1111..1111"},
        {"#!", "5: 3333..... 3333.1111 .....1111"},
        {"!!~n!", "9: 11111111 ........ 1111...."},
        {"!!~%%!", "9: 11111111 ........ 1111...."},
        {"~c0!~c1~p0!", "4: 11111111"},
        {"~sx800~! !", "4: 1111111111"},
        {"~sy800~!!", "8: 11111111 1111...."},
        {"%02d%%", "4: 999999995555"},
        {"!%2d", "4: 1111..9999"},
        {"!Z!~", "4: 11111111"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(set_text(GAME_CRASH1, cases[i][0]), cases[i][1]);
        ck_assert_str_eq(set_text(GAME_CRASH2, cases[i][0]), cases[i][1]);
    }
}
END_TEST

START_TEST(later_games_have_more_escapes) {
    ck_assert_str_eq(set_text(GAME_CRASH1, "!&!"), "4: 111166661111");
    ck_assert_str_eq(set_text(GAME_CRASH2, "!&!"), "4: 1111");
    ck_assert_str_eq(set_text(GAME_CRASH2, "!~x300~!"), "4: 1111...1111");
    ck_assert_str_eq(set_text(GAME_CRASH2, "!~l!"), "9: 1111.... ........ ....1111");
    ck_assert_str_eq(set_text(GAME_CRASH2, "!~y-100~!"), "5: 1111.... 11111111 ....1111");
}
END_TEST

START_TEST(what_is_missing_leaves_the_ground) {
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR,
                                 "#sprite A [GoneT]\n#tex 0x808080 0 3 8 8 1 0 4 4\n"
                                 "#sprite B [PageT]\n#tex 0x808080 0 3 8 8 1 0 5 4\n"
                                 "#text T NONE [PageT] \"!\"\n#anim V [ModlV] 2\n");
    PageList pages = pages_of(page_of_squares());
    for (size_t animation = 0; animation < 5; animation++) {
        for (size_t frame = 0; frame < 3; frame++) {
            Image image = draw_frame(run->arena, &script, animation, frame, &pages, no_ground);
            ck_assert_str_eq(reds_of(image), animation ? "." : ".... .... .... ....");
        }
    }
}
END_TEST

START_TEST(a_huge_animation_is_scaled_down) {
    const char *text = "#fraganim A [PageT] 2\n"
                       "#frag 0x808080 0 3 8 8 1 0 4 4 -32768 -32768 32767 0\n"
                       "#frag 0x808080 0 3 16 8 1 0 4 4 0 -1 1 0\n";
    Image image = draw(GAME_CRASH1, page_of_squares(), text, 0, no_ground);
    ck_assert_uint_eq(image.width, 1024);
    ck_assert_uint_eq(image.height, 512);
    expect_pixel(*image_at(&image, 1023, 511), "8 0 0 255");
}
END_TEST

START_TEST(very_many_layers_are_scaled_down) {
    Buffer text = {.arena = run->arena};
    buffer_puts(&text, "#fraganim A [PageT] 1001\n#frag 1 0 3 8 8 1 0 4 4 0 0 4 4\n");
    for (size_t i = 0; i < 1000; i++) {
        buffer_puts(&text, "#frag 1 0 3 8 8 1 0 4 4 0 0 1024 1024\n");
    }
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR, buffer_text(&text));
    /* 1000 layers of 128 x 128 are past 8 million pixels, and of 64 x 64 are not. */
    ck_assert_uint_eq(stage_of(&script, 0).width, 64);
}
END_TEST

static void scramble(Random *random, void *memory, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)memory)[i] = (uint8_t)random_word(random);
    }
}

/* After an error a frame's fields may be anything. Half of them are kept small enough to draw. */
START_TEST(faulty_frames_stay_inside_the_picture) {
    Random random = {7};
    PageList pages = pages_of(page_of_squares());
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR,
                                 "#fraganim A [PageT] 1\n#frag 1 0 3 8 8 1 0 4 4 0 0 4 4\n");
    Frame *frame = &script.animations.items[0].frames.items[0];
    Texture *texture = &frame->texture;
    for (unsigned trial = 0; trial < 60; trial++) {
        scramble(&random, texture, offsetof(Texture, has_corners));
        scramble(&random, texture->corners, sizeof texture->corners);
        texture->has_corners = trial % 12 == 0;
        frame->x2 = (int16_t)random_word(&random);
        if (trial % 2 == 0) {
            texture->depth %= 3;
            texture->orientation = (Orientation){(uint8_t)(trial % 4), (uint8_t)(trial % 6)};
            texture->width %= 200;
            texture->height %= 200;
        }
        Image image = draw_frame(run->arena, &script, 0, 0, &pages, ground);
        ck_assert(image.width >= 1 && image.width <= LARGEST_STAGE);
        ck_assert(image.height >= 1 && image.height <= LARGEST_STAGE);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, only_stp_texels_blend);
    tcase_add_test(tests, tint_rounds_down_and_saturates);
    tcase_add_test(tests, blending_over_no_ground_becomes_alpha);
    tcase_add_test(tests, eight_bit_texels_use_their_row);
    tcase_add_test(tests, all_eight_orientations);
    tcase_add_test(tests, smaller_frames_are_centred);
    tcase_add_test(tests, earlier_fragments_cover_later_and_y_is_up);
    tcase_add_test(tests, fragments_stretch_and_mirror);
    tcase_add_test(tests, text_follows_the_pen_and_its_escapes);
    tcase_add_test(tests, later_games_have_more_escapes);
    tcase_add_test(tests, what_is_missing_leaves_the_ground);
    tcase_add_test(tests, a_huge_animation_is_scaled_down);
    tcase_add_test(tests, very_many_layers_are_scaled_down);
    tcase_add_test(tests, faulty_frames_stay_inside_the_picture);
}
