#include "preview/shade.h"

enum { CHANNEL_COUNT = 3, BRIGHTEST = 31, NEUTRAL_TINT = 128, FULL_ALPHA = 255, HALF_ALPHA = 128 };

static unsigned blend_channel(Blend blend, unsigned back, unsigned front) {
    switch (blend) {
    case BLEND_AVERAGE:
        return (back + front) / 2;
    case BLEND_ADD:
        return MIN(back + front, BRIGHTEST);
    case BLEND_SUBTRACT:
        return back - MIN(front, back);
    case BLEND_ADD_QUARTER:
        return MIN(back + front / 4, BRIGHTEST);
    default:
        return front;
    }
}

/* Light that is added is a bright veil, and light that is taken away a black one. */
static Pixel blend_with_alpha(Blend blend, const unsigned front[CHANNEL_COUNT], Pixel behind) {
    const uint8_t back[CHANNEL_COUNT] = {behind.red, behind.green, behind.blue};
    unsigned light[CHANNEL_COUNT];
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        light[i] = channel_widen(blend == BLEND_ADD_QUARTER ? front[i] / 4 : front[i]);
    }
    unsigned alpha = blend == BLEND_AVERAGE ? HALF_ALPHA : MAX(light[0], MAX(light[1], light[2]));
    if (alpha == 0) {
        return behind;
    }
    unsigned strength = blend == BLEND_AVERAGE ? alpha : blend == BLEND_SUBTRACT ? 0 : FULL_ALPHA;
    unsigned kept = behind.alpha * (FULL_ALPHA - alpha) / FULL_ALPHA;
    uint8_t mixed[CHANNEL_COUNT];
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        mixed[i] = (uint8_t)((light[i] * strength + back[i] * kept) / (alpha + kept));
    }
    return (Pixel){mixed[0], mixed[1], mixed[2], (uint8_t)(alpha + kept)};
}

Pixel shade_texel(const Texture *texture, Colour texel, Pixel behind) {
    if (texel == COLOUR_CLEAR) {
        return behind;
    }
    const uint8_t tint[CHANNEL_COUNT] = {texture->red, texture->green, texture->blue};
    const uint8_t back[CHANNEL_COUNT] = {behind.red, behind.green, behind.blue};
    bool blends = (texel & COLOUR_STP) && texture->blend <= BLEND_ADD_QUARTER;
    Blend blend = blends ? (Blend)texture->blend : BLEND_SOLID;
    unsigned front[CHANNEL_COUNT];
    uint8_t result[CHANNEL_COUNT];
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        front[i] = MIN(colour_channel(texel, i) * tint[i] / NEUTRAL_TINT, BRIGHTEST);
        result[i] = channel_widen(blend_channel(blend, back[i] >> 3U, front[i]));
    }
    if (blend != BLEND_SOLID && behind.alpha != FULL_ALPHA) {
        return blend_with_alpha(blend, front, behind);
    }
    return (Pixel){result[0], result[1], result[2], FULL_ALPHA};
}
