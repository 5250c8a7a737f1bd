#include "check/frame.h"

#include "check/judge.h"
#include "tpage/page.h"

Span judge_span(const Judge *judge, Field first, Field last) {
    const Statement *statement = judge->frame->statement;
    const Token *from = statement ? frame_line_field(statement, judge->dialect, first) : NULL;
    if (!from) {
        return judge->frame->span;
    }
    const Token *to = frame_line_field(statement, judge->dialect, last);
    return span_join(operand_span(statement, from), operand_span(statement, to));
}

static void note_other_dialect(const Judge *judge) {
    Arena scratch = {0};
    Diag quiet = {.arena = &scratch, .allowed = judge->diag->allowed};
    Frame frame = *judge->frame;
    Dialect dialect = judge->dialect == DIALECT_SPR ? DIALECT_GOOC : DIALECT_SPR;
    Judge other = {&quiet, judge->game, dialect, judge->animation, &frame, 0};
    judge_fields(&other);
    judge_placement(&other);
    if (quiet.error_count == 0) {
        bool is_gooc = dialect == DIALECT_GOOC;
        diag_note(
            judge->diag, (Span){0},
            "this line would be valid in the .%s dialect, whose order is %s%s; if the file is "
            "written that way, rename it or pass --dialect %s",
            dialect_name(dialect),
            is_gooc ? "clut-x clut-y tex-x tex-y" : "tex-x tex-y clut-x clut-y",
            is_gooc && judge->game->has_cells ? ", in cells" : ", in texels",
            dialect_name(dialect));
    }
    arena_free(&scratch);
}

/* Of a record's fields, only these two have bit patterns that mean nothing. */
static bool judge_record(Judge *judge) {
    const Frame *frame = judge->frame;
    if (frame->texture.depth >= DEPTH_COUNT) {
        diag_report(judge->diag, CHECK_COLOR_MODE, frame->span, "color-mode cannot be 3");
    } else if (judge->game->has_cells && frame->texture.width == 0) {
        diag_report(judge->diag, CHECK_TEX_SIZE, frame->span,
                    "the size and orientation lie outside the game's table");
    } else {
        return true;
    }
    diag_cure(judge->diag, "decompile the entry, mend the frame, and compile it with --into");
    return false;
}

void check_frame(Diag *diag, Game game, const Animation *animation, Frame *frame) {
    size_t errors = diag->error_count;
    size_t warnings = diag->warning_count;
    Dialect dialect = frame->statement ? statement_dialect(frame->statement) : DIALECT_GOOC;
    Judge judge = {diag, game_info(game), dialect, animation, frame, 0};
    size_t messages = diag->messages.count;
    if (frame->statement) {
        judge_fields(&judge);
        judge_placement(&judge);
    } else if (!frame->is_blank && judge_record(&judge)) {
        judge_placement(&judge);
    }
    frame->has_error |= diag->error_count > errors;
    frame->has_warning |= diag->warning_count > warnings;
    if (diag->error_count > errors && frame->statement && diag->messages.count > messages) {
        diag->latest = &diag->messages.items[messages];
        note_other_dialect(&judge);
    }
}
