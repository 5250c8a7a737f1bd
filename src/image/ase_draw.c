/* Flattens an .aseprite file's layers as Aseprite shows them. */
#include "image/ase.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

typedef struct {
    const AseFile *file;
    size_t frame;
    Bitmap *palette;
    /* The pixels of the tilesets and groups now in memory. */
    uint64_t held;
} Drawer;

/* A layer's place among the others in one frame. */
typedef struct {
    size_t layer;
    /* NULL for a group. */
    const AseCel *cel;
    int order, z_index;
} Step;

/* One cel on its way to the canvas. */
typedef struct {
    const AseLayer *layer;
    const AseCel *cel;
    const uint8_t *content;
    /* NULL unless it is a tilemap. */
    const AseTileset *tileset;
} Stamp;

/* A small file can ask for a vast amount of either, counted in pixels. */
static bool spend(Drawer *drawer, uint64_t work, uint64_t memory) {
    Decoded *decoded = drawer->file->decoded;
    decoded->layer_pixel_count += work;
    if (decoded->layer_pixel_count <= LIMIT_ART_PIXELS &&
        drawer->held + memory <= LIMIT_IMAGE_PIXELS) {
        return true;
    }
    decoded->is_over_limit = true;
    decoded->cure =
        arena_printf(decoded->arena,
                     "the limit is %d pixels at a time and %d in all; crop or flatten its layers",
                     LIMIT_IMAGE_PIXELS, LIMIT_ART_PIXELS);
    return decoded_refuse(decoded, "has too many pixels in its layers");
}

/* NULL after a fault. Some versions of Aseprite end a stream badly, so only its pixels count. */
static const uint8_t *unpack(Drawer *drawer, Arena *arena, const AseLayer *layer,
                             const AseGrid *grid, size_t item_size) {
    uint64_t count = (uint64_t)grid->width * grid->height;
    if (!spend(drawer, count, count)) {
        return NULL;
    }
    size_t size = (size_t)count * item_size;
    const uint8_t *content = grid->data.size >= size ? grid->data.data : NULL;
    if (grid->is_packed) {
        uint8_t *unpacked = arena_alloc(arena, size + 1, 1);
        z_stream stream = {.next_in = grid->data.data,
                           .avail_in = (uInt)grid->data.size,
                           .next_out = unpacked,
                           .avail_out = (uInt)size};
        if (inflateInit(&stream) != Z_OK) {
            out_of_memory();
        }
        int status = inflate(&stream, Z_FINISH);
        content = stream.avail_out == 0 && status != Z_DATA_ERROR ? unpacked : NULL;
        inflateEnd(&stream);
    }
    if (!content) {
        decoded_refuse(drawer->file->decoded, "the pixels of layer \"%s\" in frame %zu are damaged",
                       layer->name, drawer->frame);
    }
    return content;
}

static const AseTileset *tileset_of(Drawer *drawer, const AseLayer *layer) {
    const AseFile *file = drawer->file;
    size_t number;
    AseTileset *tileset =
        map_find(&file->tileset_numbers, &layer->tileset, sizeof layer->tileset, &number)
            ? file->tilesets.items[number]
            : NULL;
    if (!tileset || !tileset->grid.data.data) {
        decoded_refuse(file->decoded, "the tiles of layer \"%s\" are not in the file", layer->name);
        return NULL;
    }
    if (!tileset->pixels) {
        tileset->pixels = unpack(drawer, file->arena, layer, &tileset->grid, file->pixel_bytes);
        drawer->held += (uint64_t)tileset->grid.width * tileset->grid.height;
    }
    return tileset->pixels ? tileset : NULL;
}

/* The stored pixel at that place in a tilemap, or NULL where there is no tile. */
static const uint8_t *tile_pixel(const Stamp *stamp, size_t x, size_t y, size_t pixel_bytes) {
    const AseCel *cel = stamp->cel;
    size_t width = stamp->tileset->grid.width;
    size_t height = stamp->tileset->tile_height;
    uint8_t word[4] = {0};
    memcpy(word, stamp->content + (y / height * cel->grid.width + x / width) * cel->tile_bytes,
           cel->tile_bytes);
    uint32_t tile = get_u32(word);
    size_t across = tile & cel->x_flip_mask ? width - 1 - x % width : x % width;
    size_t down = tile & cel->y_flip_mask ? height - 1 - y % height : y % height;
    size_t column = tile & cel->transpose_mask ? down : across;
    size_t row = tile & cel->transpose_mask ? across : down;
    size_t number = tile & cel->number_mask;
    if (number >= stamp->tileset->grid.height / height || column >= width || row >= height) {
        return NULL;
    }
    return stamp->tileset->pixels + ((number * height + row) * width + column) * pixel_bytes;
}

static Pixel pixel_from(const Drawer *drawer, const AseLayer *layer, const uint8_t *at) {
    if (drawer->palette) {
        bool is_clear = *at == drawer->file->clear_index && !layer->is_background;
        return is_clear ? (Pixel){0} : drawer->palette->image.pixels[*at];
    }
    return drawer->file->pixel_bytes == 2 ? (Pixel){at[0], at[0], at[0], at[1]}
                                          : (Pixel){at[0], at[1], at[2], at[3]};
}

static void put_pixel(Bitmap *canvas, size_t at, Pixel pixel, uint8_t index, const AseLayer *layer,
                      int opacity) {
    if (pixel.alpha) {
        canvas->image.pixels[at] =
            layer_blend(canvas->image.pixels[at], pixel, layer->mode, opacity);
        if (canvas->indices) {
            canvas->indices[at] = index;
        }
    }
}

