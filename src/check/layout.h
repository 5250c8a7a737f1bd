/* Whether new animations can stand in for old ones under unchanged code. */
#ifndef CRASHSPR_CHECK_LAYOUT_H
#define CRASHSPR_CHECK_LAYOUT_H

#include "model/script.h"

/* Reports the first record of `old` that `new_records` moves, retypes, shortens or drops. Both
 * lists are decoded from their items; `script` is where the new item came from. */
void check_layout(Diag *diag, const Script *old, const AnimationList *new_records,
                  const Script *script);

#endif
