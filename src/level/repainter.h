/* The pages of a level while pictures in them are repainted, and who uses them. No entry may be put
 * or removed from the first call until repainter_finish(). */
#ifndef CRASHSPR_LEVEL_REPAINTER_H
#define CRASHSPR_LEVEL_REPAINTER_H

#include "level/edit.h"
#include "tpage/usage.h"

typedef struct {
    Eid eid;
    uint8_t *bytes;
    /* The first request that concerned it. */
    Span span;
} WorkingPage;

/* Start with the first three set. */
typedef struct {
    Run *run;
    LevelEdit *edit;
    const Level *level;

    UsageMap usage;
    ARRAY_OF(WorkingPage) pages;
    ARRAY_OF(const Script *) programs;
    Map page_numbers, program_numbers;
} Repainter;

/* The animations of a GOOL entry, read once. */
const Script *repainter_program(Repainter *repainter, const Entry *entry);
UseList repainter_uses(Repainter *repainter, Eid page);

/* The bytes to paint on, of a page that the level has. The first call for a page reports entries
 * whose use of it is unknown: damaged geometry as an error, unless `force` is set. */
uint8_t *repainter_page(Repainter *repainter, Eid page, Span span, bool force);

/* Hands the pages to the edit. */
void repainter_finish(Repainter *repainter);

#endif
