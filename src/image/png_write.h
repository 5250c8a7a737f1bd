/* Pictures as PNG and animated PNG: 8-bit RGBA, with every pixel exact, the colour of transparent
 * ones included. A picture is at least one pixel wide and high. */
#ifndef CRASHSPR_IMAGE_PNG_WRITE_H
#define CRASHSPR_IMAGE_PNG_WRITE_H

#include "base/bytes.h"
#include "image/image.h"

Bytes png_encode(Arena *arena, const Image *image);
/* A larger file in a fraction of the time, for pictures that are only looked at. */
Bytes png_encode_quickly(Arena *arena, const Image *image);

/* One or more frames of equal size that loop for ever. Frame i lasts ticks[i] / ticks_per_second
 * seconds; `ticks_per_second` is from 1 to 65535. */
Bytes apng_encode(Arena *arena, const Image *frames, const unsigned *ticks, size_t count,
                  unsigned ticks_per_second);

#endif
