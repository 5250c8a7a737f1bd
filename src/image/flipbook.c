#include "image/flipbook.h"

#include "image/layer_blend.h"

/* Browsers take a delay this short for none given. */
enum { SHORTEST_DELAY = 10, USUAL_DELAY = 100 };

static void copy_pixels(Bitmap *to, const Bitmap *from) {
    size_t count = (size_t)from->image.width * from->image.height;
    memcpy(to->image.pixels, from->image.pixels, count * sizeof(Pixel));
    if (to->indices) {
        memcpy(to->indices, from->indices, count);
    }
}

/* Draws the patch, or with `clears` makes its rectangle transparent. */
static void draw_patch(Bitmap *frame, const FramePatch *patch, bool clears) {
    const Image *from = &patch->bitmap->image;
    const Image *to = &frame->image;
    for (unsigned y = 0; y < from->height && patch->y + y < to->height; y++) {
        for (unsigned x = 0; x < from->width && patch->x + x < to->width; x++) {
            Pixel pixel = clears ? (Pixel){0} : *image_at(from, x, y);
            size_t at = (size_t)(patch->y + y) * to->width + patch->x + x;
            bool replaces = clears || !patch->is_laid_over;
            if (frame->indices && (replaces || pixel.alpha || !to->pixels[at].alpha)) {
                frame->indices[at] = patch->bitmap->indices[(size_t)y * from->width + x];
            }
            to->pixels[at] =
                replaces ? pixel : layer_blend(to->pixels[at], pixel, LAYER_NORMAL, 255);
        }
    }
}

void flipbook_add(Flipbook *book, const FramePatch *patch) {
    Arena *arena = book->decoded->arena;
    Bitmap *frame = bitmap_new(arena, book->width, book->height, book->palette);
    if (!book->ground) {
        book->ground = bitmap_new(arena, book->width, book->height, book->palette);
    }
    copy_pixels(frame, book->ground);
    draw_patch(frame, patch, false);
    decoded_add(book->decoded, frame,
                patch->milliseconds > SHORTEST_DELAY ? patch->milliseconds : USUAL_DELAY);
    if (patch->disposal == DISPOSE_KEEP) {
        copy_pixels(book->ground, frame);
    } else if (patch->disposal == DISPOSE_CLEAR) {
        draw_patch(book->ground, patch, true);
    }
}
