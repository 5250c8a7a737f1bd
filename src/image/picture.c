#include "image/picture.h"

#include <stdbool.h>
#include <string.h>

enum {
    DARKEST_BLUE = 0x0400,
    /* Alpha cannot tell a solid texel from full light, so an export marks it with this alpha and
     * with these low bits, which the console drops anyway. */
    SOLID_ALPHA = 254,
    SOLID_RED_BITS = 5,
    SOLID_GREEN_BITS = 2,
    SOLID_BLUE_BITS = 5,
};

Picture picture_framed(Arena *arena, const Picture *from, unsigned width, unsigned height,
                       unsigned left, unsigned top) {
    Picture framed = picture_new(arena, width, height);
    for (unsigned y = 0; y < from->height; y++) {
        memcpy(picture_at(&framed, left, top + y), picture_at(from, 0, y),
               from->width * sizeof(uint32_t));
    }
    return framed;
}

Picture picture_part(Arena *arena, const Picture *from, unsigned x, unsigned y, unsigned width,
                     unsigned height) {
    Picture part = picture_new(arena, width, height);
    for (unsigned row = 0; row < height; row++) {
        memcpy(picture_at(&part, 0, row), picture_at(from, x, y + row), width * sizeof(uint32_t));
    }
    return part;
}

Bytes picture_key(Arena *arena, const Picture *picture, unsigned kind) {
    const unsigned heading[] = {kind, picture->width};
    size_t size = (size_t)picture->width * picture->height * sizeof(uint32_t);
    uint8_t *key = memcpy(arena_alloc(arena, sizeof heading + size, 1), heading, sizeof heading);
    memcpy(key + sizeof heading, picture->values, size);
    return (Bytes){key, sizeof heading + size};
}

Colour colour_opaque(Colour rgb, Ink ink) {
    return rgb ? rgb : ink == INK_SOLID ? COLOUR_STP : DARKEST_BLUE;
}

static bool is_marked_solid(Pixel pixel) {
    return pixel.alpha == SOLID_ALPHA && (pixel.red & 7) == SOLID_RED_BITS &&
           (pixel.green & 7) == SOLID_GREEN_BITS && (pixel.blue & 7) == SOLID_BLUE_BITS;
}

static unsigned dimmed(uint8_t channel, uint8_t alpha) {
    return ((channel >> 3U) * alpha + 127U) / 255;
}

static Colour choose_colour(Pixel pixel, Ink ink) {
    static const uint8_t least_alpha[] = {[INK_SOLID] = 128, [INK_HALF] = 64, [INK_LIGHT] = 1};
    Colour rgb = colour_of(pixel.red >> 3U, pixel.green >> 3U, pixel.blue >> 3U);
    if (pixel.alpha < least_alpha[ink]) {
        return COLOUR_CLEAR;
    }
    if (ink == INK_HALF && pixel.alpha < 192) {
        return rgb | COLOUR_STP;
    }
    if (ink == INK_LIGHT && !is_marked_solid(pixel)) {
        return COLOUR_STP |
               colour_of(dimmed(pixel.red, pixel.alpha), dimmed(pixel.green, pixel.alpha),
                         dimmed(pixel.blue, pixel.alpha));
    }
    return colour_opaque(rgb, ink);
}

FineColour colour_refined(Colour colour) {
    FineColour fine = colour;
    for (unsigned channel = 0; channel < 3; channel++) {
        fine |= (channel_widen(colour_channel(colour, channel)) & 7U) << (16 + 3 * channel);
    }
    return fine;
}

FineColour colour_from_pixel(Pixel pixel, Ink ink) {
    Colour colour = choose_colour(pixel, ink);
    bool is_as_drawn =
        colour != COLOUR_CLEAR &&
        (colour & ~COLOUR_STP) == colour_of(pixel.red >> 3U, pixel.green >> 3U, pixel.blue >> 3U);
    return is_as_drawn ? colour | (pixel.red & 7U) << 16 | (pixel.green & 7U) << 19 |
                             (pixel.blue & 7U) << 22
                       : colour_refined(colour);
}

Pixel pixel_from_colour(Colour colour, Ink ink) {
    Pixel pixel = {channel_widen(colour_channel(colour, 0)),
                   channel_widen(colour_channel(colour, 1)),
                   channel_widen(colour_channel(colour, 2)), colour == COLOUR_CLEAR ? 0 : 255};
    bool blends = colour & COLOUR_STP;
    if (ink == INK_HALF && blends) {
        pixel.alpha = 128;
    } else if (ink == INK_LIGHT && !blends && colour != COLOUR_CLEAR) {
        pixel = (Pixel){(uint8_t)((pixel.red & ~7) | SOLID_RED_BITS),
                        (uint8_t)((pixel.green & ~7) | SOLID_GREEN_BITS),
                        (uint8_t)((pixel.blue & ~7) | SOLID_BLUE_BITS), SOLID_ALPHA};
    }
    return pixel;
}
