#include "art/layout.h"

#include <stdlib.h>

/* Pixels for each unit along one axis, and how far the fragments reach from the object. */
typedef struct {
    int64_t pixels, units;
    int reach;
} Scale;

static void widen(Scale *scale, int from, int to, unsigned texels) {
    int units = abs(to - from);
    if (texels * scale->units > scale->pixels * units) {
        scale->pixels = texels;
        scale->units = units;
    }
    scale->reach = MAX(scale->reach, MAX(abs(from), abs(to)));
}

static unsigned to_pixels(const Scale *scale, int position) {
    return (unsigned)(((position + scale->reach) * scale->pixels + scale->units / 2) /
                      scale->units);
}

static void spread_fragments(Layout *layout) {
    Scale across = {0, 1, 0};
    Scale down = {0, 1, 0};
    for (size_t i = 0; i < layout->slots.count; i++) {
        const Slot *slot = &layout->slots.items[i];
        widen(&across, slot->frame->x1, slot->frame->x2, slot->view.width);
        widen(&down, slot->frame->y1, slot->frame->y2, slot->view.height);
    }
    layout->cell_width = to_pixels(&across, across.reach);
    layout->cell_height = to_pixels(&down, down.reach);
    for (size_t i = 0; i < layout->slots.count; i++) {
        Slot *slot = &layout->slots.items[i];
        const Frame *frame = slot->frame;
        slot->left = to_pixels(&across, MIN(frame->x1, frame->x2));
        slot->top = to_pixels(&down, -MAX(frame->y1, frame->y2));
        slot->width = to_pixels(&across, MAX(frame->x1, frame->x2)) - slot->left;
        slot->height = to_pixels(&down, -MIN(frame->y1, frame->y2)) - slot->top;
        slot->mirrors_x = frame->x1 > frame->x2;
        slot->mirrors_y = frame->y1 > frame->y2;
    }
}

Layout layout_of(Arena *arena, const Animation *animation) {
    Layout layout = {.cell_count = animation_frame_count(animation)};
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        if (frame_is_drawn(animation, frame)) {
            Slot *slot = ARRAY_PUSH(arena, &layout.slots);
            *slot = (Slot){.frame = frame,
                           .cell = i / MAX(animation->fragments_per_frame, 1),
                           .view = texture_view(&frame->texture)};
            layout.cell_width = MAX(layout.cell_width, slot->view.width);
            layout.cell_height = MAX(layout.cell_height, slot->view.height);
        }
    }
    for (size_t i = 0; i < layout.slots.count; i++) {
        layout.slots.items[i].width = layout.cell_width;
        layout.slots.items[i].height = layout.cell_height;
    }
    if (animation->type == ANIMATION_FRAGMENTS) {
        spread_fragments(&layout);
    }
    return layout;
}

unsigned layout_rescale(unsigned position, unsigned from_size, unsigned to_size, bool mirrors) {
    unsigned scaled =
        (unsigned)((2 * (uint64_t)position + 1) * to_size / (2 * (uint64_t)from_size));
    return mirrors ? to_size - 1 - scaled : scaled;
}
