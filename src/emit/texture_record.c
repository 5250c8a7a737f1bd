#include "emit/texture_record.h"

#include "base/bytes.h"
#include "tpage/page.h"

enum {
    /* Crash 1's table of sizes and orientations. */
    SIDE_COUNT = 5,
    SIZE_COUNT = SIDE_COUNT * SIDE_COUNT,
    INDEX_COUNT = SIZE_COUNT * WIND_COUNT * FLIP_COUNT,
    /* The GPU's command for a textured quad, and its bit for blending. */
    COMMAND_QUAD = 0x2C,
    COMMAND_BLENDS = 0x02,
    EQUATION_ADD_QUARTER = 3,
};

/* Where each corner's u and v lie in a Crash 2/3 record. */
static const uint8_t corner_offsets[CORNER_COUNT] = {4, 8, 12, 14};

static uint32_t side_number(unsigned side) {
    return (uint32_t)__builtin_ctz(side >> 2 | 16);
}

static void encode_cells(const Texture *texture, uint8_t *record) {
    uint32_t index =
        side_number(texture->width) + SIDE_COUNT * side_number(texture->height) +
        SIZE_COUNT * (texture->orientation.wind + WIND_COUNT * (uint32_t)texture->orientation.flip);
    uint32_t first = texture->red | (uint32_t)texture->green << 8 | (uint32_t)texture->blue << 16 |
                     (uint32_t)texture->clut_x << 24 | (uint32_t)texture->blend << 29;
    uint32_t second = texture->y / (uint32_t)CELL_ROWS | (uint32_t)texture->clut_y << 6 |
                      texel_area(texture).x / CELL_WORDS << 13 | (uint32_t)texture->depth << 20 |
                      index << 22;
    /* The top bit marks every record that is not all zeros as textured. */
    put_u32(record, first | (first || second ? 1U << 31 : 0));
    put_u32(record + 4, second);
}

static void decode_cells(const uint8_t *record, Texture *texture) {
    uint32_t first = get_u32(record);
    uint32_t second = get_u32(record + 4);
    uint32_t index = second >> 22;
    texture->clut_x = first >> 24 & 15;
    texture->blend = first >> 29 & 3;
    texture->y = (uint16_t)((second & 31) * CELL_ROWS);
    texture->clut_y = second >> 6 & 127;
    texture->depth = second >> 20 & 3;
    texture->x = (uint16_t)((second >> 13 & 127) * cell_width(MIN(texture->depth, DEPTH_16_BIT)));
    if (index < INDEX_COUNT) {
        texture->width = (uint16_t)(4U << index % SIDE_COUNT);
        texture->height = (uint16_t)(4U << index / SIDE_COUNT % SIDE_COUNT);
        texture->orientation.wind = (uint8_t)(index / SIZE_COUNT % WIND_COUNT);
        texture->orientation.flip = (uint8_t)(index / SIZE_COUNT / WIND_COUNT);
    }
}

static void encode_corners(const Texture *texture, uint8_t *record) {
    bool is_solid = texture->blend == BLEND_SOLID;
    unsigned equation =
        is_solid ? texture->has_idle_equation : MIN(texture->blend, EQUATION_ADD_QUARTER);
    unsigned segment = texture_segment(texture);
    unsigned origin = segment * segment_width(MIN(texture->depth, DEPTH_16_BIT));
    Point corners[CORNER_COUNT];
    texture_corners(texture, corners);
    record[0] = texture->red;
    record[1] = texture->green;
    record[2] = texture->blue;
    record[3] =
        (uint8_t)((texture->lacks_command ? 0 : COMMAND_QUAD) | (is_solid ? 0 : COMMAND_BLENDS));
    put_u16(record + 6, (uint16_t)(texture->clut_x | texture->clut_y << 6));
    put_u16(record + 10, (uint16_t)(segment | equation << 5 | (unsigned)texture->depth << 7));
    for (size_t i = 0; i < CORNER_COUNT; i++) {
        record[corner_offsets[i]] = (uint8_t)(corners[i].x - origin);
        record[corner_offsets[i] + 1] = (uint8_t)corners[i].y;
    }
}

