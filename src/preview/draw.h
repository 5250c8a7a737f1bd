/* Frames of an animation as the console draws them. Faulty frames, numbers out of range and
 * missing pages are safe: what cannot be drawn leaves the ground as it is. */
#ifndef CRASHSPR_PREVIEW_DRAW_H
#define CRASHSPR_PREVIEW_DRAW_H

#include "image/image.h"
#include "model/script.h"
#include "tpage/page.h"

/* No frame is wider or higher; a larger animation is scaled down, as is one with very many layers.
 */
enum { LARGEST_STAGE = 1024 };

/* So many pixels stand for so many of the animation's units. */
typedef struct {
    int64_t pixels, units;
} Scale;

/* The picture that every frame of one animation is drawn in: the box round all of them, at the
 * scale where the finest texture has one pixel for each texel. Sprites and a font's glyphs are
 * centred in it. */
typedef struct {
    const Script *script;
    size_t animation;
    /* At least 1. */
    unsigned width, height;
    /* The top left corner, in units, y down. */
    int64_t left, top;
    Scale across, down;
    /* No frame has anything to draw. */
    bool is_empty;
    /* Each frame is stretched over the whole picture, as the game does with a sprite. */
    bool is_filled;
} Stage;

Stage stage_of(const Script *script, size_t animation);

/* `ground` fills the picture first, and may be transparent: see shade_texel(). */
Image stage_draw(Arena *arena, const Stage *stage, size_t frame, const PageList *pages,
                 Pixel ground);

/* How many pixels stage_draw() visits, for callers that bound their work. */
uint64_t stage_cost(const Stage *stage, size_t frame);

#endif
