/* Pictures with eight bits for each of red, green, blue and alpha. Alpha is not premultiplied. */
#ifndef CRASHSPR_IMAGE_IMAGE_H
#define CRASHSPR_IMAGE_IMAGE_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha;
} Pixel;

typedef struct {
    unsigned width, height;
    Pixel *pixels;
} Image;

/* Fully transparent. */
static inline Image image_new(Arena *arena, unsigned width, unsigned height) {
    return (Image){width, height, ARENA_NEW(arena, Pixel, (size_t)width * height)};
}

static inline Pixel *image_at(const Image *image, unsigned x, unsigned y) {
    return &image->pixels[(size_t)y * image->width + x];
}

#endif
