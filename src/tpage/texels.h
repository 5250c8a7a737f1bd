/* Reading and writing the texels and palettes of a page. */
#ifndef CRASHSPR_TPAGE_TEXELS_H
#define CRASHSPR_TPAGE_TEXELS_H

#include "image/colour.h"
#include "tpage/page.h"

/* The stored value at x, y in texels of that depth: a palette index, or at 16 bits a colour.
 * Outside the page it reads as 0 and is not written. */
unsigned texel_get(const uint8_t *page, Depth depth, unsigned x, unsigned y);
void texel_set(uint8_t *page, Depth depth, unsigned x, unsigned y, unsigned value);

/* The colour that a texture has at x, y of the page. What lies outside the page, a palette entry
 * past its row included, is COLOUR_CLEAR, and so is everything at an invalid depth. */
Colour texture_colour_at(const uint8_t *page, const Texture *texture, unsigned x, unsigned y);

/* A texture as it is shown: its size after turning, and the texel under each of its pixels. */
typedef struct {
    unsigned width, height;
    Point corners[CORNER_COUNT];
} TextureView;

TextureView texture_view(const Texture *texture);
Point view_texel(const TextureView *view, unsigned x, unsigned y);

#endif
