/* Turns placed art into an animation's frames. */
#ifndef CRASHSPR_ART_FRAMES_H
#define CRASHSPR_ART_FRAMES_H

#include "art/canvas.h"

/* One #image line on its way into a page. */
typedef struct {
    const ImageLine *line;
    /* NULL if it could not be converted. */
    const Art *art;
    /* One for each of the art's tiles. */
    TileUse *uses;
    size_t palette;
} Import;

/* Merges the frames of the animation's imports, which are in order, with its hand-written ones. */
void add_art_frames(Diag *diag, const Canvas *canvas, const Import *imports, size_t count,
                    Animation *animation);

#endif
