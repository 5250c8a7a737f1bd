/* Which parts of a recipe have had an effect on some level. Start with `known.arena` set. */
#ifndef CRASHSPR_RECIPE_LEDGER_H
#define CRASHSPR_RECIPE_LEDGER_H

#include "base/map.h"
#include "diag/diag.h"

typedef struct {
    Map known;
    ARRAY_OF(struct LedgerLine) lines;
} Ledger;

/* The span's source must last as long as the ledger. */
void ledger_applied(Ledger *ledger, Span span);
/* `lacking` names what the level did not have; NULL if #iflev kept the line from it. */
void ledger_passed_over(Ledger *ledger, Span span, const char *lacking);

/* Reports each part that was only ever passed over. */
void ledger_report(const Ledger *ledger, Diag *diag);

#endif
