#include "art/canvas.h"

#include "base/buffer.h"
#include "tpage/texels.h"

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

/* The picture that, stored in a page, would be shown as `shown` in that orientation. */
static Picture stored_form(Arena *arena, const Picture *shown, Orientation orientation) {
    Point unit[CORNER_COUNT];
    texture_corners(&(Texture){.width = 2, .height = 2, .orientation = orientation}, unit);
    bool is_transposed = unit[TOP_LEFT].x == unit[TOP_RIGHT].x;
    Picture stored = picture_new(arena, is_transposed ? shown->height : shown->width,
                                 is_transposed ? shown->width : shown->height);
    ptrdiff_t across = sign_of(unit[TOP_RIGHT].x - unit[TOP_LEFT].x) +
                       sign_of(unit[TOP_RIGHT].y - unit[TOP_LEFT].y) * (ptrdiff_t)stored.width;
    ptrdiff_t down = sign_of(unit[BOTTOM_LEFT].x - unit[TOP_LEFT].x) +
                     sign_of(unit[BOTTOM_LEFT].y - unit[TOP_LEFT].y) * (ptrdiff_t)stored.width;
    uint32_t *origin = picture_at(&stored, unit[TOP_LEFT].x * (stored.width - 1),
                                  unit[TOP_LEFT].y * (stored.height - 1));
    for (unsigned y = 0; y < shown->height; y++) {
        for (unsigned x = 0; x < shown->width; x++) {
            origin[across * (ptrdiff_t)x + down * (ptrdiff_t)y] = *picture_at(shown, x, y);
        }
    }
    return stored;
}

/* One reconstruction of Crash 1 has a wrong corner in this one row of the game's table. */
static bool is_doubtful(const Canvas *canvas, const Picture *stored, Orientation orientation) {
    return game_info(canvas->game)->has_cells && stored->width == 16 && stored->height == 64 &&
           orientation.flip == 2 && orientation.wind == 2;
}

TileUse canvas_add_tile(Canvas *canvas, const Picture *picture, Depth depth) {
    Arena scratch = {0};
    TileUse use = {0};
    bool is_known = false;
    canvas->known_tiles.arena = canvas->arena;
    for (size_t i = 0; !is_known && i < (canvas->may_turn ? QUAD_ORIENTATION_COUNT : 1); i++) {
        use.orientation = quad_orientation(i);
        Picture stored = stored_form(&scratch, picture, use.orientation);
        Bytes key = picture_key(&scratch, &stored, depth);
        is_known = !is_doubtful(canvas, &stored, use.orientation) &&
                   map_find(&canvas->known_tiles, key.data, key.size, &use.tile);
    }
    arena_free(&scratch);
    if (is_known) {
        return use;
    }
    Bytes key = picture_key(canvas->arena, picture, depth);
    unsigned words = (picture->width + texels_per_word(depth) - 1) / texels_per_word(depth);
    use = (TileUse){
        .tile = map_keep_first(&canvas->known_tiles, key.data, key.size, canvas->tiles.count)};
    *ARRAY_PUSH(canvas->arena, &canvas->tiles) = (StoredTile){*picture, depth};
    *ARRAY_PUSH(canvas->arena, &canvas->tile_areas) = (Area){0, 0, words, picture->height};
    return use;
}

size_t canvas_add_palette(Canvas *canvas, const Art *art) {
    if (art->palette.count == 0) {
        return 0;
    }
    Buffer key = {.arena = canvas->arena};
    buffer_u8(&key, (uint8_t)art->depth);
    buffer_append(&key, art->palette.colours, art->palette.count * sizeof(Colour));
    canvas->known_palettes.arena = canvas->arena;
    size_t number =
        map_keep_first(&canvas->known_palettes, key.data, key.size, canvas->palettes.count);
    if (number == canvas->palettes.count) {
        *ARRAY_PUSH(canvas->arena, &canvas->palettes) = art;
        *ARRAY_PUSH(canvas->arena, &canvas->palette_areas) =
            (Area){0, 0, 1U << depth_bits(art->depth), 1};
    }
    return number;
}

TileUse canvas_keep_tile(Canvas *canvas, const Picture *picture, const Texture *texture) {
    *ARRAY_PUSH(canvas->arena, &canvas->tiles) =
        (StoredTile){stored_form(canvas->arena, picture, texture->orientation), texture->depth};
    *ARRAY_PUSH(canvas->arena, &canvas->tile_areas) = texel_area(texture);
    return (TileUse){canvas->placed_tiles++, texture->orientation};
}

