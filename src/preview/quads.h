/* The textured rectangles that make up one frame of an animation. */
#ifndef CRASHSPR_PREVIEW_QUADS_H
#define CRASHSPR_PREVIEW_QUADS_H

#include "model/script.h"

/* In the animation's units, y down. A side is negative where the quad is mirrored. */
typedef struct {
    const Frame *frame;
    int64_t left, top, width, height;
} Quad;

typedef ARRAY_OF(Quad) QuadList;

/* The animation whose frames and page this one is drawn from: itself, or a text's font. NULL if
 * there is none. */
const Animation *quad_source(const Script *script, size_t animation);

/* Appends the frame's quads, the hindmost first. A sprite or a font's glyph is measured in texels
 * and centred on 0; fragments and text are in the game's units. What the game would not draw is
 * left out, and so is a texture that cannot be read. */
void frame_quads(Arena *arena, const Script *script, size_t animation, size_t frame,
                 QuadList *quads);

#endif
