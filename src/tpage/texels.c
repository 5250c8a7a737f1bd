#include "tpage/texels.h"

#include "base/bytes.h"

#include <stdlib.h>

static bool is_inside(Depth depth, unsigned x, unsigned y) {
    return depth < DEPTH_COUNT && x < page_width(depth) && y < PAGE_ROWS;
}

static size_t word_offset(Depth depth, unsigned x, unsigned y) {
    return (size_t)y * PAGE_ROW_BYTES + (size_t)(x / texels_per_word(depth)) * 2;
}

static unsigned bit_offset(Depth depth, unsigned x) {
    return x % texels_per_word(depth) * depth_bits(depth);
}

unsigned texel_get(const uint8_t *page, Depth depth, unsigned x, unsigned y) {
    if (!is_inside(depth, x, y)) {
        return 0;
    }
    unsigned word = get_u16(page + word_offset(depth, x, y));
    return word >> bit_offset(depth, x) & ((1U << depth_bits(depth)) - 1);
}

void texel_set(uint8_t *page, Depth depth, unsigned x, unsigned y, unsigned value) {
    if (is_inside(depth, x, y)) {
        uint8_t *word = page + word_offset(depth, x, y);
        unsigned change = (texel_get(page, depth, x, y) ^ value) << bit_offset(depth, x);
        put_u16(word, (uint16_t)(get_u16(word) ^ change));
    }
}

Colour texture_colour_at(const uint8_t *page, const Texture *texture, unsigned x, unsigned y) {
    unsigned value = texel_get(page, texture->depth, x, y);
    if (texture->depth >= DEPTH_16_BIT || !is_inside(texture->depth, x, y)) {
        return (Colour)value;
    }
    Area palette = palette_area(texture);
    return (Colour)texel_get(page, DEPTH_16_BIT, palette.x + value, palette.y);
}

static unsigned texels_between(Point a, Point b) {
    return (unsigned)MAX(abs((int16_t)(a.x - b.x)), abs((int16_t)(a.y - b.y))) + 1;
}

TextureView texture_view(const Texture *texture) {
    TextureView view;
    texture_corners(texture, view.corners);
    view.width = texels_between(view.corners[TOP_LEFT], view.corners[TOP_RIGHT]);
    view.height = texels_between(view.corners[TOP_LEFT], view.corners[BOTTOM_LEFT]);
    return view;
}

Point view_texel(const TextureView *view, unsigned x, unsigned y) {
    int64_t across = MAX(view->width - 1, 1);
    int64_t down = MAX(view->height - 1, 1);
    const int64_t weights[CORNER_COUNT] = {(across - x) * (down - y), x * (down - y),
                                           (across - x) * y, (int64_t)x * y};
    int64_t sum_x = across * down / 2;
    int64_t sum_y = sum_x;
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        sum_x += weights[i] * (int16_t)view->corners[i].x;
        sum_y += weights[i] * (int16_t)view->corners[i].y;
    }
    return (Point){(uint16_t)(sum_x / (across * down)), (uint16_t)(sum_y / (across * down))};
}
