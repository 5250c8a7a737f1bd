/* Which of the art's frames goes where, when an animation is repainted. */
#ifndef CRASHSPR_ART_REPAINT_CUT_H
#define CRASHSPR_ART_REPAINT_CUT_H

#include "art/layout.h"
#include "art/sheet.h"
#include "model/reskin.h"

/* For each of the layout's cells its cel, or NULL for a glyph that stays. NULL after an error. */
const Cel **cut_for_layout(Run *run, const Reskin *request, const Sheet *sheet,
                           const Layout *layout, bool is_font);

/* "'A'", or "code 130" for one outside ASCII. */
const char *glyph_name(Arena *arena, size_t glyph);

/* A word that a #reskin line takes, or the flag that stands for it on the command line. */
static inline const char *reskin_option(const Reskin *request, const char *word, const char *flag) {
    return request->span.source && request->span.source->text ? word : flag;
}

#endif
