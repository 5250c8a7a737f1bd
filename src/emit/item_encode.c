#include "base/buffer.h"
#include "emit/item.h"
#include "emit/texture_record.h"

static void encode_frames(Buffer *out, Game game, const Animation *animation) {
    size_t texture_size = game_info(game)->texture_size;
    size_t size = frame_record_size(game, animation->type);
    uint8_t *record = buffer_extend(out, animation->frames.count * size);
    for (size_t i = 0; i < animation->frames.count; i++, record += size) {
        const Frame *frame = &animation->frames.items[i];
        uint8_t *numbers = record + texture_size;
        texture_encode(&frame->texture, game, record);
        if (animation->type == ANIMATION_FONT) {
            put_u16(numbers, (uint16_t)frame->advance);
            put_u16(numbers + 2, (uint16_t)frame->rise);
        } else if (animation->type == ANIMATION_FRAGMENTS) {
            put_u16(numbers, (uint16_t)frame->x1);
            put_u16(numbers + 2, (uint16_t)frame->y1);
            put_u16(numbers + 4, (uint16_t)frame->x2);
            put_u16(numbers + 6, (uint16_t)frame->y2);
        }
    }
}

static void encode_vertex(Buffer *out, Game game, const Animation *animation) {
    if (animation->vertex.has_model) {
        buffer_u32(out, animation->vertex.interpolate);
        buffer_u32(out, animation->vertex.number);
        buffer_u32(out, animation->vertex.model);
    }
    buffer_u32(out, animation->eid);
    if (game_info(game)->vertex_interpolates && !animation->vertex.has_model) {
        buffer_u32(out, animation->vertex.interpolate);
    }
}

static void encode_record(Buffer *out, Game game, const Animation *animation) {
    buffer_u16(out, (uint16_t)animation->type);
    buffer_u16(out, (uint16_t)(animation_frame_count(animation) + animation->has_gooc_count));
    if (animation->type == ANIMATION_VERTEX) {
        encode_vertex(out, game, animation);
        return;
    }
    buffer_u32(out, animation->eid);
    if (animation->type == ANIMATION_FRAGMENTS) {
        buffer_u32(out, animation->fragments_per_frame);
    } else if (animation->type == ANIMATION_TEXT) {
        buffer_u32(out, animation->text.font_offset);
        for (size_t i = 0; i < animation->text.strings.count; i++) {
            const char *string = animation->text.strings.items[i];
            buffer_append(out, string, strlen(string) + 1);
        }
        buffer_align(out, 4);
    }
    encode_frames(out, game, animation);
}

Bytes item_encode(Arena *arena, Game game, AnimationList *animations) {
    enum { FONT_OFFSET_FIELD = 8 };
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < animations->count; i++) {
        Animation *animation = &animations->items[i];
        buffer_align(&out, 4);
        animation->offset = out.size;
        if (animation->type == ANIMATION_RAW || animation->raw.size) {
            buffer_append(&out, animation->raw.data, animation->raw.size);
        } else {
            encode_record(&out, game, animation);
        }
        animation->size = out.size - animation->offset;
    }
    /* A text may come before its font, so the offsets are filled in last. */
    for (size_t i = 0; i < animations->count; i++) {
        Animation *text = &animations->items[i];
        if (text->type == ANIMATION_TEXT && text->text.font != NO_ANIMATION) {
            text->text.font_offset = (uint32_t)(animations->items[text->text.font].offset / 4);
            put_u32(out.data + text->offset + FONT_OFFSET_FIELD, text->text.font_offset);
        }
    }
    return buffer_bytes(&out);
}
