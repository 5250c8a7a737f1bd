/* PNG, still or animated. libpng has no calls for animation and drops a tRNS chunk that it
 * dislikes, so the chunks are sorted here, and each frame goes to libpng as a file of its own. */
#include "base/buffer.h"
#include "image/flipbook.h"

#include <png.h>
#include <zlib.h>

enum { SIGNATURE_SIZE = 8, IHDR_SIZE = 13, IHDR_COLOUR_TYPE = 9, ACTL_SIZE = 8, FCTL_SIZE = 26 };

typedef struct {
    /* Its fcTL chunk; empty for a still picture. */
    Bytes control;
    Buffer data;
} PngFrame;

typedef struct {
    Decoded *decoded;
    Arena *scratch;
    /* IHDR, PLTE, tRNS and acTL. */
    Bytes header, colours, alphas, animation;
    PngFrame still;
    ARRAY_OF(PngFrame) frames;
    uint32_t next_sequence;
    bool is_cut_short;
    Bitmap *palette;
    /* The file that libpng is reading. */
    Reader reader;
} PngFile;

static bool in_sequence(PngFile *file, const char *name, Bytes data, size_t least_size) {
    return (data.size >= least_size && png_get_uint_32(data.data) == file->next_sequence++) ||
           decoded_refuse(file->decoded, "an %s chunk is too short or out of order", name);
}

static bool take_chunk(PngFile *file, const char *name, Bytes data) {
    PngFrame *last = file->frames.count ? &file->frames.items[file->frames.count - 1] : NULL;
    if (strcmp(name, "IHDR") == 0) {
        file->header = data;
    } else if (strcmp(name, "PLTE") == 0) {
        file->colours = data;
    } else if (strcmp(name, "tRNS") == 0) {
        file->alphas = data;
    } else if (strcmp(name, "IDAT") == 0) {
        buffer_append(last ? &last->data : &file->still.data, data.data, data.size);
    } else if (strcmp(name, "acTL") == 0 && !file->still.data.size) {
        file->animation = data;
    } else if (strcmp(name, "fcTL") == 0 && file->animation.data) {
        *ARRAY_PUSH(file->scratch, &file->frames) = (PngFrame){data, {.arena = file->scratch}};
        return in_sequence(file, name, data, FCTL_SIZE) &&
               (file->frames.count <= LIMIT_IMAGE_FRAMES ||
                decoded_reserve(file->decoded, 1, 1, file->frames.count));
    } else if (strcmp(name, "fdAT") == 0 && last && in_sequence(file, name, data, 4)) {
        buffer_append(&last->data, data.data + 4, data.size - 4);
    }
    return !file->decoded->fault;
}

static bool sort_chunks(PngFile *file, Bytes bytes) {
    Reader reader = {.bytes = bytes, .offset = SIGNATURE_SIZE};
    for (;;) {
        const uint8_t *start = read_bytes(&reader, 8);
        Bytes data = {.size = start ? png_get_uint_32(start) : 0};
        data.data = read_bytes(&reader, data.size);
        const uint8_t *crc = read_bytes(&reader, 4);
        file->is_cut_short = !start || !data.data || !crc;
        if (file->is_cut_short || memcmp(start + 4, "IEND", 4) == 0) {
            return true;
        }
        char name[5] = {0};
        memcpy(name, start + 4, 4);
        bool is_known = strlen(name) == 4 && strstr("IHDR PLTE tRNS IDAT acTL fcTL fdAT", name);
        /* Colour profiles, comments and the like play no part, sound or not. */
        if (!is_known && name[0] & 0x20) {
            continue;
        }
        if (!is_known) {
            return decoded_refuse(file->decoded, "it has a chunk '%s' that PNG does not", name);
        }
        if (crc32(0, start + 4, (uInt)data.size + 4) != png_get_uint_32(crc)) {
            return decoded_refuse(file->decoded, "its %s chunk is damaged: the CRC differs", name);
        }
        if (!take_chunk(file, name, data)) {
            return false;
        }
    }
}

/* Some writers give every tRNS chunk 256 entries, however short the palette. */
static bool read_palette(PngFile *file) {
    uint8_t type = file->header.data[IHDR_COLOUR_TYPE];
    if (type != PNG_COLOR_TYPE_PALETTE) {
        return !file->alphas.size || type & PNG_COLOR_MASK_ALPHA ||
               file->alphas.size == (type == PNG_COLOR_TYPE_RGB ? 6 : 2) ||
               decoded_refuse(file->decoded, "its tRNS chunk has the wrong length");
    }
    file->palette = bitmap_new_palette(file->decoded->arena, (unsigned)file->colours.size / 3);
    for (size_t i = 0; i < 256; i++) {
        Pixel *entry = &file->palette->image.pixels[i];
        *entry = (Pixel){.alpha = 255};
        if (i < file->palette->image.width) {
            memcpy(entry, file->colours.data + 3 * i, 3);
            entry->alpha = i < file->alphas.size ? file->alphas.data[i] : 255;
        }
    }
    return true;
}

/* The CRCs have been checked, so libpng is told to ignore these blank ones. */
static void put_chunk(Buffer *out, const char *name, Bytes data) {
    if (data.size) {
        png_save_uint_32(buffer_extend(out, 4), (png_uint_32)data.size);
        buffer_append(out, name, 4);
        buffer_append(out, data.data, data.size);
        buffer_extend(out, 4);
    }
}

