/* The pictures that a page holds, as a texture pack has them in files. */
#ifndef CRASHSPR_ART_PAGE_PICTURES_H
#define CRASHSPR_ART_PAGE_PICTURES_H

#include "image/picture.h"
#include "model/picture_line.h"
#include "tpage/usage.h"

typedef struct {
    /* Without a path or a digest. Its rectangles do not overlap. */
    PictureLine line;
    /* In the list's order. */
    ARRAY_OF(const Use *) uses;
} PagePicture;

typedef ARRAY_OF(PagePicture) PagePictures;

/* Rectangles that overlap under one palette make one picture. What lies outside the page or on its
 * header is left out. The pictures come in the order of their first uses. */
PagePictures page_pictures(Arena *arena, Eid page, const UseList *uses);

/* The box round the line's rectangles. */
TexelBox picture_box(const PictureLine *line);
/* Of its rectangles together. */
size_t picture_texel_count(const PictureLine *line);
Texture picture_texture(const PictureLine *line, TexelBox rectangle);
/* What the page shows there, transparent outside the rectangles. */
Image picture_image(Arena *arena, const PictureLine *line, const uint8_t *page);

/* A file's pixel as the line's texture would show it. */
FineColour picture_colour(const PictureLine *line, Pixel pixel);
/* Equal for pictures that the console would show alike, however they were saved. */
uint64_t picture_digest(const PictureLine *line, const Image *image);
/* Of what the page shows there. */
uint64_t picture_digest_in(const PictureLine *line, const uint8_t *page);

#endif
