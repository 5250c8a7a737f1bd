/* One page that art is being put into. */
#ifndef CRASHSPR_ART_CANVAS_H
#define CRASHSPR_ART_CANVAS_H

#include "art/convert.h"
#include "tpage/space.h"

typedef struct {
    Picture picture;
    Depth depth;
} StoredTile;

/* Start with `arena`, `eid` and `game` set. */
typedef struct {
    Arena *arena;
    Eid eid;
    Game game;
    /* The first line whose art goes here. */
    Span span;
    /* A turned or mirrored frame may share another's texels. */
    bool may_turn;

    ARRAY_OF(StoredTile) tiles;
    ARRAY_OF(const Art *) palettes;
    /* In step with those two; positions are valid after canvas_arrange(). */
    ARRAY_OF(Area) tile_areas;
    ARRAY_OF(Area) palette_areas;
    Map known_tiles, known_palettes;
} Canvas;

/* How to show a picture from what the canvas stores. */
typedef struct {
    size_t tile;
    Orientation orientation;
} TileUse;

/* Each stores its argument unless an equal is stored already. */
TileUse canvas_add_tile(Canvas *canvas, const Picture *picture, Depth depth);
size_t canvas_add_palette(Canvas *canvas, const Art *art);

bool canvas_arrange(Canvas *canvas, const Space *space);
/* Says how much was needed, how much was free, and what would help. */
void canvas_report_full(Diag *diag, const Canvas *canvas, const Space *space, bool is_limited);

/* Writes the tiles and palettes, and no other byte. */
void canvas_paint(const Canvas *canvas, uint8_t *page);
/* Sets a texture's rectangle, orientation and palette position. */
void canvas_locate(const Canvas *canvas, TileUse use, size_t palette, Texture *texture);

#endif
