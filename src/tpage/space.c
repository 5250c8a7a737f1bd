#include "tpage/space.h"

#include <stdlib.h>

static uint64_t bits_in_segment(Area area, unsigned segment) {
    return bits_between(area.x, area.x + area.width, segment * SEGMENT_WORDS);
}

static void mark(Space *space, Area area, bool is_added) {
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        uint64_t bits = bits_in_segment(area, segment);
        for (unsigned y = area.y; bits && y < MIN(area.y + area.height, PAGE_ROWS); y++) {
            uint64_t *row = &space->words[segment][y];
            *row = is_added ? *row | bits : *row & ~bits;
        }
    }
}

void space_add(Space *space, Area area) {
    mark(space, area, true);
}

void space_take(Space *space, Area area) {
    mark(space, area, false);
}

size_t space_size(const Space *space) {
    size_t count = 0;
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        for (unsigned y = 0; y < PAGE_ROWS; y++) {
            count += (size_t)__builtin_popcountll(space->words[segment][y]);
        }
    }
    return count;
}

static bool has_any(const Space *space, Area area, uint64_t inversion) {
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        uint64_t bits = bits_in_segment(area, segment);
        for (unsigned y = area.y; bits && y < MIN(area.y + area.height, PAGE_ROWS); y++) {
            if ((space->words[segment][y] ^ inversion) & bits) {
                return true;
            }
        }
    }
    return false;
}

bool space_meets(const Space *space, Area area) {
    return has_any(space, area, 0);
}

bool space_covers(const Space *space, Area area) {
    return !has_any(space, area, UINT64_MAX);
}

void space_add_all(Space *space, const Space *more) {
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        for (unsigned y = 0; y < PAGE_ROWS; y++) {
            space->words[segment][y] |= more->words[segment][y];
        }
    }
}

void space_take_all(Space *space, const Space *less) {
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        for (unsigned y = 0; y < PAGE_ROWS; y++) {
            space->words[segment][y] &= ~less->words[segment][y];
        }
    }
}

void space_add_texture(Space *space, const Texture *texture) {
    space_add(space, texel_area(texture));
    space_add(space, palette_area(texture));
}

Space space_of_changes(const uint8_t *before, const uint8_t *after) {
    enum { RUN_BYTES = 2 * SEGMENT_WORDS };
    Space changes = {0};
    for (size_t at = 0; at < PAGE_BYTES; at += RUN_BYTES) {
        uint64_t *bits = &changes.words[at / RUN_BYTES % PAGE_SEGMENTS][at / PAGE_ROW_BYTES];
        bool differs = memcmp(before + at, after + at, RUN_BYTES) != 0;
        for (size_t x = 0; differs && x < SEGMENT_WORDS; x++) {
            *bits |= (uint64_t)(get_u16(before + at + 2 * x) != get_u16(after + at + 2 * x)) << x;
        }
    }
    space_take(&changes, header_area());
    return changes;
}

/* The bits of the segment's row that starts with this word of the page. */
static uint64_t words_from(const Space *space, size_t word) {
    return space->words[word / SEGMENT_WORDS % PAGE_SEGMENTS][word / PAGE_ROW_WORDS];
}

Bytes space_read(Arena *arena, const Space *space, const uint8_t *page) {
    uint8_t *words = arena_alloc(arena, space_size(space), 2);
    size_t size = 0;
    for (size_t word = 0; word < PAGE_BYTES / 2; word += SEGMENT_WORDS) {
        for (uint64_t bits = words_from(space, word); bits; bits &= bits - 1, size += 2) {
            memcpy(words + size, page + 2 * (word + (size_t)__builtin_ctzll(bits)), 2);
        }
    }
    return (Bytes){words, size};
}

void space_write(const Space *space, Bytes words, uint8_t *page) {
    Reader reader = {.bytes = words};
    for (size_t word = 0; word < PAGE_BYTES / 2; word += SEGMENT_WORDS) {
        for (uint64_t bits = words_from(space, word); bits; bits &= bits - 1) {
            put_u16(page + 2 * (word + (size_t)__builtin_ctzll(bits)), read_u16(&reader));
        }
    }
}

/* Palettes gather round the header, whose corner is spoilt for large textures anyway: in a column,
 * or in rows where a palette has cut across the page already. */
