/* The JSON data of a sheet, as Aseprite and TexturePacker export it. */
#ifndef CRASHSPR_ART_SHEET_JSON_H
#define CRASHSPR_ART_SHEET_JSON_H

#include "image/decode.h"
#include "io/run.h"

typedef struct {
    const char *path;
    /* What the data says of it; 0 if nothing. */
    unsigned width, height;
} SheetPicture;

/* Gives the frames in the file's order, still without a bitmap, and the tags. On failure either
 * `decoded` has a fault, or an error has been reported. */
bool sheet_json_read(Run *run, const char *path, Span span, Decoded *decoded,
                     SheetPicture *picture);

#endif
