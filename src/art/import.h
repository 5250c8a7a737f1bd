/* Gives every #image line of a run its place in a page, and its frames. */
#ifndef CRASHSPR_ART_IMPORT_H
#define CRASHSPR_ART_IMPORT_H

#include "art/convert.h"
#include "tpage/page.h"

typedef struct {
    /* May be NULL. */
    const PageList *existing_pages;
    bool for_gooc;
    ArtCache *cache;
} ImportOptions;

/* The scripts' hand-written frames are read already. Pages that are new or changed are added to
 * `made`. */
void import_art(Run *run, const ImportOptions *options, Script *scripts, size_t script_count,
                PageList *made);

#endif