static bool place_palette(Space *space, Area *area, bool by_rows) {
    for (unsigned i = 0; i < CLUT_COLUMNS * PAGE_ROWS; i++) {
        area->x = (by_rows ? i % CLUT_COLUMNS : i / PAGE_ROWS) * CLUT_STEP_WORDS;
        area->y = by_rows ? i / CLUT_COLUMNS : i % PAGE_ROWS;
        if (area->x + area->width <= PAGE_ROW_WORDS && space_covers(space, *area)) {
            space_take(space, *area);
            return true;
        }
    }
    return false;
}

/* One bit for each word of that row at which the area's corner could lie. */
static uint64_t starts_at(const Space *space, const Area *area, unsigned segment, unsigned y) {
    uint64_t starts = UINT64_MAX;
    for (unsigned row = 0; starts && row < area->height; row++) {
        starts &= space->words[segment][y + row];
    }
    for (unsigned run = 1; starts && run < area->width; run += MIN(run, area->width - run)) {
        starts &= starts >> MIN(run, area->width - run);
    }
    return starts;
}

static bool place_texture(Space *space, Area *area, bool has_cells, unsigned row_step) {
    uint64_t grid = has_cells ? UINT64_MAX / 3 : UINT64_MAX;
    for (unsigned segment = 0; segment < PAGE_SEGMENTS; segment++) {
        for (unsigned y = 0; y + area->height <= PAGE_ROWS; y += row_step) {
            uint64_t starts = starts_at(space, area, segment, y) & grid;
            if (starts) {
                area->x = segment * SEGMENT_WORDS + (unsigned)__builtin_ctzll(starts);
                area->y = y;
                space_take(space, *area);
                return true;
            }
        }
    }
    return false;
}

typedef enum { TALLEST_FIRST, LARGEST_FIRST, WIDEST_FIRST, ORDER_COUNT } Order;

typedef struct {
    uint64_t rank;
    Area *area;
} Ranked;

static int by_rank(const void *left, const void *right) {
    uint64_t a = ((const Ranked *)left)->rank;
    uint64_t b = ((const Ranked *)right)->rank;
    return (a < b) - (a > b);
}

/* The position in the list breaks ties, since qsort() differs between platforms. */
static Ranked *in_order(Arena *arena, Area *areas, size_t count, Order order) {
    Ranked *ranked = ARENA_NEW(arena, Ranked, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t width = areas[i].width;
        uint64_t height = areas[i].height;
        uint64_t size = order == TALLEST_FIRST   ? height << 16 | width
                        : order == LARGEST_FIRST ? width * height << 8 | height
                                                 : width << 16 | height;
        ranked[i] = (Ranked){size << 32 | (UINT32_MAX - i), &areas[i]};
    }
    qsort(ranked, count, sizeof *ranked, by_rank);
    return ranked;
}

static bool place_palettes(Arena *scratch, Space *space, const Load *load) {
    const Ranked *ranked = in_order(scratch, load->palettes, load->palette_count, WIDEST_FIRST);
    for (size_t i = 0; i < load->palette_count; i++) {
        if (!place_palette(space, ranked[i].area, ranked[0].area->width > SEGMENT_WORDS)) {
            return false;
        }
    }
    return true;
}

/* Textures that start at a multiple of their own height leave no useless gaps in an empty page;
 * any row will do better between obstacles. */
static bool place_textures(Arena *scratch, Space *space, const Load *load, Order order,
                           bool on_shelves) {
    const Ranked *ranked = in_order(scratch, load->textures, load->texture_count, order);
    unsigned finest = load->has_cells ? CELL_ROWS : 1;
    for (size_t i = 0; i < load->texture_count; i++) {
        Area *area = ranked[i].area;
        if (!(on_shelves && place_texture(space, area, load->has_cells, area->height)) &&
            !place_texture(space, area, load->has_cells, finest)) {
            return false;
        }
    }
    return true;
}

bool space_arrange(Space *space, const Load *load) {
    enum { ATTEMPTS = ORDER_COUNT * 4 };
    Arena scratch = {0};
    bool fits = false;
    for (unsigned attempt = 0; !fits && attempt < ATTEMPTS; attempt++) {
        Space trial = *space;
        bool palettes_first = attempt < ATTEMPTS / 2;
        fits =
            (!palettes_first || place_palettes(&scratch, &trial, load)) &&
            place_textures(&scratch, &trial, load, attempt / 2 % ORDER_COUNT, attempt % 2 == 0) &&
            (palettes_first || place_palettes(&scratch, &trial, load));
        if (fits) {
            *space = trial;
        }
    }
    arena_free(&scratch);
    return fits;
}
