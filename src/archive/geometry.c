#include "archive/geometry.h"

#include "base/map.h"

enum { MOST_PAGES = 8, POLYGON_BYTES = 8, RECORD_BYTES = 12 };

static const char cut_short[] = "is cut short";
static const char bad_record[] = "has a polygon whose texture is not in its table";
static const char bad_page[] = "has a texture whose page is not in its list";

typedef struct {
    Arena *arena;
    const Entry *entry;
    Bytes header;
    GeometryTextures *textures;
    Map known;
    const char *fault;
} Walker;

static uint32_t word_at(Walker *walker, Bytes item, size_t offset) {
    if (bytes_hold(item, offset, 4)) {
        return get_u32(item.data + offset);
    }
    walker->fault = cut_short;
    return 0;
}

/* As many of `count` things as the item holds. */
static size_t count_held(Walker *walker, uint32_t count, Bytes item, size_t each) {
    if (count > item.size / each) {
        walker->fault = cut_short;
    }
    return MIN(count, item.size / each);
}

static void add_texture(Walker *walker, const GeometryTexture *texture) {
    size_t number;
    if (!map_find(&walker->known, texture, sizeof *texture, &number)) {
        map_keep_first(&walker->known, arena_copy(walker->known.arena, texture, sizeof *texture),
                       sizeof *texture, 0);
        *ARRAY_PUSH(walker->arena, walker->textures) = *texture;
    }
}

static bool find_page(Walker *walker, size_t count_at, size_t list_at, size_t index, Eid *page) {
    size_t count = word_at(walker, walker->header, count_at);
    if (count > MOST_PAGES || index >= count) {
        walker->fault = bad_page;
    }
    *page = index < MOST_PAGES ? word_at(walker, walker->header, list_at + 4 * index) : 0;
    return eid_is_valid(*page);
}

/* Crash 1 keeps a table of words, in which only the polygons tell where a record starts. */
typedef struct {
    size_t start, count;
} Table;

static bool table_word(Walker *walker, Table table, size_t index, uint32_t *word) {
    if (index >= table.count) {
        walker->fault = bad_record;
        return false;
    }
    *word = get_u32(walker->header.data + table.start + 4 * index);
    return true;
}

static Table table_at(const Walker *walker, size_t start) {
    return (Table){start, walker->header.size > start ? (walker->header.size - start) / 4 : 0};
}

static bool is_textured(uint32_t colour_word) {
    return colour_word >> 31;
}

static void add_words(Walker *walker, Eid page, uint32_t colour_word, uint32_t region_word) {
    GeometryTexture texture = {.page = page};
    put_u32(texture.record, colour_word & 0xFF000000);
    put_u32(texture.record + 4, region_word);
    add_texture(walker, &texture);
}

static void walk_table_model(Walker *walker) {
    /* Sources disagree on the unit of the table's length, so the item's end bounds it. */
    Table table = table_at(walker, 0x14);
    Bytes polygons = entry_item(walker->entry, 1);
    size_t count = count_held(walker, word_at(walker, walker->header, 0), polygons, POLYGON_BYTES);
    for (size_t i = 0; i < count; i++) {
        size_t index = get_u16(polygons.data + i * POLYGON_BYTES + 6) & 0x7FFF;
        uint32_t colour;
        uint32_t page;
        uint32_t region;
        if (table_word(walker, table, index, &colour) && is_textured(colour) &&
            table_word(walker, table, index + 1, &page) &&
            table_word(walker, table, index + 2, &region)) {
            add_words(walker, page, colour, region);
        }
    }
}

static void walk_scenery_polygon(Walker *walker, Table table, const uint8_t *polygon) {
    enum { ISLAND_FRAMES = 16 };
    uint32_t first = get_u32(polygon);
    size_t index = first >> 8 & 0xFFF;
    size_t mask = get_u32(polygon + 4) >> 1 & 15;
    size_t frames = mask ? 2 * mask + 2 : 1;
    uint32_t colour;
    uint32_t region;
    Eid page;
    if (!table_word(walker, table, index, &colour) || !is_textured(colour) ||
        !find_page(walker, 0x18, 0x20, first >> 5 & 7, &page)) {
        return;
    }
    /* The island map starts and stops the animation of such scenery while it runs. */
    if (walker->entry->item_count > 3) {
        frames = MAX(frames, MIN(ISLAND_FRAMES, table.count - index - 1));
    }
    for (size_t i = 1; i <= frames && table_word(walker, table, index + i, &region); i++) {
        add_words(walker, page, colour, region);
    }
}

