/* A #picture line of a texture pack's recipe: a file, and the texels that it was exported from. */
#ifndef CRASHSPR_MODEL_PICTURE_LINE_H
#define CRASHSPR_MODEL_PICTURE_LINE_H

#include "base/arena.h"
#include "diag/source.h"
#include "model/eid.h"
#include "model/texture.h"

/* In texels. */
typedef struct {
    unsigned x, y, width, height;
} TexelBox;

typedef struct {
    const char *path;
    Eid page;
    Depth depth;
    uint8_t clut_x, clut_y;
    /* Decides what the file's alpha means. */
    Blend blend;
    /* Of what was exported. The line applies to the levels that show just that. */
    uint64_t digest;
    /* One or more, inside the page. The file covers the box round them. */
    ARRAY_OF(TexelBox) rectangles;
    Span span;
} PictureLine;

#endif
