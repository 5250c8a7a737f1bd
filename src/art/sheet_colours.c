/* From a sheet's pixels to the console's colours, or to the file's own indices. */
#include "art/sheet.h"

/* With `keep_order` a picture's value is a Colour with its index plus one above it, so that ink is
 * found as in any other. Padding, and transparency that has no index, have nothing above. */
enum { INDEX_SHIFT = 16 };

Ink ink_of(Blend blend) {
    return blend == BLEND_SOLID ? INK_SOLID : blend == BLEND_AVERAGE ? INK_HALF : INK_LIGHT;
}

static FineColour colour_at(const Bitmap *bitmap, size_t at, Ink ink) {
    Pixel pixel = bitmap->image.pixels[at];
    return ink != INK_SOLID && bitmap->colours && pixel.alpha ? colour_refined(bitmap->colours[at])
                                                              : colour_from_pixel(pixel, ink);
}

Picture cel_picture(Arena *arena, const Sheet *sheet, const Cel *cel, Blend blend) {
    const Bitmap *bitmap = cel->bitmap;
    Ink ink = ink_of(blend);
    Picture picture = picture_new(arena, cel->frame_width, cel->frame_height);
    for (unsigned y = 0; y < cel->height; y++) {
        for (unsigned x = 0; x < cel->width; x++) {
            size_t row = cel->y + (cel->is_turned ? x : y);
            size_t at =
                row * bitmap->image.width + cel->x + (cel->is_turned ? cel->height - 1 - y : x);
            uint32_t value = colour_at(bitmap, at, ink);
            if (sheet->keeps_order) {
                value = (Colour)value | (bitmap->indices ? bitmap->indices[at] + 1U : 0)
                                            << INDEX_SHIFT;
            }
            *picture_at(&picture, cel->left + x, cel->top + y) = value;
        }
    }
    return picture;
}

bool cel_has_ink(const Sheet *sheet, const Cel *cel) {
    Arena scratch = {0};
    Picture picture = cel_picture(&scratch, sheet, cel, BLEND_AVERAGE);
    bool is_found = false;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        is_found |= (Colour)picture.values[i] != COLOUR_CLEAR;
    }
    arena_free(&scratch);
    return is_found;
}

typedef struct {
    Palette *palette;
    size_t room;
    /* The entry for transparency without an index; `palette->count` while there is none. */
    size_t clear;
} Order;

/* Returns why the value has no index, or NULL. */
static const char *to_index(Order *order, uint32_t *value) {
    Palette *palette = order->palette;
    Colour colour = (Colour)*value;
    size_t index = (*value >> INDEX_SHIFT) - 1U;
    if (index < palette->count && palette->colours[index] == colour) {
        *value = (uint32_t)index;
        return NULL;
    }
    if (colour != COLOUR_CLEAR) {
        return index >= order->room && *value >> INDEX_SHIFT
                   ? "it uses a colour past that many"
                   : "its frames are blended, or do not all have the first one's palette";
    }
    if (order->clear == order->room) {
        return "it needs a transparent colour, as for padding, and its palette is full";
    }
    palette->count = MAX(palette->count, order->clear + 1);
    *value = (uint32_t)order->clear;
    return NULL;
}

static const Bitmap *own_palette(const Sheet *sheet) {
    return sheet->decoded.frames.cels.items[0].bitmap->palette;
}

size_t sheet_kept_colours(const Sheet *sheet, PictureSet pictures) {
    const Bitmap *own = own_palette(sheet);
    size_t count = own ? own->image.width : 0;
    bool lacks_clear = false;
    for (size_t p = 0; p < pictures.count; p++) {
        for (size_t i = 0; i < (size_t)pictures.items[p].width * pictures.items[p].height; i++) {
            lacks_clear |= (Colour)pictures.items[p].values[i] == COLOUR_CLEAR;
        }
    }
    for (size_t i = 0; i < count; i++) {
        lacks_clear &= (Colour)colour_at(own, i, pictures.ink) != COLOUR_CLEAR;
    }
    return count + lacks_clear;
}

bool sheet_keep_order(Diag *diag, const Sheet *sheet, PictureSet pictures, size_t room, Span span,
                      Palette *palette) {
    const Bitmap *own = own_palette(sheet);
    if (!own) {
        diag_report(diag, CHECK_ART, span, "'%s' is not indexed, so it has no order to keep",
                    sheet->path);
        diag_cure(diag, "save it with a palette, or let crashspr make one");
        return false;
    }
    *palette = (Palette){.count = MIN(own->image.width, room)};
    Order order = {palette, room, palette->count};
    for (size_t i = palette->count; i-- > 0;) {
        palette->colours[i] = (Colour)colour_at(own, i, pictures.ink);
        order.clear = palette->colours[i] == COLOUR_CLEAR ? i : order.clear;
    }
    const char *fault = NULL;
    for (size_t p = 0; p < pictures.count; p++) {
        const Picture *picture = &pictures.items[p];
        for (size_t i = 0; !fault && i < (size_t)picture->width * picture->height; i++) {
            fault = to_index(&order, &picture->values[i]);
        }
    }
    if (fault) {
        diag_report(diag, CHECK_ART, span, "cannot keep the order of '%s' in %zu colours: %s",
                    sheet->path, room, fault);
        diag_cure(diag, "change the art, or let crashspr make the palette");
    } else if (own->image.width > room) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_ART, span,
                       "kept the first %zu of the %u colours of '%s'; the art uses no others", room,
                       own->image.width, sheet->path);
    }
    return !fault;
}
