/* An existing animation as a sheet of equal cells, which is how it is exported and repainted. */
#ifndef CRASHSPR_ART_LAYOUT_H
#define CRASHSPR_ART_LAYOUT_H

#include "model/animation.h"
#include "tpage/texels.h"

/* One drawn texture, and the part of its frame's cell that it is stretched over. */
typedef struct {
    const Frame *frame;
    size_t cell;
    TextureView view;
    unsigned left, top, width, height;
    /* A fragment may have its corners in the other order. */
    bool mirrors_x, mirrors_y;
} Slot;

typedef struct {
    unsigned cell_width, cell_height;
    size_t cell_count;
    ARRAY_OF(Slot) slots;
} Layout;

/* The cell is as large as the largest sprite or glyph, since the game draws them all at one size.
 * For fragments it is centred on the object, at the scale of the finest. */
Layout layout_of(Arena *arena, const Animation *animation);

/* Between a pixel of the slot's part of the cell and a pixel of its view, on one axis. */
unsigned layout_rescale(unsigned position, unsigned from_size, unsigned to_size, bool mirrors);

#endif
