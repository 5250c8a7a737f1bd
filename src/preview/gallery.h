/* The report's cards for animations. */
#ifndef CRASHSPR_PREVIEW_GALLERY_H
#define CRASHSPR_PREVIEW_GALLERY_H

#include "preview/writer.h"

/* Of a level that a recipe made, only the animations that differ get a card. */
bool gallery_shows(const Writer *writer, const Script *script, size_t animation);
size_t gallery_count(const Writer *writer, const Script *script);

/* The cards of the input's script of that number. */
void gallery_write(Writer *writer, size_t script_number);

/* If the animation cannot be drawn, writes why and returns true. */
bool gallery_excuse(Writer *writer, const Script *script, size_t animation);

#endif
