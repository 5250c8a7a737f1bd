/* What the animations of an input use of one page. */
#ifndef CRASHSPR_PREVIEW_PAGE_USE_H
#define CRASHSPR_PREVIEW_PAGE_USE_H

#include "compile/input.h"
#include "image/image.h"

/* A map has one pixel for each 4-bit texel. */
enum { MAP_PIXELS_PER_WORD = 4 };

/* In the order of drawing. */
typedef enum { REGION_FREE, REGION_TEXELS, REGION_PALETTE, REGION_KIND_COUNT } RegionKind;

/* A rectangle that frames use, described by the first of them, or a #free area. */
typedef struct {
    RegionKind kind;
    /* After an error it may be empty, or lie outside the page. */
    Area area;
    /* The rest is unset in a #free area. */
    size_t script, animation, frame;
    const Frame *user;
    size_t user_count;
    /* A palette has a warning only if it is itself in a bad place. */
    bool has_error, has_warning;
} Region;

typedef struct {
    ARRAY_OF(Region) regions;
    /* Uses that did not fit the list. Faulty ones are the last to be left out. */
    size_t unlisted_count;
    /* The page's words, apart from the header's: used by a frame, holding something else, or 0. */
    size_t used_words, other_words, blank_words;
    /* Frames in their palettes' colours, other data in grey, and blank words transparent. */
    Image picture;
} PageUsage;

/* A page that the input lacks counts as blank. */
PageUsage page_usage(Arena *arena, const Input *input, Eid eid);

#endif
