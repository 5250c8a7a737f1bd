/* The options of #image, and art as people really export it. */
#include "base/path.h"
#include "support/art.h"
#include "support/art_files.h"
#include "tpage/texels.h"

#include <png.h>

static const char *const cases[] = {"apng",
                                    "aseprite-flattened",
                                    "aseprite-tag",
                                    "chars",
                                    "gif-disposal",
                                    "json-ignore-empty",
                                    "json-nested-tags",
                                    "json-one-tag",
                                    "json-padding-and-trim",
                                    "json-rotated",
                                    "json-several-files",
                                    "json-stale-image",
                                    "json-tag-twice-unused",
                                    "keep-order",
                                    "key",
                                    "margin-and-spacing",
                                    "png-long-trns",
                                    "series"};

static Colour texel_at(const Compilation *result, const Frame *frame, unsigned x, unsigned y,
                       uint16_t *index) {
    const uint8_t *page = result->pages.items[0].bytes;
    TextureView view = texture_view(&frame->texture);
    Point at = view_texel(&view, x, y);
    Area palette = palette_area(&frame->texture);
    *index = (uint16_t)texel_get(page, frame->texture.depth, at.x, at.y);
    return (Colour)texel_get(page, DEPTH_16_BIT, palette.x + *index, palette.y);
}

/* want.png has the frames in a row. */
START_TEST(each_case_gives_its_picture) {
    const char *folder = source_path(path_join(run->arena, "tests/data/art", cases[_i]));
    const char *path = path_join(run->arena, folder, "case.spr");
    Compilation result;
    compile_scripts(run, &(CompileOptions){0}, &(StringList){&path, 1, 1}, &result);
    const Bitmap *want =
        picture_open(run, run->arena, path_join(run->arena, folder, "want.png"), (Span){0});
    ck_assert_msg(run->diag->messages.count == 0, "%s", messages_of(run));
    const Animation *animation = result.scripts.items[0].animations.items;
    unsigned side = want->image.height;
    size_t first = animation->type == ANIMATION_FONT ? '0' - ' ' : 0;
    ck_assert_uint_eq(animation->frames.count, first + want->image.width / side);
    for (size_t i = 0; i < first; i++) {
        ck_assert(animation->frames.items[i].is_blank);
    }
    for (unsigned i = 0; i < want->image.width * side; i++) {
        unsigned x = i % want->image.width;
        Colour got = texel_at(&result, &animation->frames.items[first + x / side], x % side,
                              i / want->image.width, &(uint16_t){0});
        if (got != (Colour)colour_from_pixel(want->image.pixels[i], INK_SOLID)) {
            ck_abort_msg("%s differs at pixel %u", cases[_i], i);
        }
    }
}
END_TEST

static void save_text(const char *name, const char *text) {
    Image image = image_from_text(text);
    save_png(name, &image);
}

static const char *cut(const char *name, ArtOptions options) {
    Sheet sheet;
    CelList frames;
    return sheet_open(run, run->arena, scratch_path(name), &options, (Span){0}, &sheet) &&
                   sheet_cut(run, &sheet, &options, (Span){0}, &frames)
               ? frames_as_text(&frames)
               : "";
}

START_TEST(a_series_goes_by_number_in_any_letter_case) {
    static const char *const names[] = {"w.png",  "w1.png",   "W02.PNG",
                                        "w9.png", "w010.png", "w10b.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        save_text(names[i], (const char[]){(char)('a' + i), (char)('A' + i), 0});
    }
    save_text("x1.png", "zz");
    scratch_text("w3.png.bak", "");
    scratch_text("._w1.png", "");
    ck_assert(os_make_folder(scratch_path("w4.png")));
    ck_assert_str_eq(cut("w*.png", (ArtOptions){0}), "aA bB cC dD eE fF");
    ck_assert_str_eq(cut("*w*1.png", (ArtOptions){.width = 1, .height = 1}), "b B");
    cut("jump*.png", (ArtOptions){0});
    assert_refused("no file matches");
}
END_TEST

