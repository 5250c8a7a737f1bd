/* Animations: the model that scripts and records are read into and written from. */
#ifndef CRASHSPR_MODEL_ANIMATION_H
#define CRASHSPR_MODEL_ANIMATION_H

#include "base/bytes.h"
#include "image/tag.h"
#include "model/eid.h"
#include "model/field.h"
#include "model/texture.h"

/* The values are the records' type bytes. */
typedef enum {
    ANIMATION_RAW,
    ANIMATION_VERTEX,
    ANIMATION_SPRITE,
    ANIMATION_FONT,
    ANIMATION_TEXT,
    ANIMATION_FRAGMENTS,
} AnimationType;

/* A sprite's frame, a font's glyph, or one fragment. */
typedef struct {
    Texture texture;
    /* A glyph's advance and vertical offset. */
    int16_t advance, rise;
    /* A fragment's corners, y up, with the texture's top at y2. */
    int16_t x1, y1, x2, y2;
    /* It draws nothing: a glyph whose first word is zero, or an all-zero binary record. */
    bool is_blank;
    /* A check found an error in it, or a warning. After an error its fields may be anything
     * within their types. */
    bool has_error, has_warning;
    Span span;
    /* NULL for art, raw and binary records, and a line that could not be read. */
    const WrittenFrame *written;
} Frame;

/* The operands from one field to another; the whole frame where it has no such operands. */
Span frame_span(const Frame *frame, Field first, Field last);

typedef struct {
    AnimationType type;
    const char *name;
    /* The texture page; for a vertex animation, its animation entry. */
    Eid eid;
    Span span, eid_span;
    /* Part of it could not be read, so checks of the whole would only repeat that. */
    bool has_error;
    /* In bytes, within the item; set when the item is encoded or decoded. */
    size_t offset, size;

    /* Sprite frames, glyphs, or the fragments of every frame in turn. */
    ARRAY_OF(Frame) frames;

    /* From Aseprite art: its tags, and each frame's duration in milliseconds. Other frames have
     * 0, or lie past the end of the list. */
    ARRAY_OF(Tag) tags;
    ARRAY_OF(unsigned) durations;

    /* 0 until art decides it, where a .spr script leaves it out. */
    uint32_t fragments_per_frame;
    /* gooc stores one frame too many when each frame has a single fragment. */
    bool has_gooc_count;

    struct {
        uint16_t frame_count;
        uint32_t interpolate;
        /* Crash 3's long form. */
        bool has_model;
        Eid model;
        uint32_t number;
    } vertex;

    struct {
        /* The font's number in the list, or NO_ANIMATION where only `font_offset` is known. */
        size_t font;
        /* In words, as the record holds it. */
        uint32_t font_offset;
        /* In the game's character set. */
        StringList strings;
    } text;

    /* Bytes that are no known record; or all of a text record whose padding is not zero. */
    Bytes raw;
} Animation;

#define NO_ANIMATION SIZE_MAX

typedef ARRAY_OF(Animation) AnimationList;

/* How many frames code can ask for: sprites, glyphs, strings, or sets of fragments. */
size_t animation_frame_count(const Animation *animation);
/* Whether `eid` names a texture page that its frames lie in. */
bool animation_has_page(const Animation *animation);
const char *animation_type_name(AnimationType type);

/* Whether the frame shows texels: it is neither blank nor a fragment without area. */
static inline bool frame_is_drawn(const Animation *animation, const Frame *frame) {
    bool lacks_area = frame->x1 == frame->x2 || frame->y1 == frame->y2;
    return !frame->is_blank && !(animation->type == ANIMATION_FRAGMENTS && lacks_area);
}

#endif
