/* An animation in the game's proportions, with the object's origin marked. */
#ifndef CRASHSPR_PREVIEW_IN_GAME_H
#define CRASHSPR_PREVIEW_IN_GAME_H

#include "preview/clip.h"

/* `texels` shows the animation a texel to a pixel. `label` is HTML. A font gets no figure: its
 * glyphs take their shape from the text that uses them. */
void in_game_write(Writer *writer, const Clip *texels, const char *stem, const char *label);

#endif
