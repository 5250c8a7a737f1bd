/* From a frame of art to the textures that show it. */
#ifndef CRASHSPR_ART_CUT_H
#define CRASHSPR_ART_CUT_H

#include "image/picture.h"
#include "model/animation.h"

enum {
    LARGEST_SIDE = 64,
    /* The side of the square that every glyph is drawn in. */
    GLYPH_UNITS = 400,
    /* A sprite's 400 units are about 64 texels. Even, so that a frame's middle is a whole unit. */
    UNITS_PER_TEXEL = 6,
    WIDEST_FRAGMENT_FRAME = 2 * INT16_MAX / UNITS_PER_TEXEL - 2 * LARGEST_SIDE,
};

/* One #tex, #char or #frag to be. */
typedef struct {
    /* The frame of art that it belongs to. */
    size_t frame;
    /* Its picture's number, or NO_TILE for a blank glyph. */
    size_t tile;
    int16_t advance, rise;
    int16_t x1, y1, x2, y2;
} Piece;

#define NO_TILE SIZE_MAX

typedef struct {
    Arena *arena;
    AnimationType type;
    /* Crash 2/3 with tex-size waived: nothing is padded. */
    bool has_free_sizes;
    ARRAY_OF(Piece) pieces;
    ARRAY_OF(Picture) tiles;
} Cutter;

/* Adds at least one piece. A sprite's or glyph's frame must be no larger than a texture. */
void cut_frame(Cutter *cutter, size_t number, const Picture *frame);

#endif
