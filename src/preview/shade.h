/* What the console's GPU does with one texel: tint it, then write or blend it. */
#ifndef CRASHSPR_PREVIEW_SHADE_H
#define CRASHSPR_PREVIEW_SHADE_H

#include "image/colour.h"
#include "image/image.h"
#include "model/texture.h"

/* Draws `texel` over `behind` with the texture's tint and blend mode. Over an opaque pixel the
 * result is the console's, without dithering. The console has no transparent ground: there, a
 * blended texel gets the alpha that comes nearest to its effect. */
Pixel shade_texel(const Texture *texture, Colour texel, Pixel behind);

#endif
