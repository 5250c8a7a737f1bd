/* The operands of #tex, #char and #frag, which the two dialects order differently. */
#ifndef CRASHSPR_PARSER_FRAME_LINE_H
#define CRASHSPR_PARSER_FRAME_LINE_H

#include "model/animation.h"
#include "parser/syntax.h"

typedef enum {
    FIELD_RGB,
    FIELD_DEPTH,
    FIELD_BLEND,
    FIELD_X,
    FIELD_Y,
    FIELD_CLUT_X,
    FIELD_CLUT_Y,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_FLIP,
    FIELD_WIND,
    FIELD_COUNT,
} Field;

enum { BANG_POSITION = 9 };

/* Where the field stands among the operands. */
static inline unsigned field_position(Dialect dialect, Field field) {
    static const uint8_t positions[][FIELD_COUNT] = {
        [DIALECT_SPR] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11},
        [DIALECT_GOOC] = {0, 1, 2, 5, 6, 3, 4, 7, 8, 11, 10},
    };
    return positions[dialect][field];
}

/* Verifies the line's shape and reads what means the same in both dialects: a raw record and a
 * glyph's or fragment's numbers. `frame->statement` stays NULL if the shape is wrong. The texture's
 * fields are read as they are checked, by check_frame(). */
void read_frame_line(Diag *diag, const Statement *statement, Game game, Frame *frame);

/* These take a line whose shape is sound. They give NULL for a part that it lacks. */
static inline const Token *frame_line_field(const Statement *statement, Dialect dialect,
                                            Field field) {
    bool exists = field < FIELD_FLIP || (statement->operand_count > BANG_POSITION &&
                                         statement->operands[BANG_POSITION].kind == TOKEN_BANG);
    return exists ? &statement->operands[field_position(dialect, field)] : NULL;
}

/* The eight numbers in braces. */
const Token *frame_line_corners(const Statement *statement);

const char *field_name(Field field);

static inline Dialect statement_dialect(const Statement *statement) {
    return statement->language == LANGUAGE_GOOC ? DIALECT_GOOC : DIALECT_SPR;
}

#endif
