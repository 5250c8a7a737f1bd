/* Explains why art has no room in a page. */
#ifndef CRASHSPR_ART_PAGE_FULL_H
#define CRASHSPR_ART_PAGE_FULL_H

#include "art/placement.h"

/* `usage` may be NULL. */
void report_no_room(Diag *diag, Span span, const Site *site, const Placement *placement,
                    const UsageMap *usage, const WordList *replaced);

#endif
