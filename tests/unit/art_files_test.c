/* The same picture gives the same page however it was saved. */
#include "base/buffer.h"
#include "support/art.h"

#include <png.h>

enum { SIDE = 8 };

/* Four greys that two bits can hold; the second is transparent. */
static unsigned shade_at(unsigned x, unsigned y) {
    return (x + x * y + y / 2) % 4;
}

static Compilation import(const char *file, const char *options) {
    return compile_art(
        GAME_CRASH1, NULL,
        arena_printf(run->arena, "#sprite A [PageT] #image \"%s\" %s", file, options));
}

static void assert_same_result(Compilation a, Compilation b) {
    ASSERT_NO_ERRORS(run);
    ck_assert(bytes_equal(a.scripts.items[0].item, b.scripts.items[0].item));
    ck_assert_mem_eq(a.pages.items[0].bytes, b.pages.items[0].bytes, PAGE_BYTES);
}

static Image greys(void) {
    Image image = image_new(run->arena, SIDE, SIDE);
    for (unsigned i = 0; i < SIDE * SIDE; i++) {
        uint8_t grey = (uint8_t)(85 * shade_at(i % SIDE, i / SIDE));
        image.pixels[i] = (Pixel){grey, grey, grey, grey == 85 ? 0 : 255};
    }
    return image;
}

static void assert_is_the_greys(const char *file) {
    Image image = greys();
    save_png("plain.png", &image);
    assert_same_result(import("plain.png", ""), import(file, ""));
}

static const struct {
    int type, bits;
} png_forms[] = {
    {PNG_COLOR_TYPE_GRAY, 2},        {PNG_COLOR_TYPE_GRAY, 4},      {PNG_COLOR_TYPE_GRAY, 8},
    {PNG_COLOR_TYPE_GRAY, 16},       {PNG_COLOR_TYPE_PALETTE, 2},   {PNG_COLOR_TYPE_PALETTE, 8},
    {PNG_COLOR_TYPE_RGB, 8},         {PNG_COLOR_TYPE_RGB, 16},      {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {PNG_COLOR_TYPE_RGB_ALPHA, 16}};

static void write_rows(png_structp png, int type, int bits) {
    unsigned full = (1U << bits) - 1;
    unsigned channels = (type & PNG_COLOR_MASK_COLOR && type != PNG_COLOR_TYPE_PALETTE ? 3U : 1U) +
                        (type & PNG_COLOR_MASK_ALPHA ? 1U : 0U);
    png_set_packing(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (unsigned y = 0; y < SIDE; y++) {
            Buffer row = {.arena = run->arena};
            for (unsigned i = 0; i < SIDE * channels; i++) {
                unsigned shade = shade_at(i / channels, y);
                bool is_alpha = type & PNG_COLOR_MASK_ALPHA && i % channels == channels - 1;
                unsigned value = type == PNG_COLOR_TYPE_PALETTE ? 3 - shade
                                 : is_alpha                     ? (shade != 1) * full
                                                                : shade * full / 3;
                memset(buffer_extend(&row, bits == 16 ? 2 : 1), (uint8_t)value, bits == 16 ? 2 : 1);
            }
            png_write_row(png, row.data);
        }
    }
}

START_TEST(every_kind_of_png_gives_the_same) {
    int type = png_forms[_i / 2].type;
    int bits = png_forms[_i / 2].bits;
    FILE *file = os_open(scratch_path("other.png"), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, bits, type, _i % 2, 0, 0);
    png_set_gAMA_fixed(png, info, PNG_FP_1);
    png_uint_16 third = (png_uint_16)(((1U << bits) - 1) / 3);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        /* At 8 bits most of the palette is unused. */
        png_color palette[256] = {
            {255, 255, 255}, {170, 170, 170}, {1, 2, 3}, {0, 0, 0}, {200, 0, 0}};
        png_set_PLTE(png, info, palette, 1 << bits);
        png_set_tRNS(png, info, (const png_byte[]){255, 255, 0}, 3, NULL);
    } else if (!(type & PNG_COLOR_MASK_ALPHA)) {
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){0, third, third, third, third});
    }
    png_write_info(png, info);
    write_rows(png, type, bits);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    assert_is_the_greys("other.png");
}
END_TEST

static void start_block(Buffer *tim, unsigned words, unsigned rows) {
    buffer_u32(tim, 12 + 2 * words * rows);
    buffer_u32(tim, 0);
    buffer_u32(tim, words | rows << 16);
}

