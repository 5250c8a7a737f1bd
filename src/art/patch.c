#include "art/patch.h"

#include "tpage/texels.h"

void patch_set(Patch *patch, Depth depth, unsigned x, unsigned y, unsigned value) {
    texel_set(patch->bytes, depth, x, y, value);
    texel_set(patch->mask, depth, x, y, (1U << depth_bits(depth)) - 1);
}

void patch_apply(const Patch *patch, uint8_t *page) {
    for (size_t i = 0; i < PAGE_BYTES; i++) {
        page[i] = (uint8_t)((page[i] & ~patch->mask[i]) | patch->bytes[i]);
    }
}

static bool touches(const Patch *patch, Depth depth, Area texels) {
    for (unsigned y = texels.y; y < texels.y + texels.height; y++) {
        for (unsigned x = texels.x; x < texels.x + texels.width; x++) {
            if (texel_get(patch->mask, depth, x, y)) {
                return true;
            }
        }
    }
    return false;
}

bool patch_touches_texels(const Patch *patch, const Texture *texture) {
    return touches(patch, texture->depth,
                   (Area){texture->x, texture->y, texture->width, texture->height});
}

bool patch_touches_area(const Patch *patch, Area area) {
    return touches(patch, DEPTH_16_BIT, area);
}