static void on_error(png_structp png, png_const_charp message) {
    const PngFile *file = png_get_error_ptr(png);
    decoded_refuse(file->decoded, "%s", file->is_cut_short ? "the file is cut short" : message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_more(png_structp png, png_bytep out, size_t size) {
    PngFile *file = png_get_io_ptr(png);
    const uint8_t *bytes = read_bytes(&file->reader, size);
    if (!bytes) {
        png_error(png, "part of its pixels is missing");
    }
    memcpy(out, bytes, size);
}

/* No gamma or profile is applied: the numbers that the artist chose are the colours. */
static void read_pixels(png_structp png, png_infop info, PngFile *file, Bitmap *bitmap) {
    const Image *image = &bitmap->image;
    png_set_read_fn(png, file, read_more);
    png_set_sig_bytes(png, SIGNATURE_SIZE);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(png, info);
    if (bitmap->indices) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (unsigned y = 0; y < image->height; y++) {
            png_read_row(png,
                         bitmap->indices ? bitmap->indices + (size_t)y * image->width
                                         : (png_bytep)image_at(image, 0, y),
                         NULL);
        }
    }
    for (size_t i = 0; bitmap->indices && i < (size_t)image->width * image->height; i++) {
        image->pixels[i] = bitmap->palette->image.pixels[bitmap->indices[i]];
    }
}

static void run_libpng(PngFile *file, Bitmap *bitmap) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, file, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info) {
        out_of_memory();
    }
    if (setjmp(png_jmpbuf(png)) == 0) {
        read_pixels(png, info, file, bitmap);
    }
    png_destroy_read_struct(&png, &info, NULL);
}

static bool read_frame(PngFile *file, const PngFrame *frame, Bitmap *bitmap) {
    Arena scratch = {0};
    Buffer plain = {.arena = &scratch};
    uint8_t *header = arena_copy(&scratch, file->header.data, IHDR_SIZE);
    png_save_uint_32(header, bitmap->image.width);
    png_save_uint_32(header + 4, bitmap->image.height);
    put_chunk(&plain, "IHDR", (Bytes){header, IHDR_SIZE});
    if (file->palette) {
        put_chunk(&plain, "PLTE",
                  (Bytes){file->colours.data, 3 * (size_t)file->palette->image.width});
    } else if (!(header[IHDR_COLOUR_TYPE] & PNG_COLOR_MASK_ALPHA)) {
        put_chunk(&plain, "tRNS", file->alphas);
    }
    put_chunk(&plain, "IDAT", buffer_bytes(&frame->data));
    file->reader = (Reader){.bytes = buffer_bytes(&plain)};
    run_libpng(file, bitmap);
    arena_free(&scratch);
    return !file->decoded->fault;
}

static bool play_frame(PngFile *file, Flipbook *book, size_t number) {
    const PngFrame *frame = &file->frames.items[number];
    const uint8_t *control = frame->control.data;
    uint32_t width = png_get_uint_32(control + 4);
    uint32_t height = png_get_uint_32(control + 8);
    unsigned divisor = png_get_uint_16(control + 22) ? png_get_uint_16(control + 22) : 100U;
    FramePatch patch = {.x = png_get_uint_32(control + 12),
                        .y = png_get_uint_32(control + 16),
                        .milliseconds =
                            (png_get_uint_16(control + 20) * 1000U + divisor / 2) / divisor,
                        .disposal = control[24],
                        .is_laid_over = control[25]};
    if (!width || !height || (uint64_t)patch.x + width > book->width ||
        (uint64_t)patch.y + height > book->height || control[24] > DISPOSE_UNDO ||
        control[25] > 1) {
        return decoded_refuse(file->decoded,
                              "frame %zu lies outside the picture or has an unknown mode", number);
    }
    Arena scratch = {0};
    Bitmap *bitmap = bitmap_new(&scratch, width, height, file->palette);
    patch.bitmap = bitmap;
    if (read_frame(file, frame, bitmap)) {
        flipbook_add(book, &patch);
    }
    arena_free(&scratch);
    return !file->decoded->fault;
}

static bool read_frames(PngFile *file) {
    Decoded *decoded = file->decoded;
    size_t count = file->animation.size == ACTL_SIZE ? png_get_uint_32(file->animation.data) : 0;
    Flipbook book = {decoded, png_get_uint_32(file->header.data),
                     png_get_uint_32(file->header.data + 4), file->palette, NULL};
    if (!decoded_reserve(decoded, book.width, book.height, MAX(count, 1))) {
        return false;
    }
    if (count != file->frames.count) {
        return decoded_refuse(decoded, "it has %zu frames, but says %zu%s", file->frames.count,
                              count, file->is_cut_short ? "; the file is cut short" : "");
    }
    if (count == 0) {
        Bitmap *bitmap = bitmap_new(decoded->arena, book.width, book.height, file->palette);
        decoded_add(decoded, bitmap, 0);
        return read_frame(file, &file->still, bitmap);
    }
    for (size_t i = 0; i < count && play_frame(file, &book, i); i++) {
    }
    return !decoded->fault;
}

bool png_decode(Decoded *decoded, Bytes file) {
    Arena scratch = {0};
    PngFile png = {.decoded = decoded, .scratch = &scratch, .still.data.arena = &scratch};
    if (sort_chunks(&png, file) && png.header.size != IHDR_SIZE) {
        decoded_refuse(decoded,
                       png.is_cut_short ? "the file is cut short" : "it has no IHDR chunk");
    }
    bool is_read =
        png.header.size == IHDR_SIZE && !decoded->fault && read_palette(&png) && read_frames(&png);
    arena_free(&scratch);
    return is_read;
}
