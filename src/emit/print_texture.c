#include "emit/print_texture.h"

#include "emit/texture_record.h"
#include "tpage/page.h"

/* The one blank glyph that .spr's `0 0 0 0 0 0 0 4 4` gives in Crash 2/3. */
static bool is_standard_blank(const Frame *frame) {
    Texture as_written = frame->texture;
    as_written.blend = BLEND_AVERAGE;
    return frame->is_blank && frame->texture.lacks_command && frame->texture.blend == BLEND_SOLID &&
           !frame->texture.has_idle_equation && texture_is_zero(&as_written);
}

static const char *gooc_obstacle(const Texture *texture) {
    bool is_black = !(texture->red | texture->green | texture->blue);
    if (texture->blend == BLEND_SUBTRACT || texture->blend == BLEND_ADD_QUARTER) {
        return texture->blend == BLEND_SUBTRACT ? "subtractive blending"
                                                : "quarter-additive blending";
    }
    if (is_black != texture->lacks_command) {
        return is_black ? "a drawn quad with rgb 0" : "a record without a draw command";
    }
    return NULL;
}

static bool spr_can_say(const Frame *frame, AnimationType type) {
    const Texture *texture = &frame->texture;
    if (type == ANIMATION_FONT && (frame->is_blank || texture_is_zero(texture))) {
        return is_standard_blank(frame);
    }
    return !texture->lacks_command && !texture->has_idle_equation &&
           texture->blend <= BLEND_SOLID && texture->width && texture->height;
}

const char *texture_obstacle(const Frame *frame, AnimationType type, Game game, Dialect dialect) {
    const Texture *texture = &frame->texture;
    if (!texture_fields_suffice(texture, game)) {
        return "bits that belong to no field";
    }
    if (!texture_is_reachable(texture)) {
        return "a texture that leaves its page or segment";
    }
    if (game_info(game)->has_cells) {
        /* Written as fields, a blank frame would be taken for a picture on the header. */
        bool is_blank_frame = frame->is_blank && type != ANIMATION_FONT;
        return is_blank_frame && dialect == DIALECT_SPR ? "a blank frame" : NULL;
    }
    if (dialect == DIALECT_GOOC) {
        return gooc_obstacle(texture);
    }
    return spr_can_say(frame, type) ? NULL : "a record that only gooc's fields give";
}

static unsigned blend_number(const Frame *frame, bool has_cells, bool is_gooc) {
    const Texture *texture = &frame->texture;
    if (has_cells || !is_gooc) {
        return !has_cells && frame->is_blank ? 0 : texture->blend;
    }
    if (texture->blend == BLEND_SOLID) {
        return texture->has_idle_equation ? 2 : 0;
    }
    return texture->blend == BLEND_AVERAGE ? 1 : 3;
}

static void print_corners(Buffer *out, const Texture *texture, unsigned origin) {
    Point corners[CORNER_COUNT];
    texture_corners(texture, corners);
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        buffer_printf(out, " %s%u %u", i ? " " : "{", corners[i].x - origin, corners[i].y);
    }
    buffer_u8(out, '}');
}

void texture_print_fields(Buffer *out, const Frame *frame, Game game, Dialect dialect) {
    const Texture *texture = &frame->texture;
    bool has_cells = game_info(game)->has_cells;
    bool is_gooc = dialect == DIALECT_GOOC;
    unsigned origin = texture_segment(texture) * segment_width(texture->depth);
    /* With corners, tex-x only names the segment that they count from. */
    unsigned x = texture->x - origin < segment_width(texture->depth) ? texture->x : origin;
    unsigned y = texture->y;
    buffer_printf(out, " 0x%02X%02X%02X %u %u", is_gooc ? texture->blue : texture->red,
                  texture->green, is_gooc ? texture->red : texture->blue, texture->depth,
                  blend_number(frame, has_cells, is_gooc));
    if (is_gooc) {
        buffer_printf(out, " %u %u %u %u", texture->clut_x, texture->clut_y,
                      has_cells ? x / cell_width(texture->depth) : x,
                      has_cells ? y / CELL_ROWS : y);
    } else {
        buffer_printf(out, " %u %u %u %u", x, y, texture->clut_x, texture->clut_y);
    }
    buffer_printf(out, " %u %u", texture->width, texture->height);
    Orientation turn = texture->orientation;
    if (has_cells && !orientation_is_plain(turn)) {
        buffer_printf(out, " ! %u %u", is_gooc ? turn.wind : turn.flip,
                      is_gooc ? turn.flip : turn.wind);
    } else if (texture->has_corners || !orientation_is_plain(turn)) {
        print_corners(out, texture, origin);
    }
}

void texture_print_raw(Buffer *out, const Frame *frame, Game game) {
    uint8_t record[LARGEST_TEXTURE_RECORD];
    texture_encode(&frame->texture, game, record);
    buffer_puts(out, " raw");
    for (size_t at = 0; at < game_info(game)->texture_size; at += 4) {
        buffer_printf(out, " 0x%08X", (unsigned)get_u32(record + at));
    }
}
