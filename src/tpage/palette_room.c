#include "tpage/palette_room.h"

#include "tpage/texels.h"

Area palette_in_use(const uint8_t *page, const Texture *texture) {
    Area palette = palette_area(texture);
    if (texture->depth != DEPTH_8_BIT) {
        return palette;
    }
    Area texels = area_in_page(texel_area(texture));
    unsigned end = MIN(texture->x + (unsigned)texture->width, (unsigned)PAGE_ROW_BYTES);
    unsigned highest = 0;
    for (unsigned y = texels.y; y < texels.y + texels.height; y++) {
        for (unsigned x = texture->x; x < end; x++) {
            highest = MAX(highest, page[(size_t)y * PAGE_ROW_BYTES + x]);
        }
    }
    palette.width = highest + 1;
    return area_in_page(palette);
}

/* Whether texels of `uses`, or the start of another palette, lie in these words. */
static bool palette_step_is_taken(const Texture *texture, Area step, const UseList *uses) {
    for (size_t i = 0; i < uses->count; i++) {
        const Texture *other = &uses->items[i].texture;
        Area start = palette_area(other);
        start.width = MIN(start.width, CLUT_STEP_WORDS);
        if (areas_overlap(texel_area(other), step) ||
            (!same_palette(other, texture) && areas_overlap(start, step))) {
            return true;
        }
    }
    return false;
}

static bool is_blank(const uint8_t *page, Area step) {
    static const uint8_t zeros[2 * CLUT_STEP_WORDS];
    return memcmp(page + (size_t)step.y * PAGE_ROW_BYTES + (size_t)step.x * 2, zeros,
                  sizeof zeros) == 0;
}

/* #image writes the colours in ascending order, and fills the last step with zeros. Spare colours
 * in any other order show that the palette was not made so. */
static bool may_be_shortened(const uint8_t *page, Area used) {
    bool has_spare_colours = false;
    bool ascends = true;
    unsigned last = 0;
    for (unsigned i = 0; i < align_up(used.width, CLUT_STEP_WORDS); i++) {
        unsigned colour = texel_get(page, DEPTH_16_BIT, used.x + i, used.y);
        has_spare_colours |= i >= used.width && colour;
        ascends &= i == 0 || colour == 0 || colour > last;
        last = colour;
    }
    return ascends || !has_spare_colours;
}

Area palette_room(const uint8_t *page, const Texture *texture, const UseList *uses) {
    Area whole = area_in_page(palette_area(texture));
    Area room = palette_in_use(page, texture);
    for (size_t i = 0; room.width < whole.width && i < uses->count; i++) {
        if (same_palette(&uses->items[i].texture, texture)) {
            Area other = palette_in_use(page, &uses->items[i].texture);
            room.width = MAX(room.width, other.width);
        }
    }
    bool needs_blank = may_be_shortened(page, room);
    room.width = (unsigned)align_up(room.width, CLUT_STEP_WORDS);
    for (; room.width < whole.width; room.width += CLUT_STEP_WORDS) {
        Area step = {room.x + room.width, room.y, CLUT_STEP_WORDS, 1};
        needs_blank |= step.x && texel_get(page, DEPTH_16_BIT, step.x - 1, step.y) == 0;
        if ((needs_blank && !is_blank(page, step)) || palette_step_is_taken(texture, step, uses)) {
            break;
        }
    }
    return room;
}

bool palette_mark_end(const Texture *texture, const UseList *uses, const uint8_t *before,
                      uint8_t *after) {
    if (texture->depth != DEPTH_8_BIT) {
        return false;
    }
    Area room = palette_room(before, texture, uses);
    if (room.x + room.width >= PAGE_ROW_WORDS ||
        palette_room(after, texture, uses).width <= room.width) {
        return false;
    }
    Area last = {room.x + room.width - 1, room.y, 1, 1};
    for (size_t i = 0; i < uses->count; i++) {
        const Texture *other = &uses->items[i].texture;
        if (areas_overlap(texel_area(other), last) ||
            (areas_overlap(palette_area(other), last) &&
             areas_overlap(palette_in_use(after, other), last))) {
            return false;
        }
    }
    texel_set(after, DEPTH_16_BIT, last.x, last.y, 0);
    return true;
}
