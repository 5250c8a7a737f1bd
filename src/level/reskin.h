/* Repaints animations of a level. */
#ifndef CRASHSPR_LEVEL_RESKIN_H
#define CRASHSPR_LEVEL_RESKIN_H

#include "level/repainter.h"
#include "model/reskin.h"

/* The words that earlier requests came to, since most levels hold the same records and texels.
 * Start with `known.arena` set. */
typedef struct {
    Map known;
    ARRAY_OF(Bytes) results;
    size_t size;
} ReskinCache;

/* Returns false after an error. */
bool level_reskin(Repainter *repainter, const Reskin *request, ReskinCache *cache);

#endif
