#include "art/export.h"

#include "art/layout.h"
#include "art/sheet.h"

static void draw_slot(const Image *image, const Slot *slot, const uint8_t *page, unsigned left,
                      unsigned top) {
    const Texture *texture = &slot->frame->texture;
    for (unsigned y = 0; y < slot->height; y++) {
        unsigned row = layout_rescale(y, slot->height, slot->view.height, slot->mirrors_y);
        for (unsigned x = 0; x < slot->width; x++) {
            Point texel =
                view_texel(&slot->view,
                           layout_rescale(x, slot->width, slot->view.width, slot->mirrors_x), row);
            Colour colour = texture_colour_at(page, texture, texel.x, texel.y);
            if (colour != COLOUR_CLEAR) {
                *image_at(image, left + slot->left + x, top + slot->top + y) =
                    pixel_from_colour(colour, ink_of(texture->blend));
            }
        }
    }
}

static unsigned rgb_of(const Texture *texture) {
    return (unsigned)texture->red << 16 | (unsigned)texture->green << 8 | texture->blue;
}

static void describe(Arena *arena, const Layout *layout, Exported *exported) {
    const Texture *first = &layout->slots.items[0].frame->texture;
    Depth depth = DEPTH_4_BIT;
    for (size_t i = 0; i < layout->slots.count; i++) {
        const Texture *texture = &layout->slots.items[i].frame->texture;
        exported->is_mixed |= texture->blend != first->blend || rgb_of(texture) != rgb_of(first);
        /* Frames with palettes of their own may have more colours than one palette holds. */
        bool shares_palette = texture->clut_x == first->clut_x && texture->clut_y == first->clut_y;
        depth = MAX(depth, MIN((Depth)texture->depth + !shares_palette, DEPTH_16_BIT));
    }
    exported->options =
        arena_printf(arena, "size %u %u%s blend %d rgb 0x%06X", layout->cell_width,
                     layout->cell_height, depth == DEPTH_16_BIT ? " bits 16" : "",
                     first->blend == BLEND_ADD_QUARTER ? BLEND_ADD : first->blend, rgb_of(first));
}

/* One row if it can be; otherwise a grid without spare cells, which would become frames. */
static size_t sheet_columns(const Layout *layout) {
    for (size_t columns = layout->cell_count; columns > 1; columns--) {
        if (layout->cell_count % columns == 0 && columns * layout->cell_width <= LIMIT_IMAGE_SIDE) {
            return columns;
        }
    }
    return 1;
}

bool export_animation(Diag *diag, const Animation *animation, const uint8_t *page,
                      Exported *exported) {
    Layout layout = layout_of(diag->arena, animation);
    *exported = (Exported){0};
    if (layout.slots.count == 0) {
        return true;
    }
    size_t columns = sheet_columns(&layout);
    uint64_t width = (uint64_t)columns * layout.cell_width;
    uint64_t height = (uint64_t)(layout.cell_count / columns) * layout.cell_height;
    if (width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE ||
        width * height > LIMIT_IMAGE_PIXELS) {
        diag_report(diag, CHECK_LIMIT, animation->span,
                    "%zu frames of %u by %u are too much for one picture", layout.cell_count,
                    layout.cell_width, layout.cell_height);
        diag_cure(diag, "decompile without --art, and check that the game is right");
        return false;
    }
    exported->image = image_new(diag->arena, (unsigned)width, (unsigned)height);
    /* Backwards, because earlier fragments cover later ones. */
    for (size_t i = layout.slots.count; i-- > 0;) {
        const Slot *slot = &layout.slots.items[i];
        draw_slot(&exported->image, slot, page,
                  (unsigned)(slot->cell % columns) * layout.cell_width,
                  (unsigned)(slot->cell / columns) * layout.cell_height);
    }
    describe(diag->arena, &layout, exported);
    return true;
}
