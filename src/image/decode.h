/* The readers of picture files, and the one type that they all fill. */
#ifndef CRASHSPR_IMAGE_DECODE_H
#define CRASHSPR_IMAGE_DECODE_H

#include "base/bytes.h"
#include "base/limits.h"
#include "image/picture.h"
#include "image/tag.h"

typedef struct Bitmap {
    Image image;
    /* A TIM that uses STP for more than black says itself which texels blend; otherwise NULL. */
    Colour *colours;
    /* Of an indexed picture: each pixel's number, and the palette as one row. Otherwise NULL. */
    uint8_t *indices;
    struct Bitmap *palette;
} Bitmap;

/* A rectangle of a bitmap, and where it lies on its frame; a trimmed cel is the smaller. */
typedef struct {
    Bitmap *bitmap;
    unsigned x, y, width, height;
    unsigned left, top, frame_width, frame_height;
    /* It is stored a quarter turn clockwise, so it takes `height` by `width` of the bitmap. */
    bool is_turned;
    /* In milliseconds; 0 if the file gives none. */
    unsigned duration;
} Cel;

typedef struct {
    ARRAY_OF(Cel) cels;
    ARRAY_OF(Tag) tags;
    /* With the option `chars`, each cel's glyph, counted from the space. Otherwise NULL. */
    const unsigned *glyphs;
} CelList;

/* A tag whose frames the file lacks, or does not tell. */
typedef struct {
    const char *name, *cause, *cure;
} LostTag;

/* Start with `arena` set. Several files may be read into one, and then share the limits. */
typedef struct {
    Arena *arena;
    /* The only layer or group wanted, or NULL. */
    const char *layer;

    CelList frames;
    ARRAY_OF(LostTag) lost_tags;
    /* Of the frames, and of the layers that were unpacked and drawn to make them. */
    uint64_t pixel_count, layer_pixel_count;

    /* The first thing found wrong, or NULL; and its cure, or NULL for a damaged file. */
    const char *fault, *cure;
    /* The fault is a limit, and continues a sentence that starts with the file's name. */
    bool is_over_limit;
} Decoded;

/* Each adds the frames of a file that has its signature, or returns false with a fault. */
bool png_decode(Decoded *decoded, Bytes file);
bool gif_decode(Decoded *decoded, Bytes file);
bool tim_decode(Decoded *decoded, Bytes file);
bool ase_decode(Decoded *decoded, Bytes file);

/* The rest is for the readers. */

/* Returns false. */
bool decoded_refuse(Decoded *decoded, const char *format, ...) PRINTF_LIKE(2, 3);
/* Counts that many frames against the limits. A reader asks before it takes memory for them. */
bool decoded_reserve(Decoded *decoded, unsigned width, unsigned height, size_t frame_count);
/* Refuses `decoded->layer`, as the file has only the layers in `names`. Returns false. */
bool decoded_refuse_layer(Decoded *decoded, const StringList *names);
/* Adds a frame that is a whole bitmap. */
void decoded_add(Decoded *decoded, Bitmap *bitmap, unsigned duration);

/* Fully transparent. It has indices if it has a palette. */
Bitmap *bitmap_new(Arena *arena, unsigned width, unsigned height, Bitmap *palette);
/* 256 transparent entries, of which the first `count` are the palette. */
Bitmap *bitmap_new_palette(Arena *arena, unsigned count);

/* The first few in quotes, with commas between them. */
const char *quoted_names(Arena *arena, const StringList *names);

#endif
