/* An art file, and the frames that it holds. */
#ifndef CRASHSPR_ART_SHEET_H
#define CRASHSPR_ART_SHEET_H

#include "image/decode.h"
#include "image/palette.h"
#include "io/run.h"
#include "model/animation.h"
#include "model/art_options.h"

typedef struct {
    const char *path;
    Decoded decoded;
    /* It says itself where its frames are. Otherwise it is one picture, of this size. */
    bool is_cut;
    unsigned width, height;
    bool is_export, is_series, keeps_order;
} Sheet;

/* Reads a picture, an animation, the JSON data of a sheet or a numbered series into `arena`. Of
 * the options it takes `layer`, `key` and `keep_order`. `named_at` may be zeroed. */
bool sheet_open(Run *run, Arena *arena, const char *path, const ArtOptions *options, Span named_at,
                Sheet *sheet);
/* A file that must be one still picture. NULL after an error. */
const Bitmap *picture_open(Run *run, Arena *arena, const char *path, Span named_at);

/* The cels that the other options choose. */
bool sheet_cut(Run *run, const Sheet *sheet, const ArtOptions *options, Span span,
               CelList *selection);
/* Equal exactly when the options are. */
const char *art_options_key(Arena *arena, const ArtOptions *options);

Picture cel_picture(Arena *arena, const Sheet *sheet, const Cel *cel, Blend blend);
bool cel_has_ink(const Sheet *sheet, const Cel *cel);
Ink ink_of(Blend blend);

/* For `keep_order`, in place of palette_choose() and palette_apply(): gives the file's own palette,
 * in at most `room` entries, and turns pictures from cel_picture() into the file's indices. */
bool sheet_keep_order(Diag *diag, const Sheet *sheet, PictureSet pictures, size_t room, Span span,
                      Palette *palette);
/* The room that it needs to keep every colour, and to pad the pictures. */
size_t sheet_kept_colours(const Sheet *sheet, PictureSet pictures);

#endif
