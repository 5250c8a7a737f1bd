/* The inside of paint_wants(). A tangle is a set of pictures that are joined by shared words. */
#ifndef CRASHSPR_ART_TANGLE_H
#define CRASHSPR_ART_TANGLE_H

#include "art/paint.h"

/* What one picture wants of one texel. A texel has one for each palette that it is seen through. */
typedef struct Demand {
    FineColour *colour;
    Want *want;
    struct Demand *next;
} Demand;

typedef struct {
    uint16_t x, y;
    uint8_t depth;
    uint8_t old_index, index;
    bool is_changed, is_settled;
    unsigned demand_count;
    Demand *demands;
} Texel;

typedef enum {
    ENTRY_FREE,
    /* Only solid textures show it so far, which ignore its STP bit. */
    ENTRY_LOOSE,
    ENTRY_SET,
    /* The word holds texels. */
    ENTRY_BARRED,
} EntryState;

/* A word of the page as an entry of whichever palettes cover it. */
typedef struct {
    Colour colour;
    uint8_t state;
} PaletteEntry;

typedef struct {
    Arena *arena;
    const Painting *job;
    PaintResult *result;
    const uint8_t *before;
    uint8_t *page;
    /* Where any of the job's pictures has texels. */
    const Space *texel_words;
    /* A row has twice the page's words, since an 8-bit palette may start near its end. */
    PaletteEntry (*entries)[2 * PAGE_ROW_WORDS];

    ARRAY_OF(Want *) wants;
    ARRAY_OF(Texel) texels;
} Tangle;

static inline bool want_is_solid(const Want *want) {
    return want->texture.blend == BLEND_SOLID;
}

/* Whether two colours look alike on a texture that is solid, or not. */
static inline bool colours_match(Colour a, Colour b, bool is_solid) {
    return a == b || (is_solid && a && b && (a ^ b) == COLOUR_STP);
}

static inline PaletteEntry *entries_of(const Tangle *tangle, const Want *want) {
    return &tangle->entries[want->texture.clut_y][want->texture.clut_x * CLUT_STEP_WORDS];
}

static inline Area want_palette(const Want *want) {
    Area palette = palette_area(&want->texture);
    palette.width = want->room;
    return palette;
}

/* tangle_index.c */
/* Frees every entry that the job lets change. */
void tangle_reset_entries(Tangle *tangle);

typedef enum {
    /* Every texel keeps its index, so that only colours change. */
    INDEX_AS_IT_IS,
    /* Texels that no picture changes keep theirs. */
    INDEX_CHANGED,
    INDEX_ALL,
} Indexing;

/* Shows every demand exactly, or leaves the page as it was and returns the texel that failed. */
const Texel *tangle_paint(Tangle *tangle, Indexing indexing);

/* tangle_reduce.c */
/* Brings the pictures of each palette down to what it holds. Returns false after a fault. */
bool tangle_reduce(Tangle *tangle);

#endif
