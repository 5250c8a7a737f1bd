/* New art for an existing animation, whose records stay as they are. */
#ifndef CRASHSPR_ART_REPAINT_H
#define CRASHSPR_ART_REPAINT_H

#include "art/sheet.h"
#include "model/reskin.h"
#include "tpage/space.h"
#include "tpage/usage.h"

/* The words that the animation's palettes may take, among the page's `uses`. */
Space animation_palette_rooms(const Animation *animation, const uint8_t *page, const UseList *uses);

/* Changes texels of the animation's frames and words of `rooms`, and reads no others. After an
 * error the page is of no use. */
bool repaint_animation(Run *run, const Reskin *request, const Sheet *sheet,
                       const Animation *animation, const Space *rooms, uint8_t *page);

#endif
