/* A request to repaint an animation: a #reskin line, or the reskin command. */
#ifndef CRASHSPR_MODEL_RESKIN_H
#define CRASHSPR_MODEL_RESKIN_H

#include "diag/source.h"
#include "model/art_options.h"
#include "model/eid.h"

typedef struct {
    Eid entry;
    size_t number;
    const char *art;
    ArtOptions options;
    bool dither;
    bool keep_palette;
    /* Go on though other pictures change too. */
    bool force;
    /* A recipe's line, or the art's file. */
    Span span;
} Reskin;

#endif
