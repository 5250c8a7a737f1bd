/* One textured quad, in texels and with its real blend mode, whatever the dialect or game. */
#ifndef CRASHSPR_MODEL_TEXTURE_H
#define CRASHSPR_MODEL_TEXTURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { DEPTH_4_BIT, DEPTH_8_BIT, DEPTH_16_BIT, DEPTH_COUNT } Depth;

/* The first four are the numbers of a .spr script. Only a raw record reaches the fifth. */
typedef enum { BLEND_AVERAGE, BLEND_ADD, BLEND_SUBTRACT, BLEND_SOLID, BLEND_ADD_QUARTER } Blend;

typedef enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, CORNER_COUNT } Corner;

enum { FLIP_COUNT = 4, WIND_COUNT = 6, QUAD_ORIENTATION_COUNT = 8, LARGEST_TEXTURE_RECORD = 16 };

typedef struct {
    uint16_t x, y;
} Point;

typedef struct {
    uint8_t flip, wind;
} Orientation;

typedef struct {
    uint8_t red, green, blue;
    /* A Depth; 3, which is invalid, only comes from a binary record. */
    uint8_t depth;
    uint8_t blend;
    uint8_t clut_x, clut_y;
    Orientation orientation;
    /* The rectangle as stored in the page; with explicit corners, the box round them. */
    uint16_t x, y, width, height;

    /* Crash 2/3: four corners in page texels, reached from the start of `corner_segment`. */
    bool has_corners;
    uint8_t corner_segment;
    Point corners[CORNER_COUNT];

    /* Two habits of gooc in Crash 2/3: it drops the draw command when rgb is 0, and its blend 2
     * sets an equation bit on a solid quad. */
    bool lacks_command;
    bool has_idle_equation;

    /* The record's own bytes, or NULL. They are written in place of the fields. */
    const uint8_t *record;
} Texture;

/* The texels that land on the quad's corners, in Corner order. Far edges are inclusive. Returns
 * false for an orientation that forms no quad; the last corner is then made up. */
bool texture_corners(const Texture *texture, Point corners[CORNER_COUNT]);

/* Gives the texture explicit corners, and the box round them as its rectangle. */
void texture_set_corners(Texture *texture, unsigned segment, const Point corners[CORNER_COUNT]);

/* Whether every field is as in `0 0 0 0 0 0 0 4 4`, the way scripts write a blank. */
bool texture_is_zero(const Texture *texture);

/* The glyph that draws nothing: its record's first word is zero. */
Texture texture_blank_glyph(bool has_cells);

/* The eight orientations that form a quad; number 0 is the plain one. */
Orientation quad_orientation(size_t number);
const char *quad_orientation_name(size_t number);
bool orientation_forms_quad(Orientation orientation);

static inline bool orientation_is_plain(Orientation orientation) {
    return orientation.flip == 0 && orientation.wind == 0;
}

/* Whether a side is 4, 8, 16, 32 or 64. */
static inline bool texture_side_is_standard(unsigned side) {
    return side >= 4 && side <= 64 && (side & (side - 1)) == 0;
}

static inline unsigned depth_bits(Depth depth) {
    return 4U << depth;
}
const char *blend_name(Blend blend);

#endif
