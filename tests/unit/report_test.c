/* The pictures that a preview writes, read back through libpng. */
#include "preview/report.h"
#include "support/scripts.h"

#include <png.h>

/* Row 0 has a palette at 1, 0 of clear, red and green. Texel 0, 4 is red and 8, 4 green, and the
 * last word of the page holds something else. */
static Report build_report(void) {
    uint8_t *bytes = arena_alloc(run->arena, 65536, 1);
    put_u16(bytes + 34, 0x001F);
    put_u16(bytes + 36, 0x03E0);
    bytes[4 * 512] = 1;
    bytes[4 * 512 + 4] = 2;
    bytes[65535] = 0xF0;
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR,
                                 "#sprite A [PageT]\n#tex 0x808080 0 3 0 4 1 0 4 4\n"
                                 "#tex 0x808080 0 3 8 4 1 0 4 4\n");
    Page page = {script.animations.items[0].eid, bytes};
    Input input = {.scripts = {&script, 1, 1}, .pages = {&page, 1, 1}};
    Report report = {.arena = run->arena};
    report_add(&report, &(ReportSubject){.title = "a.spr", .input = &input, .faults = run->diag});
    report_finish(&report, false);
    return report;
}

static const char *pixel_of(const Report *report, const char *name, unsigned x, unsigned y) {
    for (size_t i = 0; i < report->files.count; i++) {
        const ReportFile *file = &report->files.items[i];
        png_image png = {.version = PNG_IMAGE_VERSION};
        if (strcmp(file->name, name) == 0) {
            ck_assert(
                png_image_begin_read_from_memory(&png, file->content.data, file->content.size));
            uint8_t *pixels = arena_alloc(run->arena, (size_t)png.width * png.height, 4);
            ck_assert(png_image_finish_read(&png, NULL, pixels, 0, NULL));
            ck_assert(x < png.width && y < png.height);
            return hex_of((Bytes){pixels + ((size_t)y * png.width + x) * 4, 4});
        }
    }
    return "no such file";
}

START_TEST(a_strip_has_its_frames_side_by_side) {
    Report report = build_report();
    ck_assert_str_eq(pixel_of(&report, "anim-0-0-a-strip-dark.png", 0, 0), "ff0000ff");
    ck_assert_str_eq(pixel_of(&report, "anim-0-0-a-strip-dark.png", 4, 0), "00ff00ff");
    ck_assert_str_eq(pixel_of(&report, "anim-0-0-a-strip-dark.png", 7, 3), "181821ff");
    ck_assert_str_eq(pixel_of(&report, "anim-0-0-a-strip-light.png", 7, 3), "d6d6deff");
    ck_assert_str_eq(pixel_of(&report, "anim-0-0-a-light.png", 0, 0), "ff0000ff");
}
END_TEST

START_TEST(a_map_shows_sprites_palettes_and_other_data) {
    Report report = build_report();
    const char *map = "page-0-paget-map.png";
    ck_assert_str_eq(pixel_of(&report, map, 8, 4), "00ff00ff");
    ck_assert_str_eq(pixel_of(&report, map, 17 * 4 + 3, 0), "ff0000ff");
    ck_assert_str_eq(pixel_of(&report, map, 500, 50), "00000000");
    ck_assert_str_eq(pixel_of(&report, map, 1023, 127), "747474ff");
    Bytes page = report.files.items[report.files.count - 1].content;
    const char *html = arena_copy(run->arena, page.data, page.size);
    /* Two frames of 8 bytes and a palette of 32, in a page with a header of 16. */
    ck_assert(strstr(html, ">48 bytes used here"));
    ck_assert(strstr(html, ">2 bytes of other data"));
    ck_assert(strstr(html, ">65470 bytes blank"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_strip_has_its_frames_side_by_side);
    tcase_add_test(tests, a_map_shows_sprites_palettes_and_other_data);
}
