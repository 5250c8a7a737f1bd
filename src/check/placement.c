/* Where a texture and its palette lie in the page, and whether they make a quad. */
#include "base/text.h"
#include "check/judge.h"
#include "tpage/page.h"

/* The largest position on the grid that is not above `position`. */
static unsigned on_grid(const Judge *judge, Field field, unsigned position) {
    unsigned cell = field == FIELD_X ? cell_width(judge->frame->texture.depth) : CELL_ROWS;
    return judge->game->has_cells ? position - position % cell : position;
}

static void report_overhang(Judge *judge, Field field, unsigned start, unsigned side,
                            unsigned limit, unsigned longest) {
    bool is_x = field == FIELD_X;
    unsigned excess = start + MAX(side, 1) - limit;
    unsigned step = judge_step(judge, field);
    diag_report(judge->diag, CHECK_TEX_BOUNDS, judge_span(judge, field, field),
                "the texture leaves the %s of the page by %u %s%s", is_x ? "right" : "bottom",
                excess, is_x ? "texel" : "row", plural(excess));
    if (side > longest) {
        diag_cure(judge->diag, "make it at most %u %s", longest, is_x ? "wide" : "high");
    } else {
        diag_cure(judge->diag, "the page has %u %s; the last %s that fits is %u%s", limit,
                  is_x ? "texels across at this depth" : "rows", field_name(field),
                  on_grid(judge, field, limit - MAX(side, 1)) / step,
                  step > 1 ? arena_printf(judge->diag->arena, " (in cells of %u)", step) : "");
    }
    judge->faulty_fields |= FIELD_BIT(field);
}

static void check_bounds(Judge *judge, const Texture *texture) {
    unsigned width = page_width(texture->depth);
    if (!(judge->faulty_fields & FIELD_BIT(FIELD_DEPTH)) &&
        texture->x + (unsigned)MAX(texture->width, 1) > width) {
        report_overhang(judge, FIELD_X, texture->x, texture->width, width, width / PAGE_SEGMENTS);
    }
    if (texture->y + MAX(texture->height, 1) > PAGE_ROWS) {
        report_overhang(judge, FIELD_Y, texture->y, texture->height, PAGE_ROWS, PAGE_ROWS);
    }
}

static void check_segment(Judge *judge, const Texture *texture) {
    if (!texture->has_corners && !texture_crosses_segment(texture)) {
        return;
    }
    Diag *diag = judge->diag;
    unsigned width = segment_width(texture->depth);
    unsigned segment = texture->x / width;
    unsigned edge = (segment + 1) * width;
    unsigned right = (unsigned)texture->x + texture->width;
    bool can_be_drawn = right <= texture_segment(texture) * width + SEGMENT_REACH;
    if (right <= edge || (can_be_drawn && diag_allows(diag, CHECK_SEGMENT))) {
        return;
    }
    unsigned excess = right - edge;
    diag_report(diag, CHECK_SEGMENT, judge_span(judge, FIELD_X, FIELD_X),
                "the texture crosses the right edge of segment %u, at x = %u, by %u texel%s",
                segment, edge, excess, plural(excess));
    if (texture->width > width) {
        diag_cure(diag, "a segment is %u texels wide at this depth; split the picture", width);
    } else {
        unsigned before = on_grid(judge, FIELD_X, edge - texture->width);
        bool moves_left = texture->x - before <= edge - texture->x;
        unsigned step = judge_step(judge, FIELD_X);
        diag_cure(diag, "the nearest tex-x that fits is %u; %u fits too",
                  (moves_left ? before : edge) / step, (moves_left ? edge : before) / step);
    }
    if (can_be_drawn) {
        diag_note(diag, (Span){0},
                  "the console should draw this at 8 and 16 bits; '#allow segment' accepts it");
    } else if (diag_allows(diag, CHECK_SEGMENT)) {
        diag_note(
            diag, (Span){0},
            "this cannot be waived: a texture reaches only 256 texels from its segment's start");
    }
    judge->faulty_fields |= FIELD_BIT(FIELD_X);
}

