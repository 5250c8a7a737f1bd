#include "parser/art_lines.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "lexer/faults.h"
#include "parser/cursor.h"
#include "tpage/page.h"

typedef enum { SIZE, TAG, BITS, BLEND, RGB, DITHER, OPTION_COUNT } Option;
static const char *const option_names[] = {"size", "tag", "bits", "blend", "rgb", "dither"};

const char *path_named_by(Arena *arena, const Statement *statement, const char *name) {
    const char *folder = path_folder(arena, statement->span.source->path);
    const char *found = path_find(arena, folder, name);
    return found ? found : path_join(arena, folder, name);
}

static void read_bits(Cursor *cursor, ImageLine *image) {
    const Token *bits = cursor_take(cursor, TOKEN_NUMBER, "the number of bits");
    for (Depth depth = 0; bits && depth < DEPTH_COUNT; depth++) {
        if (bits->number == depth_bits(depth)) {
            image->has_depth = true;
            image->depth = depth;
        }
    }
    if (bits && !image->has_depth) {
        diag_report(cursor->diag, CHECK_COLOR_MODE, cursor_span(cursor), "there is no such depth");
        diag_cure(cursor->diag, "write bits 4, 8 or 16");
        cursor->has_failed = true;
    }
}

static void read_option(Cursor *cursor, Option option, ImageLine *image) {
    if (option == SIZE) {
        image->width =
            (unsigned)cursor_number(cursor, CHECK_RANGE, "the width", 1, LIMIT_IMAGE_SIDE);
        image->height =
            (unsigned)cursor_number(cursor, CHECK_RANGE, "the height", 1, LIMIT_IMAGE_SIDE);
    } else if (option == TAG) {
        image->tag = cursor_string(cursor, "the tag's name");
    } else if (option == BITS) {
        read_bits(cursor, image);
    } else if (option == BLEND) {
        image->blend = (Blend)cursor_number(cursor, CHECK_BLEND_MODE, "blend", 0, BLEND_SOLID);
    } else if (option == RGB) {
        int64_t rgb = cursor_number(cursor, CHECK_RGB, "rgb", 0, 0xFFFFFF);
        image->red = (uint8_t)(rgb >> 16);
        image->green = (uint8_t)(rgb >> 8);
        image->blue = (uint8_t)rgb;
    } else {
        image->dither = true;
    }
}

static bool refuse_option(Cursor *cursor) {
    const Token *word = cursor_take(cursor, TOKEN_NAME, "an option");
    if (word) {
        Suggestion suggestion = {.word = word->text};
        for (size_t i = 0; i < OPTION_COUNT; i++) {
            suggestion_offer(&suggestion, option_names[i]);
        }
        diag_report(cursor->diag, CHECK_SYNTAX, cursor_span(cursor), "#image has no option '%s'",
                    word->text);
        cure_with_usage(cursor->diag, DIRECTIVE_IMAGE, LANGUAGE_SPR);
        if (suggestion.best) {
            diag_cure(cursor->diag, "did you mean '%s'?", suggestion.best);
        }
    }
    return false;
}

bool read_image_line(Diag *diag, const Statement *statement, ImageLine *image) {
    Cursor cursor = cursor_on(diag, statement);
    *image = (ImageLine){.span = statement_span(statement), .blend = BLEND_SOLID};
    image->red = image->green = image->blue = 0x80;
    image->path = path_named_by(diag->arena, statement, cursor_string(&cursor, "the file's name"));
    image->path_span = cursor_span(&cursor);
    for (unsigned seen = 0; cursor_has_more(&cursor);) {
        Option option = 0;
        while (option < OPTION_COUNT && !cursor_take_word(&cursor, option_names[option])) {
            option++;
        }
        if (option == OPTION_COUNT) {
            return refuse_option(&cursor);
        }
        if (seen >> option & 1) {
            diag_report(diag, CHECK_SYNTAX, cursor_span(&cursor), "'%s' is given twice",
                        option_names[option]);
            diag_cure(diag, "keep one; for more frames, add another #image line");
            return false;
        }
        seen |= 1U << option;
        read_option(&cursor, option, image);
    }
    image->art = (ArtOptions){.width = image->width, .height = image->height, .tag = image->tag};
    return cursor_finish(&cursor);
}

bool read_free_line(Diag *diag, const Statement *statement, FreeLine *area) {
    Cursor cursor = cursor_on(diag, statement);
    *area = (FreeLine){cursor_eid(&cursor, "the page"), 0, 0, PAGE_ROW_WORDS, PAGE_ROWS,
                       statement_span(statement)};
    if (cursor_has_more(&cursor)) {
        area->x = (unsigned)cursor_number(&cursor, CHECK_RANGE, "x, in 16-bit words,", 0,
                                          PAGE_ROW_WORDS - 1);
        area->y = (unsigned)cursor_number(&cursor, CHECK_RANGE, "y", 0, PAGE_ROWS - 1);
        area->width = (unsigned)cursor_number(&cursor, CHECK_RANGE, "w, in 16-bit words,", 1,
                                              PAGE_ROW_WORDS - area->x);
        area->height = (unsigned)cursor_number(&cursor, CHECK_RANGE, "h", 1, PAGE_ROWS - area->y);
    }
    return cursor_finish(&cursor);
}
