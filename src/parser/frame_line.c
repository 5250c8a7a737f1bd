#include "parser/frame_line.h"

#include "parser/cursor.h"

enum { ORIENTATION_OPERANDS = 3 };

const char *field_name(Field field) {
    static const char *const names[] = {"rgb",   "color-mode", "blend-mode", "tex-x",
                                        "tex-y", "clut-x",     "clut-y",     "tex-w",
                                        "tex-h", "flip",       "wind"};
    return names[field];
}

static bool has_at(const Statement *statement, size_t position, TokenKind kind) {
    return position < statement->operand_count && statement->operands[position].kind == kind;
}

const Token *frame_line_corners(const Statement *statement) {
    size_t position =
        BANG_POSITION + (has_at(statement, BANG_POSITION, TOKEN_BANG) ? ORIENTATION_OPERANDS : 0);
    return has_at(statement, position, TOKEN_OPEN_BRACE) ? &statement->operands[position + 1]
                                                         : NULL;
}

/* Each dialect's order is a set of swaps, so the table also gives the field at a position. */
static void take_fields(Cursor *cursor, Field first, Field last) {
    Dialect dialect = statement_dialect(cursor->statement);
    for (Field slot = first; slot <= last; slot++) {
        cursor_take(cursor, TOKEN_NUMBER,
                    field_name((Field)(field_position(dialect, slot) - (slot >= FIELD_FLIP))));
    }
}

static void take_texture(Cursor *cursor) {
    take_fields(cursor, FIELD_RGB, FIELD_HEIGHT);
    if (cursor_sees(cursor, TOKEN_BANG)) {
        cursor->next++;
        take_fields(cursor, FIELD_FLIP, FIELD_WIND);
    }
    if (cursor_sees(cursor, TOKEN_OPEN_BRACE)) {
        cursor->next++;
        for (size_t i = 0; i < 2 * CORNER_COUNT; i++) {
            cursor_take(cursor, TOKEN_NUMBER, "one of the eight corner coordinates");
        }
        cursor_take(cursor, TOKEN_CLOSE_BRACE, "'}' after eight coordinates");
    }
}

static const uint8_t *take_record(Cursor *cursor, Game game) {
    Arena *arena = cursor->diag->arena;
    size_t size = game_info(game)->texture_size;
    uint8_t *record = arena_alloc(arena, size, 1);
    const char *what =
        size == 8 ? "one of the record's two words" : "one of the record's four words";
    for (size_t at = 0; at < size; at += 4) {
        put_u32(record + at, (uint32_t)cursor_number(cursor, CHECK_RANGE, what, 0, UINT32_MAX));
    }
    return record;
}

static int16_t take_short(Cursor *cursor, const char *what) {
    return (int16_t)cursor_number(cursor, CHECK_RANGE, what, INT16_MIN, INT16_MAX);
}

/* gooc has no minus sign here, so its users write a negative number as 65536 less. */
static int16_t take_glyph_metric(Cursor *cursor, const char *what) {
    if (cursor->statement->language != LANGUAGE_GOOC) {
        return take_short(cursor, what);
    }
    int64_t value = cursor_number(cursor, CHECK_RANGE, what, 0, UINT16_MAX);
    return (int16_t)(value > INT16_MAX ? value - 65536 : value);
}

void read_frame_line(Diag *diag, const Statement *statement, Game game, Frame *frame) {
    frame->statement = statement;
    frame->span = statement->span;
    if (statement->is_plain) {
        return;
    }
    frame->span = statement_span(statement);
    Cursor cursor = cursor_on(diag, statement);
    if (statement->language == LANGUAGE_SPR && cursor_take_word(&cursor, "raw")) {
        frame->texture.record = take_record(&cursor, game);
    } else {
        take_texture(&cursor);
    }
    if (statement->directive == DIRECTIVE_CHAR) {
        frame->advance = take_glyph_metric(&cursor, "the advance");
        frame->rise = take_glyph_metric(&cursor, "the rise");
    } else if (statement->directive == DIRECTIVE_FRAG) {
        frame->x1 = take_short(&cursor, "x1");
        frame->y1 = take_short(&cursor, "y1");
        frame->x2 = take_short(&cursor, "x2");
        frame->y2 = take_short(&cursor, "y2");
    }
    frame->has_error = !cursor_finish(&cursor);
    frame->statement = cursor.is_lost ? NULL : statement;
}
