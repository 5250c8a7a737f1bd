/* How frames are taken from an art file. #image, #reskin and reskin all fill this. */
#ifndef CRASHSPR_MODEL_ART_OPTIONS_H
#define CRASHSPR_MODEL_ART_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, it takes every frame as it is. Whether the options suit each other and the file is
 * checked when the file is cut. */
typedef struct {
    /* The size to cut a sheet at; 0 for the whole picture. */
    unsigned width, height;
    /* Pixels on all four sides of the sheet, and between its cells. */
    unsigned margin, spacing;
    /* These may be NULL. `chars` is UTF-8 as typed, not yet in the game's character set. */
    const char *tag, *layer, *chars;
    /* Both included, and counted from 0 within the tag. */
    bool has_frames;
    unsigned first_frame, last_frame;
    /* 0xRRGGBB, the colour that stands for transparency. */
    bool has_key;
    uint32_t key;
    bool keep_order;
} ArtOptions;

#endif
