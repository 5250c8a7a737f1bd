/* GIF and APNG store each frame as a patch on the one before. This plays them as browsers do. */
#ifndef CRASHSPR_IMAGE_FLIPBOOK_H
#define CRASHSPR_IMAGE_FLIPBOOK_H

#include "image/decode.h"

/* What becomes of a patch's rectangle once its frame has been shown. The values are APNG's. */
typedef enum { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_UNDO } Disposal;

typedef struct {
    const Bitmap *bitmap;
    /* What lies outside the frame is cut off. */
    unsigned x, y;
    /* Otherwise its transparent pixels replace what is there too. */
    bool is_laid_over;
    Disposal disposal;
    unsigned milliseconds;
} FramePatch;

/* Start with all but `ground` set, and the frames reserved. */
typedef struct {
    Decoded *decoded;
    unsigned width, height;
    /* NULL unless the patches have indices. */
    Bitmap *palette;
    /* What the next patch is drawn on. */
    Bitmap *ground;
} Flipbook;

void flipbook_add(Flipbook *book, const FramePatch *patch);

#endif