static void check_orientation(Judge *judge, Orientation orientation) {
    if (orientation_is_plain(orientation) || orientation_forms_quad(orientation)) {
        return;
    }
    bool is_gooc = judge->dialect == DIALECT_GOOC;
    diag_report(judge->diag, CHECK_ORIENTATION, judge_span(judge, FIELD_FLIP, FIELD_WIND),
                "flip %u with wind %u forms no quad, so half of the picture is garbage",
                orientation.flip, orientation.wind);
    Buffer pairs = {.arena = judge->diag->arena};
    for (size_t i = 0; judge->diag->latest && i < QUAD_ORIENTATION_COUNT; i++) {
        Orientation quad = quad_orientation(i);
        buffer_printf(&pairs, "%s%u %u (%s)", i ? ", " : "", is_gooc ? quad.wind : quad.flip,
                      is_gooc ? quad.flip : quad.wind, quad_orientation_name(i));
    }
    diag_cure(judge->diag, "the pairs that work, as '! %s', are %s",
              is_gooc ? "wind flip" : "flip wind", buffer_text(&pairs));
    Orientation swapped = {.flip = orientation.wind, .wind = orientation.flip};
    if (judge->frame->statement && swapped.flip < FLIP_COUNT && orientation_forms_quad(swapped)) {
        diag_note(judge->diag, (Span){0},
                  "the pair would work in .%s, which has the two the other way round",
                  is_gooc ? "spr" : "gooc");
    }
}

static void check_header(Judge *judge, Area area, Field first, Field last, const char *what) {
    if (area.y == 0 && areas_overlap(area, header_area())) {
        unsigned clear_x = PAGE_HEADER_WORDS * texels_per_word(judge->frame->texture.depth);
        diag_report(judge->diag, CHECK_PAGE_HEADER, judge_span(judge, first, last),
                    "the %s covers the page's header, whose checksum changes with every edit",
                    what);
        diag_cure(judge->diag, "move it off row 0, or to %s %u or more", field_name(first),
                  first == FIELD_X ? clear_x / judge_step(judge, FIELD_X) : 1);
    }
}

static void check_palette(Judge *judge, const Texture *texture) {
    Area area = palette_area(texture);
    check_header(judge, area, FIELD_CLUT_X, FIELD_CLUT_Y, "palette");
    if (area.x + area.width > PAGE_ROW_WORDS) {
        diag_report(
            judge->diag, CHECK_CLUT_ROW, judge_span(judge, FIELD_CLUT_X, FIELD_CLUT_X),
            "this 8-bit palette runs past its row, so colours from %u up come from another page",
            PAGE_ROW_WORDS - area.x);
        diag_cure(judge->diag, "use clut-x 0, or only the colours below %u",
                  PAGE_ROW_WORDS - area.x);
    }
}

static void check_quad(Judge *judge, const Texture *texture) {
    if (texture->lacks_command) {
        diag_report(
            judge->diag, CHECK_BAD_QUAD, judge_span(judge, FIELD_RGB, FIELD_RGB),
            "with rgb 0 gooc leaves out the draw command, so this is no quad to the console");
        diag_cure(judge->diag, "write 0x010101 for black");
    }
    if (texture->width == 0 || texture->height == 0) {
        diag_report(judge->diag, CHECK_BAD_QUAD, judge_span(judge, FIELD_WIDTH, FIELD_HEIGHT),
                    "in %s a size of 0 puts the far edge before the near one", judge->game->name);
        diag_cure(judge->diag, "use a size of 1 or more");
    }
}

static bool are_sound(const Judge *judge, unsigned fields) {
    return !(judge->faulty_fields & (fields | FIELD_BIT(FIELD_DEPTH)));
}

void judge_placement(Judge *judge) {
    const unsigned across = FIELD_BIT(FIELD_X) | FIELD_BIT(FIELD_WIDTH);
    const unsigned down = FIELD_BIT(FIELD_Y) | FIELD_BIT(FIELD_HEIGHT);
    const Texture *texture = &judge->frame->texture;
    check_bounds(judge, texture);
    if (are_sound(judge, across)) {
        check_segment(judge, texture);
    }
    if (are_sound(judge, FIELD_BIT(FIELD_FLIP) | FIELD_BIT(FIELD_WIND))) {
        check_orientation(judge, texture->orientation);
    }
    if (!frame_is_drawn(judge->animation, judge->frame)) {
        return;
    }
    if (are_sound(judge, across | down)) {
        check_header(judge, texel_area(texture), FIELD_X, FIELD_Y, "texture");
        check_quad(judge, texture);
    }
    if (are_sound(judge, FIELD_BIT(FIELD_CLUT_X) | FIELD_BIT(FIELD_CLUT_Y))) {
        check_palette(judge, texture);
    }
}