static void walk_table_scenery(Walker *walker) {
    Table table = table_at(walker, 0x40);
    table.count = count_held(walker, word_at(walker, walker->header, 0x14),
                             (Bytes){NULL, 4 * table.count}, 4);
    Bytes polygons = entry_item(walker->entry, 1);
    size_t count =
        count_held(walker, word_at(walker, walker->header, 0x0C), polygons, POLYGON_BYTES);
    for (size_t i = 0; i < count; i++) {
        walk_scenery_polygon(walker, table, polygons.data + i * POLYGON_BYTES);
    }
}

/* Crash 2 and 3 keep an array of records, and show nothing else. */
typedef struct {
    size_t page_count_at, pages_at, record_count_at, record_item, item_count;
} ArrayLayout;

enum { QUAD_ITEM = 3, ANIMATED_ITEM = 6, REACH = 4096 };

static void reach_by_distance(bool *is_reached, uint32_t animated) {
    size_t first = animated & 0x7FF;
    for (size_t step = 0; first && step < 4; step++) {
        is_reached[first - 1 + step] = true;
    }
}

static void reach_animated(Walker *walker, bool *is_reached, size_t number) {
    Bytes list = entry_item(walker->entry, ANIMATED_ITEM);
    uint32_t animated = word_at(walker, list, 4 * number);
    size_t first = animated & 0x7FF;
    if (animated >> 31) {
        reach_by_distance(is_reached, animated);
        return;
    }
    for (size_t step = 0; step <= (animated >> 12 & 127); step++) {
        if (!(animated >> 11 & 1)) {
            is_reached[first + step - (first > 0)] |= first > 0;
            continue;
        }
        /* Whether these are counted from 0 or from 1 is unknown, so both count. */
        for (size_t at = first + step - (first > 0); at <= first + step; at++) {
            reach_by_distance(is_reached,
                              bytes_hold(list, 4 * at, 4) ? get_u32(list.data + 4 * at) : 0);
        }
    }
}

/* The records whose fourth corner counts. What a triangle's record keeps there is unknown. */
static const bool *reached_by_quads(Walker *walker) {
    bool *is_reached = ARENA_NEW(walker->known.arena, bool, REACH);
    Bytes quads = entry_item(walker->entry, QUAD_ITEM);
    for (size_t at = 0; walker->entry->type == GEOMETRY_SCENERY && at + 8 <= quads.size; at += 8) {
        uint32_t first = get_u32(quads.data + at);
        size_t number = (first & 127) << 4 | (get_u32(quads.data + at + 4) & 15);
        if (first >> 7 & 1) {
            reach_animated(walker, is_reached, number);
        } else if (number) {
            is_reached[number - 1] = true;
        }
    }
    return is_reached;
}

static void walk_array(Walker *walker, const ArrayLayout *layout) {
    enum { COMMAND_QUAD = 0x2C, COMMAND_BLENDS = 0x02, EQUATION_SOLID = 3 };
    static const uint8_t v_offsets[CORNER_COUNT] = {5, 9, 13, 15};
    Bytes records = entry_item(walker->entry, layout->record_item);
    size_t count = count_held(walker, word_at(walker, walker->header, layout->record_count_at),
                              records, RECORD_BYTES);
    const bool *is_quad = reached_by_quads(walker);
    if (walker->entry->item_count < layout->item_count) {
        walker->fault = cut_short;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = records.data + i * RECORD_BYTES;
        GeometryTexture texture = {0};
        if (!find_page(walker, layout->page_count_at, layout->pages_at, record[7] >> 2U,
                       &texture.page)) {
            continue;
        }
        memcpy(texture.record + 4, record, RECORD_BYTES);
        texture.record[3] =
            (record[6] >> 5 & 3) == EQUATION_SOLID ? COMMAND_QUAD : COMMAND_QUAD | COMMAND_BLENDS;
        texture.record[11] &= 3;
        if (i >= REACH || !is_quad[i]) {
            memcpy(texture.record + 14, record + 8, 2);
        }
        /* The top bit of v only tells which half of the GPU's page this one is loaded to. */
        for (size_t corner = 0; corner < CORNER_COUNT; corner++) {
            texture.record[v_offsets[corner]] &= 127;
        }
        add_texture(walker, &texture);
    }
}

const char *geometry_textures(Arena *arena, const Entry *entry, Game game,
                              GeometryTextures *textures) {
    static const ArrayLayout model = {0x40, 0x0C, 0x34, 3, 5};
    static const ArrayLayout scenery = {0x28, 0x2C, 0x1C, 4, 7};
    Arena scratch = {0};
    Walker walker = {arena, entry, entry_item(entry, 0), textures, {.arena = &scratch}, NULL};
    bool is_model = entry->type == GEOMETRY_MODEL;
    if (!game_info(game)->has_cells) {
        walk_array(&walker, is_model ? &model : &scenery);
    } else if (is_model) {
        walk_table_model(&walker);
    } else {
        walk_table_scenery(&walker);
    }
    arena_free(&scratch);
    return walker.fault;
}
