/* An export's tags count the frames of the .aseprite file, and the sheet may hold others: fewer
 * (Ignore Empty, one tag), more (Split Layers, Split Grid, several files), or the same in another
 * order (Split Tags). Only the frames' names tell. */
#ifndef CRASHSPR_ART_TIMELINE_H
#define CRASHSPR_ART_TIMELINE_H

#include "image/decode.h"

typedef struct {
    /* For working. The tags' names must last as long as the frames. */
    Arena *arena;
    /* One for each cel; "" if it has none. */
    StringList frame_names;
    StringList layer_names;
    ARRAY_OF(Tag) tags;
    bool is_split_by_grid;
    /* The tags do not count the frames that Ignore Empty left out, though the names do. */
    bool tags_skip_empty;
} Timeline;

/* Keeps the cels of `decoded->layer`, and gives `decoded` each tag either in the numbers of its
 * cels or as lost. Returns false with a fault. */
bool timeline_place_tags(const Timeline *timeline, Decoded *decoded);

#endif
