/* GIF and APNG play as in a browser; odd PNG and TIM files are read, and damaged ones refused. */
#include "support/art_files.h"

#include <gif_lib.h>
#include <png.h>

enum { KEEP, CLEAR, UNDO };

typedef struct {
    const char *text;
    unsigned x, y, disposal, hundredths;
} Step;

static const Step steps[] = {{"aaa/aaa/aa.", 0, 0, KEEP, 5},
                             {"b./.b", 1, 1, UNDO, 0},
                             {"c.", 0, 0, CLEAR, 1},
                             {"d", 2, 2, KEEP, 200}};

static void assert_plays_the_steps(Bytes file) {
    Sheet sheet = open_bytes(file, (ArtOptions){0});
    ASSERT_NO_ERRORS(run);
    const Cel *cels = sheet.decoded.frames.cels.items;
    ck_assert_str_eq(frames_as_text(&sheet.decoded.frames),
                     "aaa/aaa/aa. aaa/aba/aab caa/aaa/aa. ..a/aaa/aad");
    ck_assert(cels[0].duration == 50 && cels[1].duration == 100 && cels[2].duration == 100 &&
              cels[3].duration == 2000);
}

static int append_to(GifFileType *gif, const GifByteType *data, int size) {
    buffer_append(gif->UserData, data, (size_t)size);
    return size;
}

static void put_gif_step(GifFileType *gif, const Step *step, bool interlaces, ColorMapObject *map) {
    static const unsigned interlaced_rows[] = {0, 2, 1};
    Image image = image_from_text(step->text);
    GifByteType block[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){(int)step->disposal + 1, false, (int)step->hundredths, '.'}, block);
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof block, block);
    EGifPutComment(gif, "between a frame and its control block");
    EGifPutImageDesc(gif, (int)step->x, (int)step->y, (int)image.width, (int)image.height,
                     interlaces, map);
    for (unsigned i = 0; i < image.height; i++) {
        size_t row = interlaces && image.height == 3 ? interlaced_rows[i] : i;
        EGifPutLine(gif, arena_copy(run->arena, step->text + row * (image.width + 1), image.width),
                    (int)image.width);
    }
}

static Buffer gif_of(const Step *list, size_t count, int side, bool interlaces,
                     bool has_local_palettes) {
    Buffer file = {.arena = run->arena};
    GifColorType colours[128] = {{0}};
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        colours[i].Red = (GifByteType)i;
    }
    ColorMapObject map = {COUNT_OF(colours), 7, false, colours};
    GifFileType *gif = EGifOpen(&file, append_to, NULL);
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, side, side, 8, 'z', has_local_palettes ? NULL : &map);
    for (size_t i = 0; i < count; i++) {
        put_gif_step(gif, &list[i % COUNT_OF(steps)], interlaces, has_local_palettes ? &map : NULL);
    }
    EGifCloseFile(gif, NULL);
    return file;
}

START_TEST(a_gif_plays_its_patches) {
    /* The first frame enlarges a picture that is too small. */
    Buffer file = gif_of(steps, COUNT_OF(steps), _i == 3 ? 1 : 3, _i == 1, _i == 2);
    if (_i == 4) {
        file.size--;
        buffer_append(&file, "\0;", 2);
    }
    assert_plays_the_steps(buffer_bytes(&file));
}
END_TEST

static void put_control(Buffer *file, uint32_t sequence, const Step *step, bool is_laid_over) {
    Image image = image_from_text(step->text);
    const uint32_t fields[] = {sequence, image.width, image.height,
                               step->x,  step->y,     step->hundredths << 16};
    uint8_t control[26] = {[24] = (uint8_t)step->disposal, is_laid_over};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        png_save_uint_32(control + 4 * i, fields[i]);
    }
    png_chunk(file, "fcTL", (Bytes){control, sizeof control});
}

static void put_palette(Buffer *file, size_t alpha_count) {
    uint8_t colours[128 * 3] = {0};
    uint8_t alphas[256];
    for (size_t i = 0; i < COUNT_OF(alphas); i++) {
        colours[i % 128 * 3] = i % 128;
        alphas[i] = i == '.' ? 0 : 255;
    }
    png_chunk(file, "PLTE", (Bytes){colours, sizeof colours});
    png_chunk(file, "tRNS", (Bytes){alphas, alpha_count});
}

static Buffer apng_of(uint32_t claimed_count, bool has_still, bool is_indexed, bool is_laid_over) {
    Buffer file = png_start(3, 3, is_indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA);
    uint8_t animation[8] = {0};
    png_save_uint_32(animation, claimed_count);
    png_chunk(&file, "acTL", (Bytes){animation, sizeof animation});
    if (is_indexed) {
        put_palette(&file, 128);
    }
    if (has_still) {
        png_chunk(&file, "IDAT", png_pixels("zzz/zzz/zzz", is_indexed));
    }
    for (uint32_t i = 0, sequence = 0; i < COUNT_OF(steps); i++) {
        Bytes pixels = png_pixels(steps[i].text, is_indexed);
        put_control(&file, sequence++, &steps[i], is_laid_over);
        /* Each frame's data comes in two chunks. */
        for (size_t half = 0; half < 2; half++) {
            Buffer data = {.arena = run->arena};
            if (i || has_still) {
                png_save_uint_32(buffer_extend(&data, 4), sequence++);
            }
            buffer_append(&data, pixels.data + 5 * half, half ? pixels.size - 5 : 5);
            png_chunk(&file, i || has_still ? "fdAT" : "IDAT", buffer_bytes(&data));
        }
    }
    png_chunk(&file, "IEND", (Bytes){0});
    return file;
}

