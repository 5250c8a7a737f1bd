/* What the stages of check_frame() share. */
#ifndef CRASHSPR_CHECK_JUDGE_H
#define CRASHSPR_CHECK_JUDGE_H

#include "parser/frame_line.h"
#include "tpage/page.h"

typedef struct {
    Diag *diag;
    const GameInfo *game;
    Dialect dialect;
    const Animation *animation;
    Frame *frame;
    /* One bit for each Field that has drawn an error. A check that needs such a field stays
     * quiet, so that one fault gives one message. */
    unsigned faulty_fields;
} Judge;

#define FIELD_BIT(field) (1U << (field))

/* Reads a script line's fields into the frame's texture, refusing what does not fit. */
void judge_fields(Judge *judge);
/* Checks where the texture and its palette lie. */
void judge_placement(Judge *judge);

/* The operands from one field to another; the whole frame where it has no such operands. */
Span judge_span(const Judge *judge, Field first, Field last);
/* How many texels one step of tex-x or tex-y is, as the user writes it. */
static inline unsigned judge_step(const Judge *judge, Field field) {
    if (judge->dialect != DIALECT_GOOC || !judge->game->has_cells) {
        return 1;
    }
    return field == FIELD_X ? cell_width(judge->frame->texture.depth) : CELL_ROWS;
}

#endif