START_TEST(a_grid_has_margins_and_a_range) {
    save_text("a.png", "zzzzz/zazbz/zzzzz/zczdz/zzzzz");
    ArtOptions options = {1, 1, .margin = 1, .spacing = 1, .has_frames = true, 1, 2};
    ck_assert_str_eq(cut("a.png", options), "b c");
    options.has_key = true;
    options.key = 'c' << 16;
    ck_assert_str_eq(cut("a.png", options), "b .");
}
END_TEST

START_TEST(a_key_that_matches_nothing_gets_a_note) {
    save_text("a.png", "ab");
    ck_assert_str_eq(cut("a.png", (ArtOptions){.has_key = true, .key = 0x620000}), "a.");
    ck_assert_uint_eq(run->diag->messages.count, 0);
    ck_assert_str_eq(cut("a.png", (ArtOptions){.has_key = true, .key = 0x600000}), "ab");
    ASSERT_NO_ERRORS(run);
    ck_assert_ptr_nonnull(strstr(messages_of(run), "its top left pixel is 0x610000"));
}
END_TEST

/* Entry N is the red 8N, and `clear` the transparent one, if it is among them. */
static void save_indexed(const char *text, size_t count, size_t clear) {
    Image image = image_from_text(text);
    Buffer file = png_start(image.width, image.height, PNG_COLOR_TYPE_PALETTE);
    uint8_t colours[256 * 3] = {0};
    uint8_t alphas[256];
    for (size_t i = 0; i < count; i++) {
        colours[3 * i] = (uint8_t)(8 * i);
        alphas[i] = i == clear ? 0 : 255;
    }
    png_chunk(&file, "PLTE", (Bytes){colours, 3 * count});
    png_chunk(&file, "tRNS", (Bytes){alphas, count});
    png_chunk(&file, "IDAT", png_pixels(text, true));
    scratch_file("indexed.png", buffer_bytes(&file));
}

static Compilation compile_lines(const char *lines) {
    return compile_art(GAME_CRASH1, NULL, lines);
}

/* The picture is 3 by 1, so it is padded to 4 by 4 and lies in the second row. */
START_TEST(keep_order_keeps_indices_and_palette) {
    static const struct {
        size_t count, clear;
        const char *options;
        unsigned padding;
        Depth depth;
    } forms[] = {{10, 4, "", 4, DEPTH_4_BIT},       {10, 99, "", 10, DEPTH_4_BIT},
                 {16, 99, "", 16, DEPTH_8_BIT},     {64, 4, "", 4, DEPTH_8_BIT},
                 {64, 4, "bits 4", 4, DEPTH_4_BIT}, {10, 99, "key 0x380000", 7, DEPTH_4_BIT}};
    save_indexed("\x09\x02\x05", forms[_i].count, forms[_i].clear);
    Compilation result = compile_lines(arena_printf(
        run->arena, "#sprite A [PageT] #image \"indexed.png\" keep_order %s", forms[_i].options));
    ASSERT_NO_ERRORS(run);
    const Frame *frame = result.scripts.items[0].animations.items[0].frames.items;
    const unsigned wanted[] = {9, 2, 5, forms[_i].padding};
    ck_assert_uint_eq(frame->texture.depth, forms[_i].depth);
    for (unsigned x = 0; x < 4; x++) {
        uint16_t index;
        ck_assert_uint_eq(texel_at(&result, frame, x, 1, &index), x < 3 ? wanted[x] : COLOUR_CLEAR);
        ck_assert_uint_eq(index, wanted[x]);
    }
    Area palette = palette_area(&frame->texture);
    ck_assert_uint_eq(
        texel_get(result.pages.items[0].bytes, DEPTH_16_BIT, palette.x + 8, palette.y), 8);
}
END_TEST

START_TEST(several_lines_fill_one_font) {
    save_text("a.png", "a.b...");
    Compilation result = compile_lines("#font F [PageT] #image \"a.png\" size 2 1 chars \"A!\" "
                                       "#image \"a.png\" size 2 1 frames 0 0 chars \"あ\"");
    ASSERT_NO_ERRORS(run);
    const Animation *font = result.scripts.items[0].animations.items;
    ck_assert_uint_eq(font->frames.count, 0x80 - ' ' + 1);
    for (size_t byte = ' '; byte <= 0x80; byte++) {
        const Frame *glyph = &font->frames.items[byte - ' '];
        ck_assert(glyph->is_blank == (byte != 'A' && byte != '!' && byte != 0x80));
        ck_assert(glyph->advance > 0 && glyph->rise == 400);
    }
}
END_TEST

