/* Making art for tests, and looking at what was placed. */
#ifndef CRASHSPR_TESTS_ART_H
#define CRASHSPR_TESTS_ART_H

#include "compile/compile.h"
#include "image/image.h"
#include "support/support.h"

/* Exactly that many colours, all different at five bits a channel; with `has_holes` also
 * transparency. The picture must be large enough to hold them all. */
Image noisy_image(Random *random, unsigned width, unsigned height, unsigned colours,
                  bool has_holes);
void save_png(const char *name, const Image *image);

/* Compiles a .spr text that stands in the scratch folder. `existing` may be NULL. */
Compilation compile_art(Game game, const PageList *existing, const char *text);

/* One frame, as the preview draws it. */
Image draw_frame(Arena *arena, const Script *script, size_t animation, size_t frame,
                 const PageList *pages, Pixel ground);

#endif
