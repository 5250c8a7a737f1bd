/* One palette for a set of pictures. */
#ifndef CRASHSPR_IMAGE_PALETTE_H
#define CRASHSPR_IMAGE_PALETTE_H

#include "image/picture.h"

#include <stdbool.h>

typedef struct {
    Colour colours[256];
    size_t count;
} Palette;

typedef struct {
    Picture *items;
    size_t count;
    Ink ink;
} PictureSet;

typedef struct {
    /* How many different colours the pictures had, transparency included. */
    size_t colour_count;
    /* Of the visible pixels, in eight-bit steps; 0 if the palette has every colour. */
    uint64_t squared_error;
    uint64_t pixel_count;
} Loss;

size_t count_colours(PictureSet pictures);

/* The pictures' own colours if there are at most `capacity`, which is 4 or more; otherwise the best
 * stand-ins. They ascend, so the result does not depend on how the art was saved. */
Palette palette_choose(PictureSet pictures, size_t capacity);

/* Turns each colour into the index of the nearest entry. Transparency only maps to a transparent
 * entry and the other way round: returns false, changing nothing, if the palette lacks either. */
bool palette_apply(const Palette *palette, PictureSet pictures, bool dither, Loss *loss);

/* Peak signal to noise, in decibels, for a loss above 0. */
double loss_psnr(const Loss *loss);

#endif
