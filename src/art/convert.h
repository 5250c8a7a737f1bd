/* An #image line's art, cut and reduced, but not yet placed in a page. */
#ifndef CRASHSPR_ART_CONVERT_H
#define CRASHSPR_ART_CONVERT_H

#include "art/cut.h"
#include "art/sheet.h"
#include "base/map.h"
#include "image/palette.h"
#include "model/script.h"

typedef struct {
    Depth depth;
    /* Empty at 16 bits, where the tiles hold colours and not indices. */
    Palette palette;
    /* All different. */
    ARRAY_OF(Picture) tiles;
    ARRAY_OF(Piece) pieces;
    CelList frames;
} Art;

/* Keeps converted art, so that a line met again, as in each level of a recipe, costs nothing. One
 * thread uses it at a time. Start as `ArtCache cache = {.arena = arena};`. */
typedef struct ArtCache {
    Arena *arena;
    Map known;
    ARRAY_OF(const Art *) results;
    size_t pixels_read;
    size_t texels_kept;
    /* Lines that follow each other often name the same file. */
    Arena sheet_memory;
    const char *sheet_key;
    Sheet sheet;
} ArtCache;

/* NULL after an error. The result lasts as long as the cache's arena. */
const Art *art_convert(Run *run, ArtCache *cache, const ImageLine *line, AnimationType type,
                       bool has_free_sizes);
/* Frees the file that the cache holds open; what was converted stays. */
void art_cache_rest(ArtCache *cache);

/* The note that says what reducing the colours has cost. */
void report_loss(Diag *diag, Span span, const char *path, const Loss *loss, size_t palette_size);

#endif
