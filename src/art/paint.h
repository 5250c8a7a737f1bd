/* Finds the texels and palettes with which a page shows the wanted pictures, whatever those share:
 * texels, palettes, or parts of either. What it returns has been read back and found right. */
#ifndef CRASHSPR_ART_PAINT_H
#define CRASHSPR_ART_PAINT_H

#include "diag/diag.h"
#include "image/palette.h"
#include "tpage/space.h"

/* Of the pictures that share texels or palettes with each other. */
enum { LIMIT_PAINTED_TEXELS = 1 << 22 };

typedef struct {
    /* Inside the page, and of a valid depth. */
    Texture texture;
    /* Of the size of the texture's view; without values, what it shows now. Reduction changes it.
     */
    Picture picture;
    /* With the job's `palette`: the index for each pixel. */
    Picture indices;
    /* It shows what it does now, and takes no part in a reduction. These come last. */
    bool is_fixed;
    /* For the caller's messages. */
    size_t label;
    /* How many entries its palette may have; paint_wants() sets it. */
    unsigned room;
} Want;

typedef struct {
    ARRAY_OF(Want) wants;
    /* The words that the palettes may take: see palette_room(). */
    Space rooms;
    /* The pictures are the present ones, retouched: as little as possible is rewritten, and a pixel
     * that is unchanged gives way to another picture's under the same palette. */
    bool is_edit;
    /* Of two pictures that overlap under one palette, the earlier is whole. */
    bool first_wins;
    bool keep_palette;
    bool dither;
    /* If set, the colours in their order. */
    const Palette *palette;
} Painting;

typedef enum {
    PAINT_DONE,
    /* Two pictures differ where they overlap under one palette. */
    PAINT_OVERLAP,
    /* No texels and palettes show both. The two may be the same. */
    PAINT_ENTANGLED,
    /* The colours that must stay leave no transparent entry, or no visible one. */
    PAINT_NO_COLOUR,
    PAINT_TOO_LARGE,
} PaintFault;

/* The pictures of one palette had more colours than it holds. */
typedef struct {
    ARRAY_OF(const Want *) wants;
    Loss loss;
    size_t palette_size;
} Reduction;

typedef struct {
    Arena *arena;
    PaintFault fault;
    const Want *one, *other;
    /* Two pictures that overlap, of which `first_wins` cut the later. */
    const Want *whole, *cut;
    ARRAY_OF(Reduction) reductions;
} PaintResult;

/* Changes `page`, which after a fault is of no use. */
PaintResult paint_wants(Arena *arena, Painting *job, uint8_t *page);

/* The message for PAINT_TOO_LARGE. */
void report_too_much_paint(Diag *diag, Span span);
/* How many entries the job has room for in the texture's palette. */
unsigned paint_room(const Painting *job, const Texture *texture);

#endif
