/* A script line's numbers, each against its own field. */
#include "check/judge.h"
#include "lexer/faults.h"
#include "parser/cursor.h"
#include "tpage/page.h"

static const Token *operand_of(const Judge *judge, Field field) {
    return frame_line_field(judge->frame->statement, judge->dialect, field);
}

/* The field's value, or 0 after an error, to which the caller may add a better cure. */
static inline unsigned take(Judge *judge, Field field, CheckId check, int64_t highest) {
    const Token *operand = operand_of(judge, field);
    if (operand->number >= 0 && operand->number <= highest) {
        return (unsigned)operand->number;
    }
    operand_in_range(judge->diag, judge->frame->statement, operand, check, field_name(field), 0,
                     highest);
    judge->faulty_fields |= FIELD_BIT(field);
    return 0;
}

static bool is_faulty(const Judge *judge, Field field) {
    return judge->faulty_fields & FIELD_BIT(field);
}

static void read_colour(Judge *judge, Texture *texture) {
    bool is_gooc = judge->dialect == DIALECT_GOOC;
    unsigned rgb = take(judge, FIELD_RGB, CHECK_RGB, 0xFFFFFF);
    if (is_faulty(judge, FIELD_RGB)) {
        diag_cure(judge->diag, "write three bytes, as %s; 0x808080 leaves the colours as they are",
                  is_gooc ? "0xBBGGRR" : "0xRRGGBB");
    }
    texture->red = (uint8_t)(rgb >> (is_gooc ? 0 : 16));
    texture->green = (uint8_t)(rgb >> 8);
    texture->blue = (uint8_t)(rgb >> (is_gooc ? 16 : 0));
    texture->depth = (uint8_t)take(judge, FIELD_DEPTH, CHECK_COLOR_MODE, DEPTH_16_BIT);
    if (is_faulty(judge, FIELD_DEPTH)) {
        diag_cure(judge->diag, "use 0 (4-bit), 1 (8-bit) or 2 (16-bit)");
    }
    bool has_gooc_bits = is_gooc && !judge->game->has_cells;
    unsigned blend = take(judge, FIELD_BLEND, CHECK_BLEND_MODE, BLEND_SOLID);
    if (is_faulty(judge, FIELD_BLEND)) {
        diag_cure(judge->diag, "use %s",
                  has_gooc_bits ? "0 or 2 (solid), 1 (transparency) or 3 (additive)"
                                : "0 (transparency), 1 (additive), 2 (subtractive) or 3 (solid)");
    }
    static const uint8_t gooc_blends[] = {BLEND_SOLID, BLEND_AVERAGE, BLEND_SOLID, BLEND_ADD};
    texture->blend = (uint8_t)(has_gooc_bits ? gooc_blends[blend] : blend);
    texture->has_idle_equation = has_gooc_bits && blend == 2;
    texture->lacks_command = has_gooc_bits && rgb == 0 && !is_faulty(judge, FIELD_RGB);
}

static void report_size(Judge *judge, Field field, int64_t side) {
    Diag *diag = judge->diag;
    Span span = judge_span(judge, field, field);
    unsigned next = 4;
    while (next < 64 && next < side) {
        next *= 2;
    }
    diag_report(diag, CHECK_TEX_SIZE, span, "%s cannot be %s", field_name(field),
                span_text(diag->arena, span));
    diag_cure(diag, "the sizes are 4, 8, 16, 32 and 64; %s %u%s",
              side > 64 ? "split the picture, or use" : "the next that holds it is", next,
              judge->game->has_cells ? "" : ". '#allow tex-size' permits any size in this game");
    if (diag_allows(diag, CHECK_TEX_SIZE) && judge->game->has_cells) {
        diag_note(diag, (Span){0},
                  "tex-size cannot be waived in Crash 1, whose records have no other sizes");
    }
    judge->faulty_fields |= FIELD_BIT(field);
}

static inline uint16_t read_side(Judge *judge, Field field) {
    int64_t side = operand_of(judge, field)->number;
    bool is_gooc = judge->dialect == DIALECT_GOOC;
    if (side == 0 && (judge->game->has_cells || !is_gooc)) {
        return 4;
    }
    if (side > 0 && side <= 64 && texture_side_is_standard((unsigned)side)) {
        return (uint16_t)side;
    }
    if (!judge->game->has_cells && (is_gooc || diag_allows(judge->diag, CHECK_TEX_SIZE))) {
        return (uint16_t)take(judge, field, CHECK_TEX_SIZE, page_width(DEPTH_4_BIT));
    }
    report_size(judge, field, side);
    return 0;
}

static void report_off_grid(Judge *judge, Field field, unsigned position, unsigned cell,
                            unsigned limit) {
    unsigned below = position - position % cell;
    Diag *diag = judge->diag;
    diag_report(diag, CHECK_TEX_ALIGN, judge_span(judge, field, field),
                "%s %u is off Crash 1's grid of %u %s", field_name(field), position, cell,
                field == FIELD_X ? "texels at this depth" : "rows");
    judge->faulty_fields |= FIELD_BIT(field);
    if (below + cell < limit) {
        diag_cure(diag, "use %u or %u", below, below + cell);
    } else {
        diag_cure(diag, "use %u", below);
    }
}

