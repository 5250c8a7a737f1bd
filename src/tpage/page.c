#include "tpage/page.h"

bool areas_overlap(Area a, Area b) {
    return MAX(a.x, b.x) < MIN(a.x + a.width, b.x + b.width) &&
           MAX(a.y, b.y) < MIN(a.y + a.height, b.y + b.height);
}

Area area_in_page(Area area) {
    unsigned x = MIN(area.x, PAGE_ROW_WORDS);
    unsigned y = MIN(area.y, PAGE_ROWS);
    return (Area){x, y, MIN(area.width, PAGE_ROW_WORDS - x), MIN(area.height, PAGE_ROWS - y)};
}

unsigned texture_segment(const Texture *texture) {
    Depth depth = MIN(texture->depth, DEPTH_16_BIT);
    return texture->has_corners ? texture->corner_segment : texture->x / segment_width(depth);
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
