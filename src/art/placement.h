/* Gives the art of one page its places. */
#ifndef CRASHSPR_ART_PLACEMENT_H
#define CRASHSPR_ART_PLACEMENT_H

#include "art/canvas.h"
#include "art/site.h"

typedef struct {
    /* One for each of the art's tiles. */
    TileUse *uses;
    size_t palette;
} PlacedArt;

typedef struct {
    bool fits;
    Canvas canvas;
    /* In step with the site's requests. */
    PlacedArt *arts;
    /* Words that the replaced art leaves behind, and that become blank. */
    Space cleared;
    /* If it does not fit: the words that the canvas's unplaced part could have had. */
    size_t room;
} Placement;

/* Art that the page holds already for its entry stays where it is. `page` is NULL for a new one,
 * and `uses` are the present ones. */
Placement *place_art(Arena *arena, const Site *site, const uint8_t *page, const UseList *uses);

/* A copy of `page`, or a blank one, with the art in it. */
uint8_t *placement_paint(Arena *arena, const Placement *placement, const uint8_t *page);

#endif
