/* The usage map of one page, as outlines and as a picture. */
#ifndef CRASHSPR_PREVIEW_PAGE_REGIONS_H
#define CRASHSPR_PREVIEW_PAGE_REGIONS_H

#include "compile/input.h"
#include "image/image.h"
#include "tpage/usage.h"

/* A map has one pixel for each 4-bit texel. */
enum { MAP_PIXELS_PER_WORD = 4 };

/* In the order of drawing. */
typedef enum { REGION_FREE, REGION_TEXELS, REGION_PALETTE, REGION_KIND_COUNT } RegionKind;

/* A rectangle that one kind of user has, described by its first use, or a #free area. */
typedef struct {
    RegionKind kind;
    /* After an error it may be empty, or lie outside the page. */
    Area area;
    /* NULL for a #free area. */
    const Use *use;
    size_t use_count;
    /* A palette has a warning only if it is itself in a bad place. */
    bool has_error, has_warning;
} Region;

typedef struct {
    ARRAY_OF(Region) regions;
    /* Uses that did not fit the list. Faulty ones are the last to be left out. */
    size_t unlisted_count;
    /* The page's words, apart from the header's: used, holding something else, or 0. */
    size_t used_words, other_words, blank_words;
    /* What is used in its palette's colours, other data in grey, and blank words transparent. */
    Image picture;
} PageRegions;

/* What the input's animations use, and the models and scenery of its level, if it has one. */
UsageMap input_usage(Arena *arena, const Input *input, const Level *level);

/* A page that the input lacks counts as blank. */
PageRegions page_regions(Arena *arena, const Input *input, const UsageMap *map, Eid eid);

#endif