/* Takes the corners as an upright rectangle if they are one. gooc's size 0 puts a far edge one
 * before the near one; only a record that draws nothing, or v = 255, can mean that. */
static bool decode_rectangle(const uint8_t *record, unsigned segment, unsigned span,
                             Texture *texture) {
    unsigned left = record[4];
    unsigned top = record[5];
    unsigned right = record[8];
    unsigned bottom = record[13];
    if (record[12] != left || record[9] != top || record[14] != right || record[15] != bottom ||
        left >= span) {
        return false;
    }
    bool may_be_empty = texture->lacks_command || (top == 0 && bottom == UINT8_MAX);
    bool lacks_height = may_be_empty && (uint8_t)(bottom + 1) == top;
    bool lacks_width = (may_be_empty || (left == 0 && texture->depth != DEPTH_4_BIT)) &&
                       (uint8_t)(right + 1) == left;
    if ((right < left && !lacks_width) || (bottom < top && !lacks_height)) {
        return false;
    }
    texture->x = (uint16_t)(segment * span + left);
    texture->y = (uint16_t)top;
    texture->width = (uint16_t)(lacks_width ? 0 : right - left + 1);
    texture->height = (uint16_t)(lacks_height ? 0 : bottom - top + 1);
    return true;
}

static void decode_corners(const uint8_t *record, Texture *texture) {
    unsigned palette = get_u16(record + 6);
    unsigned page = get_u16(record + 10);
    unsigned equation = page >> 5 & 3;
    bool is_solid = !(record[3] & COMMAND_BLENDS);
    texture->clut_x = palette & 15;
    texture->clut_y = palette >> 6 & 127;
    texture->depth = page >> 7 & 3;
    texture->blend = (uint8_t)(is_solid                           ? BLEND_SOLID
                               : equation == EQUATION_ADD_QUARTER ? BLEND_ADD_QUARTER
                                                                  : equation);
    texture->has_idle_equation = is_solid && equation == 1;
    texture->lacks_command = (record[3] & ~COMMAND_BLENDS) == 0;
    unsigned segment = page & 3;
    unsigned span = segment_width(MIN(texture->depth, DEPTH_16_BIT));
    if (!decode_rectangle(record, segment, span, texture)) {
        Point corners[CORNER_COUNT];
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            const uint8_t *at = record + corner_offsets[i];
            corners[i] = (Point){(uint16_t)(segment * span + at[0]), at[1]};
        }
        texture_set_corners(texture, segment, corners);
    }
}

void texture_encode(const Texture *texture, Game game, uint8_t *record) {
    const GameInfo *info = game_info(game);
    if (texture->record) {
        memcpy(record, texture->record, info->texture_size);
    } else if (info->has_cells) {
        encode_cells(texture, record);
    } else {
        encode_corners(texture, record);
    }
}

Texture texture_decode(const uint8_t *record, Game game) {
    Texture texture = {.red = record[0], .green = record[1], .blue = record[2], .record = record};
    if (game_info(game)->has_cells) {
        decode_cells(record, &texture);
    } else {
        decode_corners(record, &texture);
    }
    return texture;
}

bool texture_record_is_usual(const uint8_t *record, Game game) {
    unsigned command = record[3] & ~3U;
    return command == 0 || (game_info(game)->has_cells ? command >= 0x80 : command == COMMAND_QUAD);
}

bool texture_fields_suffice(const Texture *texture, Game game) {
    Texture fields = *texture;
    uint8_t record[LARGEST_TEXTURE_RECORD];
    fields.record = NULL;
    texture_encode(&fields, game, record);
    return !texture->record || memcmp(record, texture->record, game_info(game)->texture_size) == 0;
}
