#include "lower/frame.h"

#include "lexer/faults.h"
#include "lower/line.h"
#include "tpage/page.h"

typedef struct {
    Line line;
    const GameInfo *game;
    Frame *frame;
    WrittenFrame *written;
} FieldReader;

static inline const FrameExtras *extras_of(const Statement *statement) {
    static const FrameExtras none;
    return statement->frame.extras ? statement->frame.extras : &none;
}

static inline Operand operand_of(const FieldReader *reader, Field field) {
    const Statement *statement = reader->line.statement;
    Field place = field_at(reader->written->dialect == DIALECT_GOOC, field);
    return field < FIELD_FLIP ? statement->frame.fields[place]
                              : extras_of(statement)->orientation[place - FIELD_FLIP];
}

/* The field's value, or 0 after an error, to which the caller may add a better cure. */
static inline unsigned take(FieldReader *reader, Field field, CheckId check, int64_t highest) {
    Operand operand = operand_of(reader, field);
    if (operand.number >= 0 && operand.number <= highest) {
        return (unsigned)operand.number;
    }
    reader->written->faulty_fields |= FIELD_BIT(field);
    return (unsigned)line_number(&reader->line, operand, check, field_name(field), 0, highest);
}

static bool is_faulty(const FieldReader *reader, Field field) {
    return reader->written->faulty_fields & FIELD_BIT(field);
}

static void read_colour(FieldReader *reader, Texture *texture) {
    bool is_gooc = reader->written->dialect == DIALECT_GOOC;
    unsigned rgb = take(reader, FIELD_RGB, CHECK_RGB, 0xFFFFFF);
    if (is_faulty(reader, FIELD_RGB)) {
        diag_cure(reader->line.diag,
                  "write three bytes, as %s; 0x808080 leaves the colours as they are",
                  is_gooc ? "0xBBGGRR" : "0xRRGGBB");
    }
    texture->red = (uint8_t)(rgb >> (is_gooc ? 0 : 16));
    texture->green = (uint8_t)(rgb >> 8);
    texture->blue = (uint8_t)(rgb >> (is_gooc ? 16 : 0));
    texture->depth = (uint8_t)take(reader, FIELD_DEPTH, CHECK_COLOR_MODE, DEPTH_16_BIT);
    if (is_faulty(reader, FIELD_DEPTH)) {
        diag_cure(reader->line.diag, "use 0 (4-bit), 1 (8-bit) or 2 (16-bit)");
    }
    bool has_gooc_bits = is_gooc && !reader->game->has_cells;
    unsigned blend = take(reader, FIELD_BLEND, CHECK_BLEND_MODE, BLEND_SOLID);
    if (is_faulty(reader, FIELD_BLEND)) {
        diag_cure(reader->line.diag, "use %s",
                  has_gooc_bits ? "0 or 2 (solid), 1 (transparency) or 3 (additive)"
                                : "0 (transparency), 1 (additive), 2 (subtractive) or 3 (solid)");
    }
    static const uint8_t gooc_blends[] = {BLEND_SOLID, BLEND_AVERAGE, BLEND_SOLID, BLEND_ADD};
    texture->blend = (uint8_t)(has_gooc_bits ? gooc_blends[blend] : blend);
    texture->has_idle_equation = has_gooc_bits && blend == 2;
    texture->lacks_command = has_gooc_bits && rgb == 0 && !is_faulty(reader, FIELD_RGB);
}

static void report_size(FieldReader *reader, Field field, int64_t side) {
    Diag *diag = reader->line.diag;
    Span span = frame_span(reader->frame, field, field);
    unsigned next = 4;
    while (next < 64 && next < side) {
        next *= 2;
    }
    diag_report(diag, CHECK_TEX_SIZE, span, "%s cannot be %s", field_name(field),
                span_text(diag->arena, span));
    diag_cure(diag, "the sizes are 4, 8, 16, 32 and 64; %s %u%s",
              side > 64 ? "split the picture, or use" : "the next that holds it is", next,
              reader->game->has_cells ? "" : ". '#allow tex-size' permits any size in this game");
    if (diag_allows_at(diag, CHECK_TEX_SIZE, span) && reader->game->has_cells) {
        diag_note(diag, (Span){0},
                  "tex-size cannot be waived in Crash 1, whose records have no other sizes");
    }
    reader->written->faulty_fields |= FIELD_BIT(field);
}

static inline uint16_t read_side(FieldReader *reader, Field field) {
    int64_t side = operand_of(reader, field).number;
    bool is_gooc = reader->written->dialect == DIALECT_GOOC;
    if (side == 0 && (reader->game->has_cells || !is_gooc)) {
        return 4;
    }
    if (side > 0 && side <= 64 && texture_side_is_standard((unsigned)side)) {
        return (uint16_t)side;
    }
    if (!reader->game->has_cells &&
        (is_gooc || diag_allows_at(reader->line.diag, CHECK_TEX_SIZE, reader->frame->span))) {
        return (uint16_t)take(reader, field, CHECK_TEX_SIZE, page_width(DEPTH_4_BIT));
    }
    report_size(reader, field, side);
    return 0;
}

