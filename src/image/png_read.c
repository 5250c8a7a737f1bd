#include "image/decode.h"

#include <png.h>

typedef struct {
    Arena *arena;
    Reader reader;
    Decoded decoded;
} PngInput;

static void on_error(png_structp png, png_const_charp message) {
    PngInput *input = png_get_error_ptr(png);
    input->decoded.fault = arena_string(input->arena, message);
    png_longjmp(png, 1);
}

/* These concern colour profiles and the like, which play no part here. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_more(png_structp png, png_bytep out, size_t size) {
    PngInput *input = png_get_io_ptr(png);
    const uint8_t *bytes = read_bytes(&input->reader, size);
    if (!bytes) {
        png_error(png, "the file is cut short");
    }
    memcpy(out, bytes, size);
}

/* No gamma or profile is applied: the numbers that the artist chose are the colours. */
static void read_pixels(png_structp png, png_infop info, PngInput *input) {
    png_set_read_fn(png, input, read_more);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    /* A damaged tRNS would otherwise be dropped, and the transparency with it. */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    if (!decoded_allocate(input->arena, &input->decoded, png_get_image_width(png, info),
                          png_get_image_height(png, info))) {
        return;
    }
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const Image *image = &input->decoded.image;
    for (int pass = 0; pass < passes; pass++) {
        for (unsigned y = 0; y < image->height; y++) {
            png_read_row(png, (png_bytep)image_at(image, 0, y), NULL);
        }
    }
}

bool is_png(Bytes file) {
    return file.size >= 8 && png_sig_cmp(file.data, 0, 8) == 0;
}

Decoded png_decode(Arena *arena, Bytes file) {
    /* Not on the stack, whose values a long jump may lose. */
    PngInput *volatile input = ARENA_NEW(arena, PngInput, 1);
    *input = (PngInput){.arena = arena, .reader.bytes = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, input, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (!info) {
        out_of_memory();
    }
    if (setjmp(png_jmpbuf(png)) == 0) {
        read_pixels(png, info, input);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return input->decoded;
}
