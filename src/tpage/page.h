/* The geometry of a texture page: 128 rows of 256 16-bit words, in four segments side by side. */
#ifndef CRASHSPR_TPAGE_PAGE_H
#define CRASHSPR_TPAGE_PAGE_H

#include "base/arena.h"
#include "model/eid.h"
#include "model/texture.h"

enum {
    PAGE_BYTES = 65536,
    PAGE_ROWS = 128,
    PAGE_ROW_BYTES = 512,
    PAGE_ROW_WORDS = 256,
    PAGE_SEGMENTS = 4,
    SEGMENT_WORDS = 64,
    /* The chunk's header lies inside the picture, at the start of row 0. */
    PAGE_HEADER_WORDS = 8,
    /* Crash 1 addresses cells of two words by four rows. */
    CELL_WORDS = 2,
    CELL_ROWS = 4,
    /* A palette starts at a multiple of 16 words. */
    CLUT_STEP_WORDS = 16,
    CLUT_COLUMNS = 16,
    /* A texture coordinate has eight bits. */
    SEGMENT_REACH = 256,
};

/* A rectangle of 16-bit words by rows, the one unit that all depths share. */
typedef struct {
    unsigned x, y, width, height;
} Area;

typedef struct {
    Eid eid;
    /* PAGE_BYTES of them, header included. */
    const uint8_t *bytes;
} Page;

typedef ARRAY_OF(Page) PageList;

static inline unsigned texels_per_word(Depth depth) {
    return 4U >> depth;
}

static inline unsigned page_width(Depth depth) {
    return PAGE_ROW_WORDS * texels_per_word(depth);
}

static inline unsigned segment_width(Depth depth) {
    return SEGMENT_WORDS * texels_per_word(depth);
}

static inline unsigned cell_width(Depth depth) {
    return CELL_WORDS * texels_per_word(depth);
}

/* Of the 64 positions from `origin` on, one bit for each that lies from `first` up to `end`. */
static inline uint64_t bits_between(unsigned first, unsigned end, unsigned origin) {
    first = MAX(first, origin);
    end = MIN(end, origin + 64);
    return first < end ? UINT64_MAX >> (64 - (end - first)) << (first - origin) : 0;
}

static inline Area page_area(void) {
    return (Area){0, 0, PAGE_ROW_WORDS, PAGE_ROWS};
}

static inline Area header_area(void) {
    return (Area){0, 0, PAGE_HEADER_WORDS, 1};
}

/* Every word that holds one of the texture's texels. It may reach past the page. */
static inline Area texel_area(const Texture *texture) {
    unsigned shift = 2 - MIN((unsigned)texture->depth, (unsigned)DEPTH_16_BIT);
    unsigned first = (unsigned)texture->x >> shift;
    unsigned end = ((unsigned)texture->x + texture->width + (1U << shift) - 1) >> shift;
    return (Area){first, texture->y, texture->width ? end - first : 0, texture->height};
}

/* The palette's words; empty at 16 bits. It may reach past its row. */
static inline Area palette_area(const Texture *texture) {
    if (texture->depth >= DEPTH_16_BIT) {
        return (Area){0};
    }
    return (Area){texture->clut_x * (unsigned)CLUT_STEP_WORDS, texture->clut_y,
                  1U << depth_bits(texture->depth), 1};
}

bool areas_overlap(Area a, Area b);
/* The part that lies in the page. */
Area area_in_page(Area area);

/* The segment that the texture's record counts from. */
unsigned texture_segment(const Texture *texture);

static inline bool texture_crosses_segment(const Texture *texture) {
    Area area = texel_area(texture);
    return area.x % SEGMENT_WORDS + area.width > SEGMENT_WORDS;
}

/* Whether it lies in the page, and within the 256 texels that its segment reaches. */
bool texture_is_reachable(const Texture *texture);

/* The first page of that name, or NULL. */
const Page *page_find(const PageList *pages, Eid eid);

#endif
