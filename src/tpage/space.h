/* Sets of words in a page, and finding room in one. */
#ifndef CRASHSPR_TPAGE_SPACE_H
#define CRASHSPR_TPAGE_SPACE_H

#include "base/bytes.h"
#include "tpage/page.h"

/* A set of a page's words, one bit for each; a segment's row is exactly 64. Zeroed, it is empty. */
typedef struct {
    uint64_t words[PAGE_SEGMENTS][PAGE_ROWS];
} Space;

/* What lies outside the page is ignored. */
void space_add(Space *space, Area area);
void space_take(Space *space, Area area);
bool space_meets(const Space *space, Area area);
bool space_covers(const Space *space, Area area);
size_t space_size(const Space *space);

void space_add_all(Space *space, const Space *more);
void space_take_all(Space *space, const Space *less);
/* Adds a texture's texels and its whole palette. */
void space_add_texture(Space *space, const Texture *texture);
/* The words in which two pages differ, apart from their headers. */
Space space_of_changes(const uint8_t *before, const uint8_t *after);

/* These words of a page, row by row. Writing empty bytes blanks them. */
Bytes space_read(Arena *arena, const Space *space, const uint8_t *page);
void space_write(const Space *space, Bytes words, uint8_t *page);

static inline bool space_has(const Space *space, unsigned x, unsigned y) {
    return space->words[x / SEGMENT_WORDS][y] >> x % SEGMENT_WORDS & 1;
}

/* What is to be placed. Each area comes with its size and leaves with its position. */
typedef struct {
    Area *textures;
    size_t texture_count;
    /* One row high, and a multiple of CLUT_STEP_WORDS wide. */
    Area *palettes;
    size_t palette_count;
    /* Textures keep to Crash 1's grid. */
    bool has_cells;
} Load;

/* Takes the load out of the space, or returns false if no arrangement was found. The result depends
 * on nothing but the arguments. */
bool space_arrange(Space *space, const Load *load);

#endif
