/* An .aseprite file, parsed but with its pixels still packed. */
#ifndef CRASHSPR_IMAGE_ASE_H
#define CRASHSPR_IMAGE_ASE_H

#include "base/map.h"
#include "image/decode.h"
#include "image/layer_blend.h"

enum { LIMIT_LAYER_DEPTH = 64 };

typedef enum { ASE_IMAGE_LAYER, ASE_GROUP, ASE_TILEMAP_LAYER } AseLayerType;

typedef struct {
    const char *name;
    AseLayerType type;
    /* How many groups it lies in. A group's members follow it, and end before the layer `end`. */
    unsigned level;
    size_t end;
    /* It is visible, and so is every group around it; or it was asked for. */
    bool is_shown;
    bool is_background;
    LayerMode mode;
    int opacity;
    uint32_t tileset;
} AseLayer;

/* Pixels or tiles, row by row. */
typedef struct {
    unsigned width, height;
    Bytes data;
    bool is_packed;
} AseGrid;

typedef struct {
    /* Its key among the cels. */
    uint16_t frame_and_layer[2];
    int x, y, opacity, z_index;
    AseGrid grid;
    /* Of a tilemap; otherwise 0. The masks pick the parts of a tile's word. */
    unsigned tile_bytes;
    uint32_t number_mask, x_flip_mask, y_flip_mask, transpose_mask;
} AseCel;

typedef struct {
    uint32_t id;
    unsigned tile_height;
    /* The tiles in one column. Without data if they are kept in another file. */
    AseGrid grid;
    /* The same unpacked, once a cel has needed it. */
    const uint8_t *pixels;
} AseTileset;

typedef struct {
    unsigned duration;
    /* Of an indexed file. Frames share one until a chunk changes it. */
    Bitmap *palette;
} AseFrame;

typedef struct {
    Decoded *decoded;
    /* Holds all of this but the palettes. */
    Arena *arena;
    unsigned width, height;
    /* 4 for RGBA, 2 for grey and alpha, 1 for an index. */
    unsigned pixel_bytes;
    uint8_t clear_index;
    /* A group is flattened first and then blended as one; otherwise it only hides or shows. */
    bool flattens_groups;
    ARRAY_OF(AseLayer) layers;
    ARRAY_OF(AseFrame) frames;
    ARRAY_OF(const AseCel *) cels;
    ARRAY_OF(AseTileset *) tilesets;
    Map cel_numbers, tileset_numbers;
} AseFile;

static inline const AseCel *ase_find_cel(const AseFile *file, size_t frame, size_t layer) {
    const uint16_t key[] = {(uint16_t)frame, (uint16_t)layer};
    size_t number;
    return map_find(&file->cel_numbers, key, sizeof key, &number) ? file->cels.items[number] : NULL;
}

/* Flattens the shown layers of every frame, and adds the results to `file->decoded`. */
bool ase_draw_frames(const AseFile *file);

#endif
