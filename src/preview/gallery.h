/* The report's cards for animations. */
#ifndef CRASHSPR_PREVIEW_GALLERY_H
#define CRASHSPR_PREVIEW_GALLERY_H

#include "preview/writer.h"

/* A card for each animation of the input's script of that number. */
void gallery_write(Writer *writer, size_t script_number);

/* If the animation cannot be drawn, writes why and returns true. */
bool gallery_excuse(Writer *writer, const Script *script, size_t animation);

#endif
