/* The animation item of a GOOL entry, both ways. */
#ifndef CRASHSPR_EMIT_ITEM_H
#define CRASHSPR_EMIT_ITEM_H

#include "model/animation.h"

/* Lays the records out, setting each offset and size, and writes them. The bytes only mean
 * something if the animations passed their checks. */
Bytes item_encode(Arena *arena, Game game, AnimationList *animations);

/* Walks an item's records. Bytes that are none become an ANIMATION_RAW, up to the next sure record,
 * so encoding the result gives the item again. `where` is the item's place, for messages. */
AnimationList item_decode(Arena *arena, Game game, Bytes item, Span where);

static inline size_t frame_record_size(Game game, AnimationType type) {
    return game_info(game)->texture_size + (type == ANIMATION_FONT        ? 4
                                            : type == ANIMATION_FRAGMENTS ? 8
                                                                          : 0);
}

/* Gives a frame the texture in `record`, and notes whether that draws nothing. */
void frame_decode(Frame *frame, const uint8_t *record, Game game, AnimationType type);

#endif
