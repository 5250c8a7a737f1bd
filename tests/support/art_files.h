/* Art files written byte by byte from their formats, with pictures spelled as text.
 *
 * In "ab/c." rows end with '/', a dot is transparent, and any other character is an opaque pixel
 * whose red is its code. In an indexed file the code is also its index. */
#ifndef CRASHSPR_TESTS_ART_FILES_H
#define CRASHSPR_TESTS_ART_FILES_H

#include "art/sheet.h"
#include "base/buffer.h"
#include "support/support.h"

Image image_from_text(const char *text);
/* The frames in that spelling, with a space between them. */
const char *frames_as_text(const CelList *frames);
/* Saves the file and opens it. A sheet without frames means an error. */
Sheet open_bytes(Bytes file, ArtOptions options);
/* The one error holds these words. */
void assert_refused(const char *words);

Bytes deflated(Bytes data);

/* Start as `AseWriter ase = ase_start(...)`, add each frame's chunks, and end each frame. */
typedef struct {
    Buffer file, chunks;
    unsigned bits, chunk_count;
} AseWriter;

typedef struct {
    unsigned type, level, mode;
    /* Both of these are 0 for a plain, visible layer. */
    unsigned flipped_flags, transparency;
} AseLayerSpec;

typedef struct {
    unsigned layer;
    int x, y, z_index;
    unsigned transparency;
} AseCelSpec;

/* An indexed file starts with its palette, and has the dot as its transparent index. */
AseWriter ase_start(unsigned width, unsigned height, unsigned bits, uint32_t flags);
void ase_chunk(AseWriter *ase, uint16_t type, Bytes data);
void ase_layer(AseWriter *ase, const char *name, AseLayerSpec layer);
/* `rest` follows the fields that all types of cel have. */
void ase_cel_of_type(AseWriter *ase, AseCelSpec cel, uint16_t type, Bytes rest);
void ase_image(AseWriter *ase, AseCelSpec cel, Image image);
void ase_cel(AseWriter *ase, AseCelSpec cel, const char *text);
void ase_end_frame(AseWriter *ase, uint16_t duration);

void png_chunk(Buffer *file, const char *name, Bytes data);
/* The signature and IHDR, at 8 bits a sample. */
Buffer png_start(unsigned width, unsigned height, uint8_t colour_type);
/* What an IDAT chunk holds: RGBA, or indices. */
Bytes png_pixels(const char *text, bool is_indexed);

#endif
