/* Reading PNG and TIM files. */
#ifndef CRASHSPR_IMAGE_DECODE_H
#define CRASHSPR_IMAGE_DECODE_H

#include "base/bytes.h"
#include "base/limits.h"
#include "image/picture.h"

typedef struct {
    Image image;
    /* A TIM that uses STP for more than black says itself which texels blend; otherwise NULL. */
    const Colour *colours;
    /* What is wrong with the file, or NULL. */
    const char *fault;
    /* The fault is its size, which `image` then gives. */
    bool is_too_large;
} Decoded;

bool is_png(Bytes file);
bool is_tim(Bytes file);
Decoded png_decode(Arena *arena, Bytes file);
Decoded tim_decode(Arena *arena, Bytes file);

/* Gives `decoded` a picture of this size, or the fault that it is too large. */
static inline bool decoded_allocate(Arena *arena, Decoded *decoded, unsigned width,
                                    unsigned height) {
    decoded->is_too_large = width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE ||
                            (uint64_t)width * height > LIMIT_IMAGE_PIXELS;
    decoded->fault = decoded->is_too_large ? "it is too large" : NULL;
    decoded->image =
        decoded->is_too_large ? (Image){width, height, NULL} : image_new(arena, width, height);
    return !decoded->is_too_large;
}

#endif
