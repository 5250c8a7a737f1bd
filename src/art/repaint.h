/* New art for an existing animation, whose records stay as they are. */
#ifndef CRASHSPR_ART_REPAINT_H
#define CRASHSPR_ART_REPAINT_H

#include "art/patch.h"
#include "art/sheet.h"

typedef struct {
    const Sheet *sheet;
    /* May be NULL. */
    const char *tag;
    bool dither;
    bool keep_palette;
    /* What asked for it, for messages. */
    Span span;
} Repaint;

/* Fills a zeroed patch with the animation's texels and palettes. The page is only read, and only
 * to keep its palettes. */
bool repaint_animation(Run *run, const Repaint *request, const Animation *animation,
                       const uint8_t *page, Patch *patch);

#endif