size_t canvas_keep_palette(Canvas *canvas, const Art *art, const Texture *texture) {
    Area area = palette_area(texture);
    area.width = (unsigned)art->palette.count;
    *ARRAY_PUSH(canvas->arena, &canvas->palettes) = art;
    *ARRAY_PUSH(canvas->arena, &canvas->palette_areas) = area;
    return canvas->placed_palettes++;
}

size_t canvas_words_needed(const Canvas *canvas) {
    size_t words = 0;
    for (size_t i = canvas->placed_tiles; i < canvas->tiles.count; i++) {
        words += (size_t)canvas->tile_areas.items[i].width * canvas->tile_areas.items[i].height;
    }
    for (size_t i = canvas->placed_palettes; i < canvas->palettes.count; i++) {
        words += canvas->palette_areas.items[i].width;
    }
    return words;
}

static bool try_arranging(Canvas *canvas, Space *space) {
    Load load = {.texture_count = canvas->tiles.count - canvas->placed_tiles,
                 .palette_count = canvas->palettes.count - canvas->placed_palettes,
                 .has_cells = game_info(canvas->game)->has_cells};
    load.textures = load.texture_count ? &canvas->tile_areas.items[canvas->placed_tiles] : NULL;
    load.palettes =
        load.palette_count ? &canvas->palette_areas.items[canvas->placed_palettes] : NULL;
    if (canvas_words_needed(canvas) > space_size(space) || !space_arrange(space, &load)) {
        return false;
    }
    canvas->placed_tiles = canvas->tiles.count;
    canvas->placed_palettes = canvas->palettes.count;
    return true;
}

/* If no texel shows the last colour, as may be with `keep_order`, a zero must follow it, or
 * palette_room() could not tell where the palette ends. */
static unsigned shortened_width(const Art *art) {
    size_t count = art->palette.count;
    bool is_closed = count == (size_t)1 << depth_bits(art->depth) ||
                     art->palette.colours[count - 1] == COLOUR_CLEAR;
    for (size_t t = 0; !is_closed && t < art->tiles.count; t++) {
        const Picture *tile = &art->tiles.items[t];
        for (size_t i = 0; i < (size_t)tile->width * tile->height; i++) {
            is_closed |= tile->values[i] == count - 1;
        }
    }
    return (unsigned)align_up(count + !is_closed, CLUT_STEP_WORDS);
}

/* An 8-bit palette gets its whole row where that is possible, since other tools assume one. */
bool canvas_arrange(Canvas *canvas, Space *space) {
    if (try_arranging(canvas, space)) {
        return true;
    }
    for (size_t i = canvas->placed_palettes; i < canvas->palettes.count; i++) {
        canvas->palette_areas.items[i].width = shortened_width(canvas->palettes.items[i]);
    }
    return try_arranging(canvas, space);
}

void canvas_paint(const Canvas *canvas, uint8_t *page) {
    for (size_t i = 0; i < canvas->tiles.count; i++) {
        const StoredTile *tile = &canvas->tiles.items[i];
        Area area = canvas->tile_areas.items[i];
        unsigned left = area.x * texels_per_word(tile->depth);
        for (unsigned y = 0; y < tile->picture.height; y++) {
            for (unsigned x = 0; x < tile->picture.width; x++) {
                texel_set(page, tile->depth, left + x, area.y + y,
                          *picture_at(&tile->picture, x, y));
            }
        }
    }
    for (size_t i = 0; i < canvas->palettes.count; i++) {
        Area area = canvas->palette_areas.items[i];
        for (unsigned entry = 0; entry < area.width; entry++) {
            texel_set(page, DEPTH_16_BIT, area.x + entry, area.y,
                      canvas->palettes.items[i]->palette.colours[entry]);
        }
    }
}

void canvas_locate(const Canvas *canvas, TileUse use, size_t palette, Texture *texture) {
    const StoredTile *tile = &canvas->tiles.items[use.tile];
    Area area = canvas->tile_areas.items[use.tile];
    texture->depth = (uint8_t)tile->depth;
    texture->x = (uint16_t)(area.x * texels_per_word(tile->depth));
    texture->y = (uint16_t)area.y;
    texture->width = (uint16_t)tile->picture.width;
    texture->height = (uint16_t)tile->picture.height;
    texture->orientation = use.orientation;
    if (tile->depth != DEPTH_16_BIT) {
        texture->clut_x = (uint8_t)(canvas->palette_areas.items[palette].x / CLUT_STEP_WORDS);
        texture->clut_y = (uint8_t)canvas->palette_areas.items[palette].y;
    }
}
