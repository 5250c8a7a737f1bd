/* Text as the engine sets it: sprintf first, then the escapes, then one quad for each glyph. */
#ifndef CRASHSPR_PREVIEW_TYPESET_H
#define CRASHSPR_PREVIEW_TYPESET_H

#include "preview/quads.h"

/* Appends a quad for each glyph of `string` that the font has, blank ones included, from a pen at
 * 0, 0. Format arguments are known only to the running game, so each counts as 0. */
void typeset(Arena *arena, const Animation *font, Game game, const char *string, QuadList *quads);

#endif
