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
    /* A turned or mirrored frame may share another's texels. */
    bool may_turn;

    ARRAY_OF(StoredTile) tiles;
    ARRAY_OF(const Art *) palettes;
    /* In step with those two; positions are valid after canvas_arrange(). */
    ARRAY_OF(Area) tile_areas;
    ARRAY_OF(Area) palette_areas;
    /* So many of each have their positions, which later arranging leaves alone. */
    size_t placed_tiles, placed_palettes;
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

/* The same for what the page holds already, where `texture` shows it. These come before others. */
TileUse canvas_keep_tile(Canvas *canvas, const Picture *picture, const Texture *texture);
size_t canvas_keep_palette(Canvas *canvas, const Art *art, const Texture *texture);

/* Places what has no position yet, and takes it out of `space`. */
bool canvas_arrange(Canvas *canvas, Space *space);
/* Of what has no position. */
size_t canvas_words_needed(const Canvas *canvas);

/* Writes the tiles and palettes, and no other byte. */
void canvas_paint(const Canvas *canvas, uint8_t *page);
/* Sets a texture's rectangle, orientation and palette position. */
void canvas_locate(const Canvas *canvas, TileUse use, size_t palette, Texture *texture);

#endif
