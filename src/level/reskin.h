/* Repaints an animation of a level. */
#ifndef CRASHSPR_LEVEL_RESKIN_H
#define CRASHSPR_LEVEL_RESKIN_H

#include "art/patch.h"
#include "base/map.h"
#include "level/edit.h"
#include "model/reskin.h"

/* Patches already made, since most levels hold the same records. Start with `known.arena` set. */
typedef struct {
    Map known;
    ARRAY_OF(const Patch *) patches;
} ReskinCache;

/* Returns false after an error. */
bool level_reskin(Run *run, LevelEdit *edit, const Level *level, const Reskin *request,
                  ReskinCache *cache);

#endif
