/* Finding room in a page. */
#ifndef CRASHSPR_TPAGE_SPACE_H
#define CRASHSPR_TPAGE_SPACE_H

#include "tpage/page.h"

/* One bit for each free word; a segment's row is exactly 64 of them. Zeroed, nothing is free. */
typedef struct {
    uint64_t free[PAGE_SEGMENTS][PAGE_ROWS];
} Space;

/* What lies outside the page is ignored. */
void space_release(Space *space, Area area);
void space_take(Space *space, Area area);
size_t space_free_words(const Space *space);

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

/* Returns false if no arrangement was found. The result depends on nothing but the arguments. */
bool space_arrange(const Space *space, const Load *load);

#endif
