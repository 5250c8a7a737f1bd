/* Which parts of a recipe have had an effect on some level. Start with `known.arena` set. */
#ifndef CRASHSPR_RECIPE_COVERAGE_H
#define CRASHSPR_RECIPE_COVERAGE_H

#include "base/map.h"
#include "diag/diag.h"

typedef struct {
    Map known;
    ARRAY_OF(struct CoveredLine) lines;
} LineCoverage;

/* The span's source must last as long as the coverage. */
void coverage_applied(LineCoverage *coverage, Span span);
/* `lacking` names what the level did not have; NULL if #iflev kept the line from it. */
void coverage_passed_over(LineCoverage *coverage, Span span, const char *lacking);

/* Reports each part that was only ever passed over. */
void coverage_report(const LineCoverage *coverage, Diag *diag);

#endif
