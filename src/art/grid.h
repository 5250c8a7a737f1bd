/* What a sheet's pixels tell of where its frames end. */
#ifndef CRASHSPR_ART_GRID_H
#define CRASHSPR_ART_GRID_H

#include "image/picture.h"

/* Whether a drawing runs on across a line of the grid. Frames that only touch do not count: their
 * outlines narrow at the line, or their colours break there. */
bool grid_cuts_drawings(const Picture *sheet, unsigned width, unsigned height);

/* Whether a row, or a column, has ink across its cuts at this pitch, and gaps at another. */
bool strip_has_other_pitch(const Picture *sheet, bool is_column, unsigned pitch);

#endif
