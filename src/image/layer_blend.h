/* Laying one pixel over another, in the blend modes of Aseprite's layers. */
#ifndef CRASHSPR_IMAGE_LAYER_BLEND_H
#define CRASHSPR_IMAGE_LAYER_BLEND_H

#include "image/image.h"

/* The values are those of the file. The first sixteen are the modes of CSS. */
typedef enum {
    LAYER_NORMAL,
    LAYER_MULTIPLY,
    LAYER_SCREEN,
    LAYER_OVERLAY,
    LAYER_DARKEN,
    LAYER_LIGHTEN,
    LAYER_DODGE,
    LAYER_BURN,
    LAYER_HARD_LIGHT,
    LAYER_SOFT_LIGHT,
    LAYER_DIFFERENCE,
    LAYER_EXCLUSION,
    LAYER_HUE,
    LAYER_SATURATION,
    LAYER_COLOUR,
    LAYER_LUMINOSITY,
    LAYER_ADDITION,
    LAYER_SUBTRACT,
    LAYER_DIVIDE,
    LAYER_MODE_COUNT
} LayerMode;

/* The product of two fractions of 255, rounded. */
static inline int fraction_of(int value, int fraction) {
    int product = value * fraction;
    return (product + (product < 0 ? -127 : 127)) / 255;
}

Pixel layer_blend(Pixel ground, Pixel top, LayerMode mode, int opacity);

#endif