static bool draw_stamp(Drawer *drawer, const Stamp *stamp, Bitmap *canvas) {
    const AseCel *cel = stamp->cel;
    const AseTileset *tiles = stamp->tileset;
    size_t pixel_bytes = drawer->file->pixel_bytes;
    int opacity = fraction_of(cel->opacity, stamp->layer->opacity);
    int64_t width = (int64_t)cel->grid.width * (tiles ? tiles->grid.width : 1);
    int64_t height = (int64_t)cel->grid.height * (tiles ? tiles->tile_height : 1);
    int64_t left = MAX(cel->x, 0);
    int64_t right = MIN(cel->x + width, (int64_t)canvas->image.width);
    int64_t bottom = MIN(cel->y + height, (int64_t)canvas->image.height);
    for (int64_t y = MAX(cel->y, 0); y < bottom && left < right; y++) {
        if (!spend(drawer, (uint64_t)(right - left), 0)) {
            return false;
        }
        for (int64_t x = left; x < right; x++) {
            size_t column = (size_t)(x - cel->x);
            size_t row = (size_t)(y - cel->y);
            const uint8_t *at =
                tiles ? tile_pixel(stamp, column, row, pixel_bytes)
                      : stamp->content + (row * cel->grid.width + column) * pixel_bytes;
            if (at) {
                put_pixel(canvas, (size_t)(y * canvas->image.width + x),
                          pixel_from(drawer, stamp->layer, at), *at, stamp->layer, opacity);
            }
        }
    }
    return true;
}

static bool draw_cel(Drawer *drawer, const AseLayer *layer, const AseCel *cel, Bitmap *canvas) {
    Stamp stamp = {layer, cel, NULL, cel->tile_bytes ? tileset_of(drawer, layer) : NULL};
    if (cel->tile_bytes && !stamp.tileset) {
        return false;
    }
    Arena scratch = {0};
    stamp.content = unpack(drawer, &scratch, layer, &cel->grid,
                           cel->tile_bytes ? cel->tile_bytes : drawer->file->pixel_bytes);
    bool is_drawn = stamp.content && draw_stamp(drawer, &stamp, canvas);
    arena_free(&scratch);
    return is_drawn;
}

static Bitmap *new_canvas(const Drawer *drawer, Arena *arena) {
    const AseFile *file = drawer->file;
    Bitmap *canvas = bitmap_new(arena, file->width, file->height, drawer->palette);
    if (canvas->indices) {
        memset(canvas->indices, file->clear_index, (size_t)file->width * file->height);
    }
    return canvas;
}

static bool draw_layers(Drawer *drawer, size_t first, size_t end, Bitmap *canvas);

static bool draw_group(Drawer *drawer, size_t number, Bitmap *canvas) {
    const AseLayer *group = &drawer->file->layers.items[number];
    size_t count = (size_t)canvas->image.width * canvas->image.height;
    if (!spend(drawer, count, count)) {
        return false;
    }
    Arena scratch = {0};
    Bitmap *flat = new_canvas(drawer, &scratch);
    drawer->held += count;
    bool is_drawn = draw_layers(drawer, number + 1, group->end, flat);
    for (size_t i = 0; i < count; i++) {
        put_pixel(canvas, i, flat->image.pixels[i], flat->indices ? flat->indices[i] : 0, group,
                  group->opacity);
    }
    drawer->held -= count;
    arena_free(&scratch);
    return is_drawn;
}

static int back_to_front(const void *a, const void *b) {
    const Step *first = a;
    const Step *second = b;
    return first->order != second->order ? first->order - second->order
                                         : first->z_index - second->z_index;
}

/* A cel's z-index moves it past that many layers, hidden ones included. */
static bool draw_layers(Drawer *drawer, size_t first, size_t end, Bitmap *canvas) {
    const AseFile *file = drawer->file;
    Arena scratch = {0};
    ARRAY_OF(Step) steps = {0};
    int place = 0;
    for (size_t i = first; i < end; place++) {
        const AseLayer *layer = &file->layers.items[i];
        bool is_group = layer->type == ASE_GROUP;
        const AseCel *cel =
            layer->is_shown && !is_group ? ase_find_cel(file, drawer->frame, i) : NULL;
        int z_index = cel ? cel->z_index : 0;
        if (cel || (layer->is_shown && is_group && file->flattens_groups)) {
            *ARRAY_PUSH(&scratch, &steps) = (Step){i, cel, place + z_index, z_index};
        }
        i = file->flattens_groups ? layer->end : i + 1;
    }
    if (steps.count) {
        qsort(steps.items, steps.count, sizeof(Step), back_to_front);
    }
    /* Looking for a layer's cel costs about as much as drawing this many pixels. */
    enum { LAYER_COST = 8 };
    bool is_drawn = spend(drawer, (uint64_t)place * LAYER_COST, 0);
    for (size_t i = 0; is_drawn && i < steps.count; i++) {
        const Step *step = &steps.items[i];
        is_drawn = step->cel ? draw_cel(drawer, &file->layers.items[step->layer], step->cel, canvas)
                             : draw_group(drawer, step->layer, canvas);
    }
    arena_free(&scratch);
    return is_drawn;
}

bool ase_draw_frames(const AseFile *file) {
    Drawer drawer = {.file = file};
    for (; drawer.frame < file->frames.count; drawer.frame++) {
        const AseFrame *frame = &file->frames.items[drawer.frame];
        drawer.palette = frame->palette;
        Bitmap *canvas = new_canvas(&drawer, file->decoded->arena);
        if (!draw_layers(&drawer, 0, file->layers.count, canvas)) {
            return false;
        }
        decoded_add(file->decoded, canvas, frame->duration);
    }
    return true;
}
