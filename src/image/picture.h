/* Pictures in the console's colours, and how they relate to RGBA in each blend mode. */
#ifndef CRASHSPR_IMAGE_PICTURE_H
#define CRASHSPR_IMAGE_PICTURE_H

#include "base/bytes.h"
#include "image/colour.h"
#include "image/image.h"

/* A Colour, and above it the three bits that each channel had to drop. Reduction is more faithful
 * for knowing them. Transparency is still 0. */
typedef uint32_t FineColour;

/* Each value is a FineColour, or an index once a palette has been applied. */
typedef struct {
    unsigned width, height;
    uint32_t *values;
} Picture;

/* What STP means: nothing, half transparency, or light that is added or taken away. */
typedef enum { INK_SOLID, INK_HALF, INK_LIGHT } Ink;

/* Fully transparent. */
static inline Picture picture_new(Arena *arena, unsigned width, unsigned height) {
    return (Picture){width, height, ARENA_NEW(arena, uint32_t, (size_t)width * height)};
}

static inline uint32_t *picture_at(const Picture *picture, unsigned x, unsigned y) {
    return &picture->values[(size_t)y * picture->width + x];
}

/* A picture of that size with `from` at `left`, `top`. */
Picture picture_framed(Arena *arena, const Picture *from, unsigned width, unsigned height,
                       unsigned left, unsigned top);
Picture picture_part(Arena *arena, const Picture *from, unsigned x, unsigned y, unsigned width,
                     unsigned height);

/* Bytes that are equal exactly when size, values and `kind` are. */
Bytes picture_key(Arena *arena, const Picture *picture, unsigned kind);

/* Each undoes the other as far as drawing can tell. */
FineColour colour_from_pixel(Pixel pixel, Ink ink);
Pixel pixel_from_colour(Colour colour, Ink ink);

/* The colour as a picture saved with eight bits would have it. */
FineColour colour_refined(Colour colour);

static inline unsigned fine_channel(FineColour colour, unsigned channel) {
    return colour_channel((Colour)colour, channel) << 3 | (colour >> (16 + 3 * channel) & 7);
}

/* A visible colour that does not blend. All zeros would be a hole, so black needs a stand-in. */
Colour colour_opaque(Colour rgb, Ink ink);

#endif