START_TEST(an_apng_plays_its_patches) {
    Buffer file = apng_of(4, _i & 1, _i & 2, true);
    assert_plays_the_steps(buffer_bytes(&file));
}
END_TEST

START_TEST(an_apng_patch_can_replace_with_transparency) {
    Buffer file = apng_of(4, false, false, false);
    Sheet sheet = open_bytes(buffer_bytes(&file), (ArtOptions){0});
    ck_assert_str_eq(frames_as_text(&sheet.decoded.frames),
                     "aaa/aaa/aa. aaa/ab./a.b c.a/aaa/aa. ..a/aaa/aad");
}
END_TEST

START_TEST(an_animation_cut_anywhere_is_refused) {
    enum { IEND_SIZE = 12 };
    Buffer file = _i ? apng_of(4, true, false, true) : gif_of(steps, 4, 3, false, false);
    for (size_t size = 8; size < file.size - (_i ? IEND_SIZE : 0); size++) {
        Decoded decoded = {.arena = run->arena};
        (_i ? png_decode : gif_decode)(&decoded, (Bytes){file.data, size});
        ck_assert_msg(decoded.fault && strstr(decoded.fault, "cut short"), "at %zu", size);
    }
}
END_TEST

START_TEST(limits_hold_for_animations) {
    static const char *const words[] = {"is 16385 by 16385", "4 frames, of 4096 by 4096",
                                        "8193 frames", "8193 frames"};
    Buffer file = _i == 3 ? apng_of(8193, false, false, true)
                          : gif_of(steps, _i == 2 ? 8193 : 4,
                                   _i == 0   ? 16385
                                   : _i == 1 ? 4096
                                             : 3,
                                   false, false);
    open_bytes(buffer_bytes(&file), (ArtOptions){0});
    assert_refused(words[_i]);
    ck_assert_uint_eq(reported(run, CHECK_LIMIT), 1);
}
END_TEST

START_TEST(only_chunks_that_matter_must_be_sound) {
    static const char *const damaged[] = {"none", "iCCP", "tRNS", "IDAT"};
    Buffer file = png_start(2, 1, PNG_COLOR_TYPE_PALETTE);
    png_chunk(&file, "iCCP", (Bytes){(const uint8_t *)"junk", 4});
    file.data[file.size - 1] ^= _i == 1;
    put_palette(&file, 256);
    file.data[file.size - 1] ^= _i == 2;
    png_chunk(&file, "IDAT", png_pixels("a.", true));
    file.data[file.size - 1] ^= _i == 3;
    png_chunk(&file, "IEND", (Bytes){0});
    Sheet sheet = open_bytes(buffer_bytes(&file), (ArtOptions){0});
    if (_i < 2) {
        ck_assert_str_eq(frames_as_text(&sheet.decoded.frames), "a.");
    } else {
        assert_refused(arena_printf(run->arena, "its %s chunk is damaged", damaged[_i]));
    }
}
END_TEST

static Bytes words_of(const uint16_t *words, size_t count) {
    Buffer file = {.arena = run->arena};
    for (size_t i = 0; i < count; i++) {
        buffer_u16(&file, words[i]);
    }
    return buffer_bytes(&file);
}

/* A row of three pixels takes five words, with a byte to spare. */
START_TEST(a_tim_may_have_24_bits) {
    static const uint16_t tim[] = {0x10, 0,        3, 0,   32, 0,   0,        0, 5,   2,
                                   'a',  'b' << 8, 0, 'c', 0,  'd', 'e' << 8, 0, 'f', 0};
    Sheet sheet = open_bytes(words_of(tim, COUNT_OF(tim)), (ArtOptions){0});
    ck_assert_str_eq(frames_as_text(&sheet.decoded.frames), "abc/def");
}
END_TEST

/* The reds 8 and 12 of 31 widen to 'B' and 'c'. */
START_TEST(a_tims_palette_block_may_be_padded_or_misstate_its_length) {
    static const uint16_t padded[] = {0x10, 0, 8, 0, 28, 0,  0, 0, 2, 1, 8, 12,    0,
                                      0,    0, 0, 0, 0,  14, 0, 0, 0, 1, 1, 0x0110};
    static const uint16_t misstated[] = {0x10, 0,  8,  0, 20, 0, 0, 0, 2,     1,
                                         8,    12, 14, 0, 0,  0, 1, 1, 0x0110};
    Sheet sheet = open_bytes(_i ? words_of(misstated, COUNT_OF(misstated))
                                : words_of(padded, COUNT_OF(padded)),
                             (ArtOptions){0});
    ck_assert_str_eq(frames_as_text(&sheet.decoded.frames), "BccB");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_gif_plays_its_patches, 0, 5);
    tcase_add_loop_test(tests, an_apng_plays_its_patches, 0, 4);
    tcase_add_test(tests, an_apng_patch_can_replace_with_transparency);
    tcase_add_loop_test(tests, an_animation_cut_anywhere_is_refused, 0, 2);
    tcase_add_loop_test(tests, limits_hold_for_animations, 0, 4);
    tcase_add_loop_test(tests, only_chunks_that_matter_must_be_sound, 0, 4);
    tcase_add_test(tests, a_tim_may_have_24_bits);
    tcase_add_loop_test(tests, a_tims_palette_block_may_be_padded_or_misstate_its_length, 0, 2);
}
