/* How much of an 8-bit palette is its own. A record always points at 256 colours, but where room is
 * short only the first are stored, and other data follows them. */
#ifndef CRASHSPR_TPAGE_PALETTE_ROOM_H
#define CRASHSPR_TPAGE_PALETTE_ROOM_H

#include "tpage/usage.h"

static inline bool same_palette(const Texture *a, const Texture *b) {
    return a->depth == b->depth &&
           (a->depth >= DEPTH_16_BIT || (a->clut_x == b->clut_x && a->clut_y == b->clut_y));
}

/* The palette up to the last colour that the texels call on; at 4 bits, all of it. */
Area palette_in_use(const uint8_t *page, const Texture *texture);

/* What new colours may take, in steps of 16: the steps that any of `uses` with this palette calls
 * on, and those after them up to one that others of `uses` lie in. If the palette may be a
 * shortened one, or once a step has ended in a zero, only blank steps count. */
Area palette_room(const uint8_t *page, const Texture *texture, const UseList *uses);

/* If repainting has made a shortened palette pass for a longer one, blanks its last colour, which
 * no texel then shows. Returns whether it did. */
bool palette_mark_end(const Texture *texture, const UseList *uses, const uint8_t *before,
                      uint8_t *after);

#endif