static const struct {
    const char *lines, *words;
} refusals[] = {
    {"#sprite A [PageT] #image \"a.png\" margin 1", "without the size"},
    {"#sprite A [PageT] #image \"a.png\" size 1 1 spacing 1", "with margin 0 and spacing 1"},
    {"#sprite A [PageT] #image \"a.png\" size 1 1 margin 9", "no whole number"},
    {"#sprite A [PageT] #image \"a.png\" size 1 1 frames 2 4", "no frames 2 to 4"},
    {"#sprite A [PageT] #image \"a.png\" size 1 1 frames 2 1", "no frames 2 to 1"},
    {"#sprite A [PageT] #image \"a.png\" layer \"x\"", "no separate layers"},
    {"#sprite A [PageT] #image \"a.png\" keep_order", "not indexed"},
    {"#sprite A [PageT] #image \"indexed.png\" keep_order bits 16", "no palette to keep"},
    {"#sprite A [PageT] #image \"indexed.png\" keep_order bits 4 size 1 1", "palette is full"},
    {"#sprite A [PageT] #image \"indexed.png\" keep_order bits 4 key 0", "past that many"},
    {"#sprite A [PageT] #image \"a.png\" chars \"a\"", "only a font"},
    {"#font A [PageT] #image \"a.png\" size 1 1 chars \"abc\"", "has 4 cells, but 'chars' names 3"},
    {"#font A [PageT] #image \"a.png\" size 1 1 chars \"abcde\"", "names 5"},
    {"#font A [PageT] #image \"a.png\" size 1 1 chars \"abca\"", "'a' stands twice"},
    {"#font A [PageT] #image \"a.png\" chars \"é\"", "no single glyph"},
    {"#font A [PageT] #image \"a.png\" chars \"a\" #image \"a.png\" chars \"a\"", "already"},
    {"#sprite A [PageT] #image \"two.ase\" size 1 1", "does not scale"},
};

START_TEST(options_that_do_not_suit_give_one_error) {
    AseWriter two = ase_start(2, 2, 32, 0);
    ase_end_frame(&two, 100);
    ase_end_frame(&two, 100);
    scratch_file("two.ase", buffer_bytes(&two.file));
    save_text("a.png", "abcd");
    save_indexed("\x01\x14", 21, 99);
    compile_lines(refusals[_i].lines);
    assert_refused(refusals[_i].words);
}
END_TEST

START_TEST(a_range_counts_within_its_tag_and_keeps_the_timing) {
    const char *file = source_path("tests/data/art/aseprite-tag/art.aseprite");
    Sheet sheet;
    CelList all;
    CelList some;
    ArtOptions options = {.tag = "walk"};
    ck_assert(sheet_open(run, run->arena, file, &options, (Span){0}, &sheet));
    ck_assert(sheet_cut(run, &sheet, &options, (Span){0}, &all));
    options = (ArtOptions){.tag = "walk", .has_frames = true, 1, 2};
    ck_assert(sheet_cut(run, &sheet, &options, (Span){0}, &some));
    ck_assert(some.cels.count == 2 && some.cels.items[0].bitmap == all.cels.items[1].bitmap);
    ck_assert(some.cels.items[0].duration > 0);
    ck_assert(some.tags.count == 1 && some.tags.items[0].first == 0 &&
              some.tags.items[0].last == 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_case_gives_its_picture, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_series_goes_by_number_in_any_letter_case);
    tcase_add_test(tests, a_grid_has_margins_and_a_range);
    tcase_add_test(tests, a_key_that_matches_nothing_gets_a_note);
    tcase_add_loop_test(tests, keep_order_keeps_indices_and_palette, 0, 6);
    tcase_add_test(tests, several_lines_fill_one_font);
    tcase_add_loop_test(tests, options_that_do_not_suit_give_one_error, 0, COUNT_OF(refusals));
    tcase_add_test(tests, a_range_counts_within_its_tag_and_keeps_the_timing);
}
