/* Files are taken apart here as the PNG and APNG specifications describe them. */
#include "base/buffer.h"
#include "image/png_write.h"
#include "support/support.h"

#include <png.h>
#include <zlib.h>

static Image noise(Random *random, unsigned width, unsigned height) {
    Image image = image_new(run->arena, width, height);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        uint32_t word = random_word(random);
        image.pixels[i] = (Pixel){(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                                  i % 3 ? (uint8_t)(word >> 24) : 0};
    }
    return image;
}

static void expect_still(Bytes file, const Image *wanted) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert(png_image_begin_read_from_memory(&png, file.data, file.size));
    ck_assert_uint_eq(png.format, PNG_FORMAT_RGBA);
    ck_assert(png.width == wanted->width && png.height == wanted->height);
    Image got = image_new(run->arena, png.width, png.height);
    ck_assert(png_image_finish_read(&png, NULL, got.pixels, 0, NULL));
    ck_assert(memcmp(got.pixels, wanted->pixels, (size_t)got.width * got.height * 4) == 0);
}

START_TEST(a_png_keeps_every_pixel) {
    Random random = {1};
    static const unsigned sizes[][2] = {{1, 1}, {7, 3}, {200, 150}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Image image = noise(&random, sizes[i][0], sizes[i][1]);
        expect_still(png_encode(run->arena, &image), &image);
    }
}
END_TEST

static void expect_rows(const uint8_t *data, uint32_t size, const Image *wanted) {
    size_t row_size = (size_t)wanted->width * 4;
    uLongf room = (uLongf)((row_size + 1) * wanted->height);
    uint8_t *rows = arena_alloc(run->arena, room, 1);
    ck_assert_int_eq(uncompress(rows, &room, data, size), Z_OK);
    for (unsigned y = 0; y < wanted->height; y++, rows += row_size + 1) {
        ck_assert(rows[0] == 0 && memcmp(rows + 1, image_at(wanted, 0, y), row_size) == 0);
    }
}

/* The chunks' names and numbers, after checking each CRC and each frame's pixels. */
static const char *describe_chunks(Bytes file, const Image *frames) {
    Buffer out = {.arena = run->arena};
    for (size_t at = 8; at < file.size;) {
        uint32_t size = png_get_uint_32(file.data + at);
        const uint8_t *data = file.data + at + 8;
        const char *name = arena_copy(run->arena, data - 4, 4);
        ck_assert_uint_eq(png_get_uint_32(data + size), crc32(0, data - 4, size + 4));
        buffer_printf(&out, "%s%s", out.size ? ", " : "", name);
        if (strcmp(name, "acTL") == 0) {
            buffer_printf(&out, " %u %u", png_get_uint_32(data), png_get_uint_32(data + 4));
        } else if (strcmp(name, "fcTL") == 0) {
            ck_assert(size == 26 && !get_u32(data + 12) && !get_u32(data + 16) &&
                      !get_u16(data + 24));
            buffer_printf(&out, " %u %ux%u %u/%u", png_get_uint_32(data), png_get_uint_32(data + 4),
                          png_get_uint_32(data + 8), png_get_uint_16(data + 20),
                          png_get_uint_16(data + 22));
        } else if (strcmp(name, "fdAT") == 0) {
            buffer_printf(&out, " %u", png_get_uint_32(data));
            expect_rows(data + 4, size - 4, frames++);
        } else if (strcmp(name, "IDAT") == 0) {
            expect_rows(data, size, frames++);
        }
        at += 12 + (size_t)size;
    }
    return buffer_text(&out);
}

START_TEST(an_apng_holds_each_frame_and_its_delay) {
    Random random = {2};
    const Image frames[] = {noise(&random, 90, 70), noise(&random, 90, 70), noise(&random, 90, 70)};
    Bytes file = apng_encode(run->arena, frames, (const unsigned[]){1, 63, 4}, 3, 30);
    ck_assert_str_eq(describe_chunks(file, frames),
                     "IHDR, acTL 3 0, fcTL 0 90x70 1/30, IDAT, fcTL 1 90x70 63/30, fdAT 2, "
                     "fcTL 3 90x70 4/30, fdAT 4, IEND");
    expect_still(file, &frames[0]);
}
END_TEST

START_TEST(a_delay_past_sixteen_bits_repeats_the_frame) {
    Random random = {3};
    Image frame = noise(&random, 2, 2);
    Bytes file = apng_encode(run->arena, &frame, (const unsigned[]){65536}, 1, 25);
    ck_assert_str_eq(describe_chunks(file, (const Image[]){frame, frame}),
                     "IHDR, acTL 2 0, fcTL 0 2x2 65535/25, IDAT, fcTL 1 2x2 1/25, fdAT 2, IEND");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_png_keeps_every_pixel);
    tcase_add_test(tests, an_apng_holds_each_frame_and_its_delay);
    tcase_add_test(tests, a_delay_past_sixteen_bits_repeats_the_frame);
}
