/* Looks through the Crash 1 levels of a build before any is changed, so that a page name gets one
 * layout in all of them. */
#ifndef CRASHSPR_RECIPE_COMMON_PAGES_H
#define CRASHSPR_RECIPE_COMMON_PAGES_H

#include "archive/level_set.h"
#include "art/import.h"
#include "lexer/settings.h"

/* Faults are left for each level's own turn to report. */
CommonLayouts gather_common_pages(Run *run, const LevelSet *set, const char *recipe_path,
                                  const ScriptSettings *settings, ArtCache *cache);

#endif
