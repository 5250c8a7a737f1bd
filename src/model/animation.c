#include "model/animation.h"

static Span field_span(const Frame *frame, Field field) {
    return (Span){frame->span.source, frame->written->places[field].offset,
                  frame->written->places[field].length};
}

Span frame_span(const Frame *frame, Field first, Field last) {
    return frame->written && frame->written->places[first].length
               ? span_join(field_span(frame, first), field_span(frame, last))
               : frame->span;
}

size_t animation_frame_count(const Animation *animation) {
    switch (animation->type) {
    case ANIMATION_VERTEX:
        return animation->vertex.frame_count;
    case ANIMATION_TEXT:
        return animation->text.strings.count;
    case ANIMATION_FRAGMENTS:
        return animation->frames.count / MAX(animation->fragments_per_frame, 1);
    default:
        return animation->frames.count;
    }
}

bool animation_has_page(const Animation *animation) {
    return animation->type == ANIMATION_SPRITE || animation->type == ANIMATION_FONT ||
           animation->type == ANIMATION_FRAGMENTS;
}

const char *animation_type_name(AnimationType type) {
    static const char *const names[] = {"raw", "vertex", "sprite", "font", "text", "fragments"};
    return names[type];
}
