/* An art file, and the frames that it holds. */
#ifndef CRASHSPR_ART_SHEET_H
#define CRASHSPR_ART_SHEET_H

#include "image/decode.h"
#include "io/run.h"
#include "model/animation.h"

/* A rectangle of the sheet, and where it lies on its frame; a trimmed cel is the smaller. */
typedef struct {
    unsigned x, y, width, height;
    unsigned left, top, frame_width, frame_height;
    /* In milliseconds; 0 if the file gives none. */
    unsigned duration;
} Cel;

typedef struct {
    ARRAY_OF(Cel) cels;
    ARRAY_OF(Tag) tags;
} CelList;

typedef struct {
    const char *path;
    Decoded decoded;
    /* Only an Aseprite export comes cut into cels. */
    bool is_cut;
    CelList cut;
} Sheet;

/* Reads a PNG, a TIM, or an Aseprite JSON export with its picture, into `arena`. `named_at` may
 * be zeroed. */
bool sheet_load(Run *run, Arena *arena, const char *path, Span named_at, Sheet *sheet);

/* The cels of one tag, or of a grid of that size; `tag` may be NULL and the size 0. */
bool sheet_select(Run *run, const Sheet *sheet, const char *tag, unsigned width, unsigned height,
                  Span span, CelList *selection);

Picture cel_picture(Arena *arena, const Sheet *sheet, const Cel *cel, Blend blend);
Ink ink_of(Blend blend);

#endif
