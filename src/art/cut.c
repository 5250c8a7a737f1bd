#include "art/cut.h"

typedef struct {
    unsigned left, top, right, bottom;
} Box;

static unsigned legal_side(const Cutter *cutter, unsigned side) {
    unsigned legal = 4;
    while (legal < side) {
        legal *= 2;
    }
    return cutter->has_free_sizes ? side : legal;
}

/* The part of `within` that has visible pixels; `right` is 0 if there are none. */
static Box ink_within(const Picture *picture, Box within) {
    Box ink = {within.right, within.bottom, 0, 0};
    for (unsigned y = within.top; y < within.bottom; y++) {
        for (unsigned x = within.left; x < within.right; x++) {
            if ((Colour)*picture_at(picture, x, y) != COLOUR_CLEAR) {
                ink = (Box){MIN(ink.left, x), MIN(ink.top, y), MAX(ink.right, x + 1), y + 1};
            }
        }
    }
    return ink;
}

static const Picture *add_tile(Cutter *cutter, const Picture *art, bool is_centred, Piece *piece) {
    unsigned width = legal_side(cutter, art->width);
    unsigned height = legal_side(cutter, art->height);
    piece->tile = cutter->tiles.count;
    Picture *tile = ARRAY_PUSH(cutter->arena, &cutter->tiles);
    *tile = width == art->width && height == art->height
                ? *art
                : picture_framed(cutter->arena, art, width, height,
                                 is_centred ? (width - art->width) / 2 : 0,
                                 is_centred ? (height - art->height) / 2 : 0);
    return tile;
}

static Piece *add_piece(Cutter *cutter, size_t number) {
    Piece *piece = ARRAY_PUSH(cutter->arena, &cutter->pieces);
    *piece = (Piece){.frame = number, .tile = NO_TILE};
    return piece;
}

/* The pen stands at the cell's left edge, so a glyph is padded on the right and below. It advances
 * one texel past the ink; an empty cell is a space half as wide as the cell. */
static void cut_glyph(Cutter *cutter, size_t number, const Picture *cell) {
    Box ink = ink_within(cell, (Box){0, 0, cell->width, cell->height});
    Piece *piece = add_piece(cutter, number);
    unsigned texels = ink.right ? ink.right + 1 : (cell->width + 1) / 2;
    piece->advance = (int16_t)(texels * GLYPH_UNITS / MAX(legal_side(cutter, cell->width), 1));
    piece->rise = GLYPH_UNITS;
    if (ink.right) {
        add_tile(cutter, cell, false, piece);
    }
}

static void add_fragment(Cutter *cutter, size_t number, const Picture *frame, Box ink) {
    Picture part = picture_part(cutter->arena, frame, ink.left, ink.top, ink.right - ink.left,
                                ink.bottom - ink.top);
    Piece *piece = add_piece(cutter, number);
    const Picture *tile = add_tile(cutter, &part, false, piece);
    piece->x1 = (int16_t)(((int)ink.left * 2 - (int)frame->width) * UNITS_PER_TEXEL / 2);
    piece->y2 = (int16_t)(((int)frame->height - (int)ink.top * 2) * UNITS_PER_TEXEL / 2);
    piece->x2 = (int16_t)(piece->x1 + (int)tile->width * UNITS_PER_TEXEL);
    piece->y1 = (int16_t)(piece->y2 - (int)tile->height * UNITS_PER_TEXEL);
}

/* Each square of the grid is trimmed to its ink, and an empty one costs nothing. */
static void cut_fragments(Cutter *cutter, size_t number, const Picture *frame) {
    size_t before = cutter->pieces.count;
    for (unsigned y = 0; y < frame->height; y += LARGEST_SIDE) {
        for (unsigned x = 0; x < frame->width; x += LARGEST_SIDE) {
            Box ink = ink_within(frame, (Box){x, y, MIN(x + LARGEST_SIDE, frame->width),
                                              MIN(y + LARGEST_SIDE, frame->height)});
            if (ink.right) {
                add_fragment(cutter, number, frame, ink);
            }
        }
    }
    if (cutter->pieces.count == before) {
        add_fragment(cutter, number, frame, (Box){0, 0, 1, 1});
    }
}

void cut_frame(Cutter *cutter, size_t number, const Picture *frame) {
    if (cutter->type == ANIMATION_FRAGMENTS) {
        cut_fragments(cutter, number, frame);
    } else if (cutter->type == ANIMATION_FONT) {
        cut_glyph(cutter, number, frame);
    } else {
        add_tile(cutter, frame, true, add_piece(cutter, number));
    }
}
