/* Gives every #image line of a run its place in a page, and its frames. */
#ifndef CRASHSPR_ART_IMPORT_H
#define CRASHSPR_ART_IMPORT_H

#include "art/placement.h"

/* Crash 1 keeps a page by name from level to level, so a build gathers the art and the uses of all
 * its levels first, and lays each page out once. Start with `sites.arena` and `run` set. */
typedef struct CommonLayouts {
    SiteList sites;
    /* While this is set, import_art() only enters requests, and makes no frames. What converting
     * the art has to say, which is said only once, goes to `run`. */
    bool is_gathering;
    Run *run;
    /* In step with the sites, and made when a level first needs one. */
    ARRAY_OF(const Placement *) placements;
} CommonLayouts;

typedef struct {
    /* May be NULL. */
    const PageList *existing_pages;
    /* Of the level that has those pages; NULL if they come without one, and anything may use them.
     */
    const UsageMap *usage;
    bool for_gooc;
    ArtCache *cache;
    /* May be NULL. */
    CommonLayouts *layouts;
} ImportOptions;

/* The scripts' hand-written frames are read already. Pages that are new or changed are added to
 * `made`. The order of the scripts makes no difference. */
void import_art(Run *run, const ImportOptions *options, Script *scripts, size_t script_count,
                PageList *made);

/* The entries that these scripts take the place of. */
WordList replaced_entries(Arena *arena, const Script *scripts, size_t script_count);

#endif
