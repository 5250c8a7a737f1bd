/* Where a texture and its palette lie in the page, and whether they make a quad. */
#include "check/frame.h"

#include "base/text.h"
#include "tpage/page.h"

typedef struct {
    Diag *diag;
    const GameInfo *game;
    Dialect dialect;
    const Animation *animation;
    const Frame *frame;
    /* As in WrittenFrame, and those that the checks here have added. */
    unsigned faulty_fields;
} FrameChecker;

/* How many texels one step of tex-x or tex-y is, as the user writes it. */
static unsigned field_step(const FrameChecker *checker, Field field) {
    if (checker->dialect != DIALECT_GOOC || !checker->game->has_cells) {
        return 1;
    }
    return field == FIELD_X ? cell_width(checker->frame->texture.depth) : CELL_ROWS;
}

/* The largest position on the grid that is not above `position`. */
static unsigned on_grid(const FrameChecker *checker, Field field, unsigned position) {
    unsigned cell = field == FIELD_X ? cell_width(checker->frame->texture.depth) : CELL_ROWS;
    return checker->game->has_cells ? position - position % cell : position;
}

static void report_overhang(FrameChecker *checker, Field field, unsigned start, unsigned side,
                            unsigned limit, unsigned longest) {
    bool is_x = field == FIELD_X;
    unsigned excess = start + MAX(side, 1) - limit;
    unsigned step = field_step(checker, field);
    diag_report(checker->diag, CHECK_TEX_BOUNDS, frame_span(checker->frame, field, field),
                "the texture leaves the %s of the page by %u %s%s", is_x ? "right" : "bottom",
                excess, is_x ? "texel" : "row", plural(excess));
    if (side > longest) {
        diag_cure(checker->diag, "make it at most %u %s", longest, is_x ? "wide" : "high");
    } else {
        diag_cure(checker->diag, "the page has %u %s; the last %s that fits is %u%s", limit,
                  is_x ? "texels across at this depth" : "rows", field_name(field),
                  on_grid(checker, field, limit - MAX(side, 1)) / step,
                  step > 1 ? arena_printf(checker->diag->arena, " (in cells of %u)", step) : "");
    }
    checker->faulty_fields |= FIELD_BIT(field);
}

static void check_bounds(FrameChecker *checker, const Texture *texture) {
    unsigned width = page_width(texture->depth);
    if (!(checker->faulty_fields & FIELD_BIT(FIELD_DEPTH)) &&
        texture->x + (unsigned)MAX(texture->width, 1) > width) {
        report_overhang(checker, FIELD_X, texture->x, texture->width, width, width / PAGE_SEGMENTS);
    }
    if (texture->y + MAX(texture->height, 1) > PAGE_ROWS) {
        report_overhang(checker, FIELD_Y, texture->y, texture->height, PAGE_ROWS, PAGE_ROWS);
    }
}

static void check_segment(FrameChecker *checker, const Texture *texture) {
    if (!texture->has_corners && !texture_crosses_segment(texture)) {
        return;
    }
    Diag *diag = checker->diag;
    unsigned width = segment_width(texture->depth);
    unsigned segment = texture->x / width;
    unsigned edge = (segment + 1) * width;
    unsigned right = (unsigned)texture->x + texture->width;
    bool can_be_drawn = right <= texture_segment(texture) * width + SEGMENT_REACH;
    if (right <= edge ||
        (can_be_drawn && diag_allows_at(diag, CHECK_SEGMENT, checker->frame->span))) {
        return;
    }
    unsigned excess = right - edge;
    diag_report(diag, CHECK_SEGMENT, frame_span(checker->frame, FIELD_X, FIELD_X),
                "the texture crosses the right edge of segment %u, at x = %u, by %u texel%s",
                segment, edge, excess, plural(excess));
    if (texture->width > width) {
        diag_cure(diag, "a segment is %u texels wide at this depth; split the picture", width);
    } else {
        unsigned before = on_grid(checker, FIELD_X, edge - texture->width);
        bool moves_left = texture->x - before <= edge - texture->x;
        unsigned step = field_step(checker, FIELD_X);
        diag_cure(diag, "the nearest tex-x that fits is %u; %u fits too",
                  (moves_left ? before : edge) / step, (moves_left ? edge : before) / step);
    }
    if (can_be_drawn) {
        diag_note(diag, (Span){0},
                  "the console should draw this at 8 and 16 bits; '#allow segment' accepts it");
    } else if (diag_allows_at(diag, CHECK_SEGMENT, checker->frame->span)) {
        diag_note(
            diag, (Span){0},
            "this cannot be waived: a texture reaches only 256 texels from its segment's start");
    }
    checker->faulty_fields |= FIELD_BIT(FIELD_X);
}

static void check_orientation(FrameChecker *checker, Orientation orientation) {
    if (orientation_is_plain(orientation) || orientation_forms_quad(orientation)) {
        return;
    }
    bool is_gooc = checker->dialect == DIALECT_GOOC;
    diag_report(checker->diag, CHECK_ORIENTATION,
                frame_span(checker->frame, FIELD_FLIP, FIELD_WIND),
                "flip %u with wind %u forms no quad, so half of the picture is garbage",
                orientation.flip, orientation.wind);
    Buffer pairs = {.arena = checker->diag->arena};
    for (size_t i = 0; checker->diag->latest && i < QUAD_ORIENTATION_COUNT; i++) {
        Orientation quad = quad_orientation(i);
        buffer_printf(&pairs, "%s%u %u (%s)", i ? ", " : "", is_gooc ? quad.wind : quad.flip,
                      is_gooc ? quad.flip : quad.wind, quad_orientation_name(i));
    }
    diag_cure(checker->diag, "the pairs that work, as '! %s', are %s",
              is_gooc ? "wind flip" : "flip wind", buffer_text(&pairs));
    Orientation swapped = {.flip = orientation.wind, .wind = orientation.flip};
    if (checker->frame->written && swapped.flip < FLIP_COUNT && orientation_forms_quad(swapped)) {
        diag_note(checker->diag, (Span){0},
                  "the pair would work in .%s, which has the two the other way round",
                  is_gooc ? "spr" : "gooc");
    }
}

