#include "model/texture.h"

#include "base/arena.h"

enum { TL = TOP_LEFT, TR = TOP_RIGHT, BL = BOTTOM_LEFT, BR = BOTTOM_RIGHT, XX = CORNER_COUNT };

/* The texture corners that land on each corner of the quad. Rows with XX serve triangles. */
static const uint8_t corner_orders[WIND_COUNT][FLIP_COUNT][CORNER_COUNT] = {
    {{TL, TR, BL, BR}, {TL, TR, BR, XX}, {TR, BR, BL, XX}, {TL, BR, BL, XX}},
    {{TL, BL, TR, BR}, {TL, BR, TR, XX}, {TR, BL, BR, XX}, {TL, BL, BR, XX}},
    {{TR, BL, TL, XX}, {TR, BR, TL, BL}, {BR, BL, TR, TL}, {BR, BL, TL, XX}},
    {{TR, TL, BL, XX}, {TR, TL, BR, BL}, {BR, TR, BL, TL}, {BR, TL, BL, XX}},
    {{BL, TL, TR, XX}, {BR, TL, TR, XX}, {BL, TR, BR, XX}, {BL, TL, BR, TR}},
    {{BL, TR, TL, XX}, {BR, TR, TL, XX}, {BL, BR, TR, XX}, {BL, BR, TL, TR}},
};

static const struct {
    Orientation orientation;
    const char *name;
} quads[QUAD_ORIENTATION_COUNT] = {
    {{.flip = 0, .wind = 0}, "plain"},
    {{.flip = 1, .wind = 3}, "left-right mirror"},
    {{.flip = 3, .wind = 5}, "top-bottom mirror"},
    {{.flip = 2, .wind = 2}, "half turn"},
    {{.flip = 3, .wind = 4}, "clockwise"},
    {{.flip = 1, .wind = 2}, "anticlockwise"},
    {{.flip = 0, .wind = 1}, "transposed"},
    {{.flip = 2, .wind = 3}, "anti-transposed"},
};

bool texture_corners(const Texture *texture, Point corners[CORNER_COUNT]) {
    const uint8_t *order = corner_orders[texture->orientation.wind][texture->orientation.flip];
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        unsigned corner = order[i] == XX ? order[0] ^ order[1] ^ order[2] : order[i];
        Point point = {(uint16_t)(texture->x + (corner & 1 ? texture->width - 1 : 0)),
                       (uint16_t)(texture->y + (corner & 2 ? texture->height - 1 : 0))};
        corners[i] = texture->has_corners ? texture->corners[i] : point;
    }
    return order[BOTTOM_RIGHT] != XX;
}

void texture_set_corners(Texture *texture, unsigned segment, const Point corners[CORNER_COUNT]) {
    Point low = corners[0];
    Point high = corners[0];
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        texture->corners[i] = corners[i];
        low = (Point){MIN(low.x, corners[i].x), MIN(low.y, corners[i].y)};
        high = (Point){MAX(high.x, corners[i].x), MAX(high.y, corners[i].y)};
    }
    texture->has_corners = true;
    texture->corner_segment = (uint8_t)segment;
    texture->x = low.x;
    texture->y = low.y;
    texture->width = (uint16_t)(high.x - low.x + 1);
    texture->height = (uint16_t)(high.y - low.y + 1);
}

bool texture_is_zero(const Texture *texture) {
    return !(texture->red | texture->green | texture->blue | texture->depth | texture->blend |
             texture->clut_x | texture->clut_y | texture->x | texture->y) &&
           texture->width == 4 && texture->height == 4 && !texture->has_corners &&
           orientation_is_plain(texture->orientation);
}

Texture texture_blank_glyph(bool has_cells) {
    return (Texture){.width = 4,
                     .height = 4,
                     .blend = has_cells ? BLEND_AVERAGE : BLEND_SOLID,
                     .lacks_command = !has_cells};
}

Orientation quad_orientation(size_t number) {
    return quads[number].orientation;
}

const char *quad_orientation_name(size_t number) {
    return quads[number].name;
}

bool orientation_forms_quad(Orientation orientation) {
    return corner_orders[orientation.wind][orientation.flip][BOTTOM_RIGHT] != XX;
}

const char *blend_name(Blend blend) {
    static const char *const names[] = {"transparency", "additive", "subtractive", "solid",
                                        "quarter-additive"};
    return names[blend];
}
