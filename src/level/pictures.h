/* Paints the files of a texture pack into a page. */
#ifndef CRASHSPR_LEVEL_PICTURES_H
#define CRASHSPR_LEVEL_PICTURES_H

#include "level/repainter.h"
#include "model/picture_line.h"

/* A line whose picture the page shows as it was exported. */
typedef struct {
    const PictureLine *line;
    /* Otherwise its file is not read. */
    bool is_edited;
} PackPicture;

/* The pictures lie in one page, and one at least is edited. What the level shows of the page
 * beyond them stays exactly as it is. */
void paint_pictures(Repainter *repainter, const PackPicture *pictures, size_t count);

#endif