static void check_header(FrameChecker *checker, Area area, Field first, Field last,
                         const char *what) {
    if (area.y == 0 && areas_overlap(area, header_area())) {
        unsigned clear_x = PAGE_HEADER_WORDS * texels_per_word(checker->frame->texture.depth);
        diag_report(checker->diag, CHECK_PAGE_HEADER, frame_span(checker->frame, first, last),
                    "the %s covers the page's header, whose checksum changes with every edit",
                    what);
        diag_cure(checker->diag, "move it off row 0, or to %s %u or more", field_name(first),
                  first == FIELD_X ? clear_x / field_step(checker, FIELD_X) : 1);
    }
}

static void check_palette(FrameChecker *checker, const Texture *texture) {
    Area area = palette_area(texture);
    check_header(checker, area, FIELD_CLUT_X, FIELD_CLUT_Y, "palette");
    if (area.x + area.width > PAGE_ROW_WORDS) {
        diag_report(
            checker->diag, CHECK_CLUT_ROW, frame_span(checker->frame, FIELD_CLUT_X, FIELD_CLUT_X),
            "this 8-bit palette runs past its row, so colours from %u up come from another page",
            PAGE_ROW_WORDS - area.x);
        diag_cure(checker->diag, "use clut-x 0, or only the colours below %u",
                  PAGE_ROW_WORDS - area.x);
    }
}

static void check_quad(FrameChecker *checker, const Texture *texture) {
    if (texture->lacks_command) {
        diag_report(
            checker->diag, CHECK_BAD_QUAD, frame_span(checker->frame, FIELD_RGB, FIELD_RGB),
            "with rgb 0 gooc leaves out the draw command, so this is no quad to the console");
        diag_cure(checker->diag, "write 0x010101 for black");
    }
    if (texture->width == 0 || texture->height == 0) {
        diag_report(checker->diag, CHECK_BAD_QUAD,
                    frame_span(checker->frame, FIELD_WIDTH, FIELD_HEIGHT),
                    "in %s a size of 0 puts the far edge before the near one", checker->game->name);
        diag_cure(checker->diag, "use a size of 1 or more");
    }
}

static bool are_sound(const FrameChecker *checker, unsigned fields) {
    return !(checker->faulty_fields & (fields | FIELD_BIT(FIELD_DEPTH)));
}

static void check_placement(FrameChecker *checker) {
    const unsigned across = FIELD_BIT(FIELD_X) | FIELD_BIT(FIELD_WIDTH);
    const unsigned down = FIELD_BIT(FIELD_Y) | FIELD_BIT(FIELD_HEIGHT);
    const Texture *texture = &checker->frame->texture;
    check_bounds(checker, texture);
    if (are_sound(checker, across)) {
        check_segment(checker, texture);
    }
    if (are_sound(checker, FIELD_BIT(FIELD_FLIP) | FIELD_BIT(FIELD_WIND))) {
        check_orientation(checker, texture->orientation);
    }
    if (!frame_is_drawn(checker->animation, checker->frame)) {
        return;
    }
    if (are_sound(checker, across | down)) {
        check_header(checker, texel_area(texture), FIELD_X, FIELD_Y, "texture");
        check_quad(checker, texture);
    }
    if (are_sound(checker, FIELD_BIT(FIELD_CLUT_X) | FIELD_BIT(FIELD_CLUT_Y))) {
        check_palette(checker, texture);
    }
}

/* Of a record's fields, only these two have bit patterns that mean nothing. */
static bool check_record(const FrameChecker *checker) {
    const Frame *frame = checker->frame;
    if (frame->texture.depth >= DEPTH_COUNT) {
        diag_report(checker->diag, CHECK_COLOR_MODE, frame->span, "color-mode cannot be 3");
    } else if (checker->game->has_cells && frame->texture.width == 0) {
        diag_report(checker->diag, CHECK_TEX_SIZE, frame->span,
                    "the size and orientation lie outside the game's table");
    } else {
        return true;
    }
    diag_cure(checker->diag, "decompile the entry, mend the frame, and compile it with --into");
    return false;
}

void check_frame(Diag *diag, Game game, const Animation *animation, const Frame *frame) {
    const WrittenFrame *written = frame->written;
    FrameChecker checker = {diag, game_info(game), DIALECT_GOOC, animation, frame, 0};
    size_t first_message = diag->messages.count;
    if (written) {
        checker.dialect = written->dialect;
        checker.faulty_fields = written->faulty_fields;
    }
    if (written || (!frame->is_blank && check_record(&checker))) {
        check_placement(&checker);
    }
    if (written && written->dialect_note && diag->messages.count > first_message) {
        diag->latest = &diag->messages.items[first_message];
        diag_note(diag, (Span){0}, "%s", written->dialect_note);
    }
}
