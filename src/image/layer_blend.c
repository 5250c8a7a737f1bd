/* The formulas are those of the W3C's "Compositing and Blending", in whole numbers, so that every
 * platform gives the same colours. */
#include "image/layer_blend.h"

#include <math.h>
#include <stdlib.h>

/* The modes that mix channels count in hundredths of a step, as the weights of luminosity do. */
enum { FINE = 100, FULL = 255 * FINE };

typedef struct {
    int64_t at[3];
} Rgb;

static int quotient(int value, int divisor) {
    return value == 0 ? 0 : value >= divisor ? 255 : (value * 255 + divisor / 2) / divisor;
}

static int screen(int ground, int top) {
    return ground + top - fraction_of(ground, top);
}

static int hard_light(int under, int light) {
    return light < 128 ? fraction_of(under, 2 * light) : screen(under, 2 * light - 255);
}

static int soft_light(int ground, int top) {
    int cubic = ((16 * ground - 12 * 255) * ground + 4 * 255 * 255) * ground / 255;
    int lifted = ground < 64 ? cubic : (int)sqrt(ground * 255.0 * 255 * 255);
    int reach = top < 128 ? ground * (255 - ground) : lifted - ground * 255;
    return (ground * 255 * 255 + (2 * top - 255) * reach + 255 * 255 / 2) / (255 * 255);
}

static int blend_channel(int ground, int top, LayerMode mode) {
    switch (mode) {
    case LAYER_MULTIPLY:
        return fraction_of(ground, top);
    case LAYER_SCREEN:
        return screen(ground, top);
    case LAYER_OVERLAY:
        return hard_light(top, ground);
    case LAYER_DARKEN:
        return MIN(ground, top);
    case LAYER_LIGHTEN:
        return MAX(ground, top);
    case LAYER_DODGE:
        return quotient(ground, 255 - top);
    case LAYER_BURN:
        return 255 - quotient(255 - ground, top);
    case LAYER_HARD_LIGHT:
        return hard_light(ground, top);
    case LAYER_SOFT_LIGHT:
        return soft_light(ground, top);
    case LAYER_DIFFERENCE:
        return abs(ground - top);
    case LAYER_EXCLUSION:
        return ground + top - 2 * fraction_of(ground, top);
    case LAYER_ADDITION:
        return MIN(ground + top, 255);
    case LAYER_SUBTRACT:
        return MAX(ground - top, 0);
    default:
        return quotient(ground, top);
    }
}

static Rgb rgb_of(Pixel pixel) {
    return (Rgb){
        {(int64_t)pixel.red * FINE, (int64_t)pixel.green * FINE, (int64_t)pixel.blue * FINE}};
}

static int64_t lowest(Rgb colour) {
    return MIN(colour.at[0], MIN(colour.at[1], colour.at[2]));
}

static int64_t highest(Rgb colour) {
    return MAX(colour.at[0], MAX(colour.at[1], colour.at[2]));
}

static int64_t luminosity(Rgb colour) {
    return (30 * colour.at[0] + 59 * colour.at[1] + 11 * colour.at[2]) / 100;
}

static Rgb with_saturation_of(Rgb colour, Rgb model) {
    int64_t low = lowest(colour);
    int64_t range = MAX(highest(colour) - low, 1);
    for (size_t c = 0; c < 3; c++) {
        colour.at[c] = (colour.at[c] - low) * (highest(model) - lowest(model)) / range;
    }
    return colour;
}

/* A colour that then leaves the range is drawn towards the grey of that luminosity. */
static Rgb with_luminosity_of(Rgb colour, Rgb model) {
    int64_t grey = luminosity(model);
    int64_t own = luminosity(colour);
    int64_t below = MAX(own - lowest(colour), 1);
    int64_t above = MAX(highest(colour) - own, 1);
    for (size_t c = 0; c < 3; c++) {
        int64_t away = colour.at[c] - own;
        colour.at[c] = grey + (below > grey          ? away * grey / below
                               : above > FULL - grey ? away * (FULL - grey) / above
                                                     : away);
    }
    return colour;
}

static Pixel blend_colours(Pixel ground, Pixel top, LayerMode mode) {
    if (mode < LAYER_HUE || mode > LAYER_LUMINOSITY) {
        return (Pixel){(uint8_t)blend_channel(ground.red, top.red, mode),
                       (uint8_t)blend_channel(ground.green, top.green, mode),
                       (uint8_t)blend_channel(ground.blue, top.blue, mode), top.alpha};
    }
    Rgb under = rgb_of(ground);
    Rgb over = rgb_of(top);
    Rgb tint = mode == LAYER_HUE          ? with_saturation_of(over, under)
               : mode == LAYER_SATURATION ? with_saturation_of(under, over)
               : mode == LAYER_COLOUR     ? over
                                          : under;
    Rgb result = with_luminosity_of(tint, mode == LAYER_LUMINOSITY ? over : under);
    return (Pixel){(uint8_t)(result.at[0] / FINE), (uint8_t)(result.at[1] / FINE),
                   (uint8_t)(result.at[2] / FINE), top.alpha};
}

static Pixel lay_over(Pixel ground, Pixel top) {
    int alpha = screen(ground.alpha, top.alpha);
    return (Pixel){(uint8_t)(ground.red + (top.red - ground.red) * top.alpha / alpha),
                   (uint8_t)(ground.green + (top.green - ground.green) * top.alpha / alpha),
                   (uint8_t)(ground.blue + (top.blue - ground.blue) * top.alpha / alpha),
                   (uint8_t)alpha};
}

static Pixel towards(Pixel from, Pixel to, int share) {
    return (Pixel){(uint8_t)(from.red + fraction_of(to.red - from.red, share)),
                   (uint8_t)(from.green + fraction_of(to.green - from.green, share)),
                   (uint8_t)(from.blue + fraction_of(to.blue - from.blue, share)), from.alpha};
}

Pixel layer_blend(Pixel ground, Pixel top, LayerMode mode, int opacity) {
    top.alpha = (uint8_t)fraction_of(top.alpha, opacity);
    if (!top.alpha || !ground.alpha) {
        return top.alpha ? top : ground;
    }
    if (mode == LAYER_NORMAL) {
        return top.alpha == 255 ? top : lay_over(ground, top);
    }
    /* With the ground's alpha B and the top's S, CSS gives the blended colour the share B.
     * Aseprite then gives it BS of the rest as well. */
    Pixel blended = lay_over(ground, blend_colours(ground, top, mode));
    return towards(towards(lay_over(ground, top), blended, ground.alpha), blended,
                   fraction_of(ground.alpha, top.alpha));
}
