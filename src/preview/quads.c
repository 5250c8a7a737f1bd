#include "preview/quads.h"

#include "preview/typeset.h"
#include "tpage/texels.h"

const Animation *quad_source(const Script *script, size_t animation) {
    if (animation >= script->animations.count) {
        return NULL;
    }
    const Animation *source = &script->animations.items[animation];
    if (source->type != ANIMATION_TEXT) {
        return animation_has_page(source) ? source : NULL;
    }
    if (source->text.font >= script->animations.count) {
        return NULL;
    }
    source = &script->animations.items[source->text.font];
    return source->type == ANIMATION_FONT ? source : NULL;
}

static bool can_draw(const Frame *frame) {
    const Texture *texture = &frame->texture;
    return !frame->is_blank && !texture->lacks_command && texture->depth < DEPTH_COUNT &&
           texture->orientation.wind < WIND_COUNT && texture->orientation.flip < FLIP_COUNT &&
           texture->width && texture->width <= SEGMENT_REACH && texture->height &&
           texture->height <= SEGMENT_REACH;
}

static void add_centred(Arena *arena, const Frame *frame, QuadList *quads) {
    if (can_draw(frame)) {
        TextureView view = texture_view(&frame->texture);
        *ARRAY_PUSH(arena, quads) = (Quad){frame, -(int64_t)(view.width / 2),
                                           -(int64_t)(view.height / 2), view.width, view.height};
    }
}

static void add_fragments(Arena *arena, const Animation *animation, size_t frame, QuadList *quads) {
    size_t count = MAX(animation->fragments_per_frame, 1);
    for (size_t i = 0; i < count; i++) {
        const Frame *part = &animation->frames.items[frame * count + i];
        *ARRAY_PUSH(arena, quads) =
            (Quad){part, part->x1, -part->y2, part->x2 - part->x1, part->y2 - part->y1};
    }
}

/* The engine links each quad in ahead of those before it, so the last is drawn first. */
static void keep_visible_reversed(QuadList *quads, size_t first) {
    size_t end = first;
    for (size_t i = first; i < quads->count; i++) {
        Quad quad = quads->items[i];
        if (quad.width && quad.height && can_draw(quad.frame)) {
            quads->items[end++] = quad;
        }
    }
    quads->count = end;
    for (; first + 1 < end; first++, end--) {
        Quad quad = quads->items[first];
        quads->items[first] = quads->items[end - 1];
        quads->items[end - 1] = quad;
    }
}

void frame_quads(Arena *arena, const Script *script, size_t animation, size_t frame,
                 QuadList *quads) {
    const Animation *source = quad_source(script, animation);
    if (!source || frame >= animation_frame_count(&script->animations.items[animation])) {
        return;
    }
    const Animation *shown = &script->animations.items[animation];
    size_t first = quads->count;
    if (shown->type == ANIMATION_TEXT) {
        typeset(arena, source, script->game, shown->text.strings.items[frame], quads);
    } else if (shown->type == ANIMATION_FRAGMENTS) {
        add_fragments(arena, shown, frame, quads);
    } else {
        add_centred(arena, &shown->frames.items[frame], quads);
    }
    keep_visible_reversed(quads, first);
}
