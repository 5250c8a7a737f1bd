/* Where a build's changed levels go: files in a folder, a copy of the disc, both or neither. */
#ifndef CRASHSPR_RECIPE_DESTINATION_H
#define CRASHSPR_RECIPE_DESTINATION_H

#include "archive/level_set.h"
#include "io/disc_copy.h"
#include "level/edit.h"

typedef struct {
    const LevelSet *source;
    /* Each may be NULL. A disc always has a copy, so that a dry run meets its limits too. */
    const char *folder;
    DiscCopy *copy;
} Destination;

/* Returns false after an error. */
bool destination_open(Run *run, const LevelSet *source, const char *folder, DiscTargets targets,
                      Destination *destination);

/* Stages a finished edit's files, and gives what disc_copy_add() takes if there is a copy. Threads
 * may call it side by side, each with the edit's own run. */
ChangedPair destination_put(Run *run, const Destination *destination, const SetLevel *member,
                            const Level *level, const LevelEdit *edit);

#endif
