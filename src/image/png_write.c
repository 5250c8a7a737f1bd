#include "image/png_write.h"

#include "base/buffer.h"

#include <png.h>
#include <zlib.h>

enum {
    SIGNATURE_BYTES = 8,
    /* A chunk is its length and name, its data, and a CRC. */
    CHUNK_HEAD_BYTES = 8,
    CHUNK_TAIL_BYTES = 4,
};

_Static_assert(sizeof(Pixel) == 4, "a row of pixels is a row of the file");

static void append_output(png_structp png, png_bytep data, size_t size) {
    buffer_append(png_get_io_ptr(png), data, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

/* Writing a valid picture to memory fails only for want of memory. */
static void fail(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
    out_of_memory();
}

/* Writes the signature and the header of a picture of that size. */
static png_structp start_file(Buffer *out, const Image *image) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info) {
        out_of_memory();
    }
    png_set_write_fn(png, out, append_output, flush_nothing);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Art of few colours packs best, and fastest, unfiltered. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_write_info(png, info);
    png_destroy_info_struct(png, &info);
    return png;
}

static void write_chunk(png_structp png, const char *name, Bytes data) {
    png_write_chunk(png, (png_const_bytep)name, data.data, data.size);
}

static void end_file(png_structp png) {
    write_chunk(png, "IEND", (Bytes){0});
    png_destroy_write_struct(&png, NULL);
}

static Bytes encode(Arena *arena, const Image *image, int level) {
    Buffer out = {.arena = arena};
    png_structp png = start_file(&out, image);
    png_set_compression_level(png, level);
    for (unsigned y = 0; y < image->height; y++) {
        png_write_row(png, (png_const_bytep)image_at(image, 0, y));
    }
    end_file(png);
    return buffer_bytes(&out);
}

Bytes png_encode(Arena *arena, const Image *image) {
    return encode(arena, image, Z_DEFAULT_COMPRESSION);
}

Bytes png_encode_quickly(Arena *arena, const Image *image) {
    return encode(arena, image, Z_BEST_SPEED);
}

static void append_number(Buffer *out, uint32_t value) {
    png_save_uint_32(buffer_extend(out, 4), value);
}

/* Appends the compressed rows: what the IDAT chunks of the picture's own file hold. */
static void append_rows(Buffer *out, const Image *image) {
    Bytes file = png_encode_quickly(out->arena, image);
    for (size_t at = SIGNATURE_BYTES; at < file.size;) {
        size_t size = png_get_uint_32(file.data + at);
        if (memcmp(file.data + at + 4, "IDAT", 4) == 0) {
            buffer_append(out, file.data + at + CHUNK_HEAD_BYTES, size);
        }
        at += CHUNK_HEAD_BYTES + size + CHUNK_TAIL_BYTES;
    }
}

/* The first frame is also the still picture, so its rows have no sequence number. */
static void write_frame(png_structp png, uint32_t *sequence, const Image *frame, unsigned ticks,
                        unsigned ticks_per_second) {
    Arena scratch = {0};
    Buffer control = {.arena = &scratch};
    Buffer rows = {.arena = &scratch};
    bool is_first = *sequence == 0;
    append_number(&control, (*sequence)++);
    append_number(&control, frame->width);
    append_number(&control, frame->height);
    append_number(&control, 0);
    append_number(&control, 0);
    append_number(&control, (uint32_t)ticks << 16 | ticks_per_second);
    /* Nothing is disposed of, and the frame replaces the last rather than lying over it. */
    buffer_u16(&control, 0);
    write_chunk(png, "fcTL", buffer_bytes(&control));
    if (!is_first) {
        append_number(&rows, (*sequence)++);
    }
    append_rows(&rows, frame);
    write_chunk(png, is_first ? "IDAT" : "fdAT", buffer_bytes(&rows));
    arena_free(&scratch);
}

/* A delay has 16 bits, so a longer frame is written several times. */
static uint32_t copies_needed(unsigned ticks) {
    return ticks ? (ticks - 1) / UINT16_MAX + 1 : 1;
}

Bytes apng_encode(Arena *arena, const Image *frames, const unsigned *ticks, size_t count,
                  unsigned ticks_per_second) {
    Buffer out = {.arena = arena};
    png_structp png = start_file(&out, &frames[0]);
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += copies_needed(ticks[i]);
    }
    /* The number of frames, then 0 for endless plays. */
    uint8_t control[8] = {0};
    png_save_uint_32(control, total);
    write_chunk(png, "acTL", (Bytes){control, sizeof(control)});
    uint32_t sequence = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned left = ticks[i];
        do {
            unsigned delay = MIN(left, UINT16_MAX);
            write_frame(png, &sequence, &frames[i], delay, ticks_per_second);
            left -= delay;
        } while (left);
    }
    end_file(png);
    return buffer_bytes(&out);
}