static void report_off_grid(FieldReader *reader, Field field, unsigned position, unsigned cell,
                            unsigned limit) {
    unsigned below = position - position % cell;
    Diag *diag = reader->line.diag;
    diag_report(diag, CHECK_TEX_ALIGN, frame_span(reader->frame, field, field),
                "%s %u is off Crash 1's grid of %u %s", field_name(field), position, cell,
                field == FIELD_X ? "texels at this depth" : "rows");
    reader->written->faulty_fields |= FIELD_BIT(field);
    if (below + cell < limit) {
        diag_cure(diag, "use %u or %u", below, below + cell);
    } else {
        diag_cure(diag, "use %u", below);
    }
}

/* A position past the page is kept, as far as it can be, for the checks to explain. */
static inline uint16_t read_position(FieldReader *reader, Field field, const Texture *texture) {
    bool is_x = field == FIELD_X;
    unsigned limit = is_x ? page_width(texture->depth) : PAGE_ROWS;
    unsigned cell = is_x ? cell_width(texture->depth) : CELL_ROWS;
    unsigned step = reader->written->dialect == DIALECT_GOOC && reader->game->has_cells ? cell : 1;
    int64_t texels = operand_of(reader, field).number * step;
    if (texels < 0 || texels > INT16_MAX) {
        return (uint16_t)take(reader, field, CHECK_TEX_BOUNDS, limit / step - 1);
    }
    if (texels & (cell - 1) && reader->game->has_cells && texels < limit &&
        !(is_x && is_faulty(reader, FIELD_DEPTH))) {
        report_off_grid(reader, field, (unsigned)texels, cell, limit);
    }
    return (uint16_t)texels;
}

static void read_orientation(FieldReader *reader, Texture *texture) {
    if (!is_given(operand_of(reader, FIELD_FLIP))) {
        return;
    }
    if (reader->game->has_cells) {
        texture->orientation.flip = (uint8_t)take(reader, FIELD_FLIP, CHECK_RANGE, FLIP_COUNT - 1);
        texture->orientation.wind = (uint8_t)take(reader, FIELD_WIND, CHECK_RANGE, WIND_COUNT - 1);
        return;
    }
    bool is_gooc = reader->written->dialect == DIALECT_GOOC;
    diag_report_as(reader->line.diag, is_gooc ? SEVERITY_WARNING : SEVERITY_ERROR,
                   CHECK_ORIENTATION, frame_span(reader->frame, FIELD_FLIP, FIELD_WIND),
                   "%s has no flip and wind%s", reader->game->name,
                   is_gooc ? ", so these are ignored" : "");
    diag_cure(
        reader->line.diag,
        "remove the '!' part; to turn or mirror, give the corners as {u1 v1 u2 v2 u3 v3 u4 v4}");
}