/* A position past the page is kept, as far as it can be, for judge_placement() to explain. */
static inline uint16_t read_position(Judge *judge, Field field, const Texture *texture) {
    bool is_x = field == FIELD_X;
    unsigned limit = is_x ? page_width(texture->depth) : PAGE_ROWS;
    unsigned step = judge_step(judge, field);
    int64_t texels = operand_of(judge, field)->number * step;
    if (texels < 0 || texels > INT16_MAX) {
        return (uint16_t)take(judge, field, CHECK_TEX_BOUNDS, limit / step - 1);
    }
    unsigned cell = is_x ? cell_width(texture->depth) : CELL_ROWS;
    if (texels & (cell - 1) && judge->game->has_cells && texels < limit &&
        !(is_x && is_faulty(judge, FIELD_DEPTH))) {
        report_off_grid(judge, field, (unsigned)texels, cell, limit);
    }
    return (uint16_t)texels;
}

static void read_orientation(Judge *judge, Texture *texture) {
    if (!operand_of(judge, FIELD_FLIP)) {
        return;
    }
    if (judge->game->has_cells) {
        texture->orientation.flip = (uint8_t)take(judge, FIELD_FLIP, CHECK_RANGE, FLIP_COUNT - 1);
        texture->orientation.wind = (uint8_t)take(judge, FIELD_WIND, CHECK_RANGE, WIND_COUNT - 1);
        return;
    }
    bool is_gooc = judge->dialect == DIALECT_GOOC;
    diag_report_as(judge->diag, is_gooc ? SEVERITY_WARNING : SEVERITY_ERROR, CHECK_ORIENTATION,
                   judge_span(judge, FIELD_FLIP, FIELD_WIND), "%s has no flip and wind%s",
                   judge->game->name, is_gooc ? ", so these are ignored" : "");
    diag_cure(
        judge->diag,
        "remove the '!' part; to turn or mirror, give the corners as {u1 v1 u2 v2 u3 v3 u4 v4}");
}

static void read_corners(Judge *judge, Texture *texture, const Token *numbers) {
    const Statement *statement = judge->frame->statement;
    if (judge->game->has_cells) {
        diag_report_as(judge->diag, SEVERITY_ERROR, CHECK_ORIENTATION,
                       operand_span(statement, numbers - 1), "Crash 1 has no explicit corners");
        diag_cure(judge->diag,
                  "remove the braces; to turn or mirror, add '!' with a flip and a wind");
        return;
    }
    bool is_sound = texture->x < page_width(texture->depth);
    for (size_t i = 0; i < 2 * CORNER_COUNT; i++) {
        is_sound &= operand_in_range(judge->diag, statement, &numbers[i], CHECK_RANGE,
                                     i % 2 ? "a corner's v" : "a corner's u", 0,
                                     (i % 2 ? PAGE_ROWS : SEGMENT_REACH) - 1);
    }
    if (is_sound) {
        unsigned segment = texture_segment(texture);
        Point corners[CORNER_COUNT];
        for (size_t i = 0; i < CORNER_COUNT; i++) {
            corners[i].x =
                (uint16_t)(segment * segment_width(texture->depth) + numbers[2 * i].number);
            corners[i].y = (uint16_t)numbers[2 * i + 1].number;
        }
        texture_set_corners(texture, segment, corners);
    }
}

static void mark_blank_glyph(Judge *judge, Texture *texture) {
    bool is_zero = texture_is_zero(texture) && !texture->lacks_command;
    if (is_zero) {
        *texture = texture_blank_glyph(judge->game->has_cells);
    }
    judge->frame->is_blank = is_zero || (texture->lacks_command && texture->blend == BLEND_SOLID);
}

void judge_fields(Judge *judge) {
    Texture *texture = &judge->frame->texture;
    *texture = (Texture){0};
    read_colour(judge, texture);
    texture->x = read_position(judge, FIELD_X, texture);
    texture->y = read_position(judge, FIELD_Y, texture);
    texture->clut_x = (uint8_t)take(judge, FIELD_CLUT_X, CHECK_CLUT, CLUT_COLUMNS - 1);
    if (is_faulty(judge, FIELD_CLUT_X)) {
        diag_cure(judge->diag, "use 0 to 15: it counts steps of 16 colours");
    }
    texture->clut_y = (uint8_t)take(judge, FIELD_CLUT_Y, CHECK_CLUT, PAGE_ROWS - 1);
    texture->width = read_side(judge, FIELD_WIDTH);
    texture->height = read_side(judge, FIELD_HEIGHT);
    read_orientation(judge, texture);
    const Statement *statement = judge->frame->statement;
    const Token *corners = statement->is_plain ? NULL : frame_line_corners(statement);
    if (corners) {
        read_corners(judge, texture, corners);
    }
    if (judge->animation->type == ANIMATION_FONT) {
        mark_blank_glyph(judge, texture);
    }
}
