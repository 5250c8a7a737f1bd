/* A set of changes to a page, exact to the texel. */
#ifndef CRASHSPR_ART_PATCH_H
#define CRASHSPR_ART_PATCH_H

#include "tpage/page.h"

/* Zeroed, it changes nothing. */
typedef struct {
    uint8_t bytes[PAGE_BYTES];
    /* The bits of `bytes` that count. */
    uint8_t mask[PAGE_BYTES];
} Patch;

void patch_set(Patch *patch, Depth depth, unsigned x, unsigned y, unsigned value);
void patch_apply(const Patch *patch, uint8_t *page);

bool patch_touches_texels(const Patch *patch, const Texture *texture);
bool patch_touches_area(const Patch *patch, Area area);

#endif
