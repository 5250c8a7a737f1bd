#include "tpage/page.h"

Area texel_area(const Texture *texture) {
    unsigned shift = 2 - MIN((unsigned)texture->depth, (unsigned)DEPTH_16_BIT);
    unsigned first = (unsigned)texture->x >> shift;
    unsigned end = ((unsigned)texture->x + texture->width + (1U << shift) - 1) >> shift;
    return (Area){first, texture->y, texture->width ? end - first : 0, texture->height};
}

Area palette_area(const Texture *texture) {
    if (texture->depth >= DEPTH_16_BIT) {
        return (Area){0};
    }
    return (Area){texture->clut_x * (unsigned)CLUT_STEP_WORDS, texture->clut_y,
                  1U << depth_bits(texture->depth), 1};
}

bool areas_overlap(Area a, Area b) {
    return MAX(a.x, b.x) < MIN(a.x + a.width, b.x + b.width) &&
           MAX(a.y, b.y) < MIN(a.y + a.height, b.y + b.height);
}

unsigned texture_segment(const Texture *texture) {
    Depth depth = MIN(texture->depth, DEPTH_16_BIT);
    return texture->has_corners ? texture->corner_segment : texture->x / segment_width(depth);
}

bool texture_crosses_segment(const Texture *texture) {
    Area area = texel_area(texture);
    return area.x % SEGMENT_WORDS + area.width > SEGMENT_WORDS;
}

bool texture_is_reachable(const Texture *texture) {
    if (texture->depth >= DEPTH_COUNT) {
        return false;
    }
    unsigned right = texture->x + (unsigned)MAX(texture->width, 1);
    return right <= page_width(texture->depth) &&
           texture->y + MAX(texture->height, 1) <= PAGE_ROWS &&
           right <= texture_segment(texture) * segment_width(texture->depth) + SEGMENT_REACH;
}

const Page *page_find(const PageList *pages, Eid eid) {
    for (size_t i = 0; i < pages->count; i++) {
        if (pages->items[i].eid == eid) {
            return &pages->items[i];
        }
    }
    return NULL;
}