static void read_corners(FieldReader *reader, Texture *texture, const Operand *brace) {
    const Operand *numbers = brace + 1;
    if (reader->game->has_cells) {
        diag_report_as(reader->line.diag, SEVERITY_ERROR, CHECK_ORIENTATION,
                       line_span(&reader->line, *brace), "Crash 1 has no explicit corners");
        diag_cure(reader->line.diag,
                  "remove the braces; to turn or mirror, add '!' with a flip and a wind");
        return;
    }
    bool is_sound = texture->x < page_width(texture->depth);
    for (size_t i = 0; i < 2 * CORNER_COUNT; i++) {
        is_sound &= numbers[i].number == line_number(&reader->line, numbers[i], CHECK_RANGE,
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

static void mark_blank_glyph(FieldReader *reader, Texture *texture) {
    bool is_zero = texture_is_zero(texture) && !texture->lacks_command;
    if (is_zero) {
        *texture = texture_blank_glyph(reader->game->has_cells);
    }
    reader->frame->is_blank = is_zero || (texture->lacks_command && texture->blend == BLEND_SOLID);
}

static void read_fields(FieldReader *reader) {
    const Statement *statement = reader->line.statement;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        reader->written->places[field].offset = operand_of(reader, field).offset;
        reader->written->places[field].length = operand_of(reader, field).length;
    }
    reader->frame->written = reader->written;
    Texture *texture = &reader->frame->texture;
    read_colour(reader, texture);
    texture->x = read_position(reader, FIELD_X, texture);
    texture->y = read_position(reader, FIELD_Y, texture);
    texture->clut_x = (uint8_t)take(reader, FIELD_CLUT_X, CHECK_CLUT, CLUT_COLUMNS - 1);
    if (is_faulty(reader, FIELD_CLUT_X)) {
        diag_cure(reader->line.diag, "use 0 to 15: it counts steps of 16 colours");
    }
    texture->clut_y = (uint8_t)take(reader, FIELD_CLUT_Y, CHECK_CLUT, PAGE_ROWS - 1);
    texture->width = read_side(reader, FIELD_WIDTH);
    texture->height = read_side(reader, FIELD_HEIGHT);
    read_orientation(reader, texture);
    if (extras_of(statement)->corners.count) {
        read_corners(reader, texture, extras_of(statement)->corners.items);
    }
    if (statement->directive == DIRECTIVE_CHAR) {
        mark_blank_glyph(reader, texture);
    }
}

static bool lies_well(const Diag *diag, const Frame *frame) {
    return texture_is_reachable(&frame->texture) &&
           (!texture_crosses_segment(&frame->texture) ||
            diag_allows_at(diag, CHECK_SEGMENT, frame->span));
}

/* Returns NULL unless the line would be sound in the other dialect. */
static const char *note_on_other_dialect(const FieldReader *reader) {
    Arena scratch = {0};
    Diag quiet = {.arena = &scratch, .allowed = reader->line.diag->allowed};
    Frame frame = {.span = reader->frame->span};
    bool is_gooc = reader->written->dialect != DIALECT_GOOC;
    WrittenFrame written = {.dialect = is_gooc ? DIALECT_GOOC : DIALECT_SPR};
    read_fields(
        &(FieldReader){line_of(&quiet, reader->line.statement), reader->game, &frame, &written});
    arena_free(&scratch);
    if (quiet.error_count || !lies_well(&quiet, &frame)) {
        return NULL;
    }
    return arena_printf(reader->line.diag->arena,
                        "this line would be valid in the .%s dialect, whose order is %s%s; if the "
                        "file is written that way, rename it or pass --dialect %s",
                        dialect_name(written.dialect),
                        is_gooc ? "clut-x clut-y tex-x tex-y" : "tex-x tex-y clut-x clut-y",
                        is_gooc && reader->game->has_cells ? ", in cells" : ", in texels",
                        dialect_name(written.dialect));
}

static void lower_texture(const Line *line, Game game, Frame *frame) {
    Diag *diag = line->diag;
    size_t errors = diag->error_count;
    size_t first_message = diag->messages.count;
    FieldReader reader = {*line, game_info(game), frame, ARENA_NEW(diag->arena, WrittenFrame, 1)};
    reader.written->dialect =
        line->statement->language == LANGUAGE_GOOC ? DIALECT_GOOC : DIALECT_SPR;
    read_fields(&reader);
    bool has_error = diag->error_count > errors;
    const char *note = has_error || !lies_well(diag, frame) ? note_on_other_dialect(&reader) : NULL;
    if (!has_error) {
        reader.written->dialect_note = note;
    } else if (note && diag->messages.count > first_message) {
        diag->latest = &diag->messages.items[first_message];
        diag_note(diag, (Span){0}, "%s", note);
    }
    line_check_colour(line, operand_of(&reader, FIELD_RGB));
}

static int16_t take_short(Line *line, size_t *next, const char *what) {
    Operand operand = operand_at(&extras_of(line->statement)->numbers, (*next)++);
    /* gooc has no minus sign in a #char, so its users write a negative number as 65536 less. */
    int64_t low =
        line->statement->language == LANGUAGE_GOOC && line->statement->directive == DIRECTIVE_CHAR
            ? 0
            : INT16_MIN;
    int64_t value = line_needed_number(line, operand, what, low, low + UINT16_MAX);
    return (int16_t)(value > INT16_MAX ? value - 65536 : value);
}

static const uint8_t *take_record(Line *line, size_t *next, size_t size) {
    uint8_t *record = arena_alloc(line->diag->arena, size, 1);
    const char *what =
        size == 8 ? "one of the record's two words" : "one of the record's four words";
    for (size_t at = 0; at < size; at += 4) {
        Operand word = operand_at(&extras_of(line->statement)->numbers, (*next)++);
        put_u32(record + at, (uint32_t)line_needed_number(line, word, what, 0, UINT32_MAX));
    }
    return record;
}

void lower_frame(Diag *diag, const Statement *statement, Game game, Frame *frame) {
    Line line = line_of(diag, statement);
    size_t errors = diag->error_count;
    size_t warnings = diag->warning_count;
    size_t next = 0;
    frame->span = statement->span;
    if (extras_of(statement)->is_raw && !line.is_broken) {
        frame->texture.record = take_record(&line, &next, game_info(game)->texture_size);
    }
    if (statement->directive == DIRECTIVE_CHAR) {
        frame->advance = take_short(&line, &next, "the advance");
        frame->rise = take_short(&line, &next, "the rise");
    } else if (statement->directive == DIRECTIVE_FRAG) {
        frame->x1 = take_short(&line, &next, "x1");
        frame->y1 = take_short(&line, &next, "y1");
        frame->x2 = take_short(&line, &next, "x2");
        frame->y2 = take_short(&line, &next, "y2");
    }
    if (next < extras_of(statement)->numbers.count) {
        line_refuse_surplus(&line, extras_of(statement)->numbers.items[next]);
    }
    if (!extras_of(statement)->is_raw && !line.is_broken) {
        lower_texture(&line, game, frame);
    }
    frame->has_error = line.has_failed || diag->error_count > errors;
    frame->has_warning = diag->warning_count > warnings;
}
