#include "emit/json.h"

#include "base/text.h"
#include "model/charset.h"

static json_t *hex_json(Arena *arena, const uint8_t *data, size_t size) {
    static const char digits[] = "0123456789abcdef";
    char *text = arena_alloc(arena, size * 2 + 1, 1);
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[data[i] >> 4];
        text[2 * i + 1] = digits[data[i] & 15];
    }
    return json_string(text);
}

static void set_number(json_t *object, const char *key, int64_t number) {
    json_object_set_new(object, key, json_integer(number));
}

static json_t *frame_json(Arena *arena, const Animation *animation, const Frame *frame) {
    const Texture *texture = &frame->texture;
    json_t *object = json_pack(
        "{ss si ss si si si si si si si si sb}", "rgb",
        arena_printf(arena, "#%02x%02x%02x", texture->red, texture->green, texture->blue), "bits",
        (int)depth_bits(texture->depth), "blend", blend_name(texture->blend), "x", texture->x, "y",
        texture->y, "width", texture->width, "height", texture->height, "clut_x", texture->clut_x,
        "clut_y", texture->clut_y, "flip", texture->orientation.flip, "wind",
        texture->orientation.wind, "blank", frame->is_blank);
    if (texture->has_corners) {
        json_t *corners = json_array();
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            json_array_append_new(corners,
                                  json_pack("[ii]", texture->corners[i].x, texture->corners[i].y));
        }
        json_object_set_new(object, "corners", corners);
    }
    if (animation->type == ANIMATION_FONT) {
        set_number(object, "advance", frame->advance);
        set_number(object, "rise", frame->rise);
    } else if (animation->type == ANIMATION_FRAGMENTS) {
        json_object_set_new(object, "quad",
                            json_pack("[iiii]", frame->x1, frame->y1, frame->x2, frame->y2));
    }
    return object;
}

static json_t *game_text_json(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    while (*text) {
        uint32_t letter;
        size_t used = charset_decode(text, &letter);
        utf8_append(&out, used || !(*text & 0x80) ? letter : 0xFFFD);
        text += MAX(used, 1);
    }
    return json_string(buffer_text(&out));
}

static void add_content(Arena *arena, const Animation *animation, json_t *object) {
    if (animation->type == ANIMATION_VERTEX) {
        set_number(object, "interpolate", animation->vertex.interpolate);
        if (animation->vertex.has_model) {
            json_object_set_new(object, "model",
                                json_string(eid_name(animation->vertex.model).text));
            set_number(object, "model_number", animation->vertex.number);
        }
    } else if (animation->type == ANIMATION_TEXT) {
        json_t *strings = json_array();
        for (size_t i = 0; i < animation->text.strings.count; i++) {
            json_array_append_new(strings, game_text_json(arena, animation->text.strings.items[i]));
        }
        set_number(object, "font_offset", (int64_t)animation->text.font_offset * 4);
        json_object_set_new(object, "strings", strings);
    } else if (animation_has_page(animation)) {
        json_t *frames = json_array();
        for (size_t i = 0; i < animation->frames.count; i++) {
            json_array_append_new(frames,
                                  frame_json(arena, animation, &animation->frames.items[i]));
        }
        json_object_set_new(object, "frames", frames);
    }
}

json_t *animations_to_json(Arena *arena, const Script *script, bool in_full) {
    json_t *list = json_array();
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        json_t *object =
            json_pack("{sI ss ss sI sI sI}", "number", (json_int_t)i, "name", animation->name,
                      "type", animation_type_name(animation->type), "offset",
                      (json_int_t)animation->offset, "size", (json_int_t)animation->size,
                      "frame_count", (json_int_t)animation_frame_count(animation));
        if (animation->type != ANIMATION_RAW) {
            json_object_set_new(object, animation->type == ANIMATION_VERTEX ? "entry" : "page",
                                json_string(eid_name(animation->eid).text));
        }
        if (animation->type == ANIMATION_FRAGMENTS) {
            set_number(object, "fragments_per_frame", animation->fragments_per_frame);
        }
        if (in_full) {
            add_content(arena, animation, object);
            json_object_set_new(
                object, "bytes",
                hex_json(arena, script->item.data + animation->offset, animation->size));
        }
        json_array_append_new(list, object);
    }
    return list;
}

json_t *script_to_json(Arena *arena, const Script *script) {
    json_t *object = json_pack("{si}", "game", (int)script->game);
    if (script->has_name) {
        json_object_set_new(object, "name", json_string(eid_name(script->eid).text));
        set_number(object, "id", script->id);
        set_number(object, "category", script->category);
    }
    json_object_set_new(object, "animations", animations_to_json(arena, script, true));
    return object;
}