START_TEST(every_kind_of_tim_gives_the_same) {
    static const uint16_t colours[16] = {0x8000, 0, 0x56B5, 0x7FFF};
    unsigned bits = 4U << _i;
    Buffer tim = {.arena = run->arena};
    buffer_u32(&tim, 0x10);
    buffer_u32(&tim, (unsigned)_i | (bits < 16 ? 8 : 0));
    for (unsigned i = 0; bits < 16 && i < 16; i++) {
        if (i == 0) {
            start_block(&tim, 16, 1);
        }
        buffer_u16(&tim, colours[i]);
    }
    start_block(&tim, SIDE * bits / 16, SIDE);
    for (unsigned i = 0, word = 0; i < SIDE * SIDE; i++) {
        unsigned shade = shade_at(i % SIDE, i / SIDE);
        word |= (bits < 16 ? shade : colours[shade]) << i * bits % 16;
        if ((i + 1) * bits % 16 == 0) {
            buffer_u16(&tim, (uint16_t)word);
            word = 0;
        }
    }
    scratch_file("a.tim", buffer_bytes(&tim));
    assert_is_the_greys("a.tim");
    scratch_file("a.tim", (Bytes){tim.data, tim.size - 1});
    import("a.tim", "");
    ck_assert_uint_eq(reported(run, CHECK_ART), 1);
}
END_TEST

#define TRIMMED                                                                                    \
    "{'frame':{'x':8,'y':0,'w':2,'h':3},'spriteSourceSize':{'x':5,'y':1,'w':2,'h':3},'sourceSize'" \
    ":{'w':8,'h':8},'duration':70}"
#define WHOLE "{'frame':{'x':0,'y':0,'w':8,'h':8}}"
#define TAGS "'frameTags':[{'name':'end','from':1,'to':2,'direction':'pingpong','repeat':'2'}]"

static void save_json(const char *text) {
    char *json = arena_string(run->arena, text);
    for (char *at = json; (at = strchr(at, '\''));) {
        *at = '"';
    }
    scratch_text("packed.json", json);
}

static const char *const exports[] = {
    "{'frames':[" TRIMMED "," WHOLE "," TRIMMED "],'meta':{" TAGS "}}",
    "\xEF\xBB\xBF{'frames':{'z 10':" TRIMMED ",'z 9':" WHOLE ",'a':" TRIMMED
    "},\r\n'meta':{'image':'C:\\\\Art\\\\PACKED.png'," TAGS "}}",
};

START_TEST(aseprite_cels_give_whole_frames_in_file_order) {
    Image packed = noisy_image(&(Random){2}, 10, 8, 9, false);
    Image strip = image_new(run->arena, 24, 8);
    for (unsigned i = 0; i < 64; i++) {
        *image_at(&strip, 8 + i % 8, i / 8) = *image_at(&packed, i % 8, i / 8);
    }
    for (unsigned i = 0; i < 12; i++) {
        *image_at(&strip, i / 6 * 16 + 5 + i % 2, 1 + i / 2 % 3) =
            *image_at(&packed, 8 + i % 2, i / 2 % 3);
    }
    save_png("packed.png", &packed);
    save_png("strip.png", &strip);
    save_json(exports[_i]);
    assert_same_result(import("strip.png", "size 8 8"), import("packed.json", ""));
    const Animation *tagged =
        import("packed.json", "tag \"end\"").scripts.items[0].animations.items;
    ck_assert_uint_eq(tagged->frames.count, 2);
    ck_assert_uint_eq(tagged->durations.items[1], 70);
    const Tag *tag = tagged->tags.items;
    ck_assert(tag->first == 0 && tag->last == 1 && tag->direction == PLAY_PINGPONG &&
              tag->repeat == 2);
}
END_TEST

static const struct {
    const char *json, *options, *words;
} refusals[] = {
    {"{'frames':[" WHOLE "]", "", "line 1"},
    {"{'frames':[]}", "", "no \"frames\""},
    {"{'frames':[" TRIMMED "]}", "", "lies outside"},
    {"{'frames':[{'frame':{'x':-1,'y':0,'w':8,'h':8}}]}", "", "\"x\" of frame 0"},
    {"{'frames':[" WHOLE "],'meta':{" TAGS "}}", "tag \"end\"", "missing frames"},
    {"{'frames':[" WHOLE "," WHOLE "," WHOLE "],'meta':{" TAGS "}}", "tag \"End\"",
     "its tags are \"end\""},
    {"{'frames':[" WHOLE "]}", "size 4 4", "leave the size out"},
    {"{'frames':[" WHOLE "]}", "bist 4", "'bits'"},
};

START_TEST(a_faulty_export_gives_one_error) {
    Image image = greys();
    save_png("packed.png", &image);
    save_json(refusals[_i].json);
    import("packed.json", refusals[_i].options);
    ck_assert_msg(run->diag->messages.count == 1 && run->diag->error_count == 1 &&
                      strstr(messages_of(run), refusals[_i].words),
                  "%s", messages_of(run));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_kind_of_png_gives_the_same, 0, 2 * COUNT_OF(png_forms));
    tcase_add_loop_test(tests, every_kind_of_tim_gives_the_same, 0, 3);
    tcase_add_loop_test(tests, aseprite_cels_give_whole_frames_in_file_order, 0, COUNT_OF(exports));
    tcase_add_loop_test(tests, a_faulty_export_gives_one_error, 0, COUNT_OF(refusals));
}
