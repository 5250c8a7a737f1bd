/* The order of an animator's rules. */
#ifndef CRASHSPR_ANIMATOR_CHECK_ORDER_H
#define CRASHSPR_ANIMATOR_CHECK_ORDER_H

#include "animator/animator.h"

/* Warns of rules that can never hold, and of those that an earlier rule hides. */
void check_rule_order(Diag *diag, const Animator *animator);

#endif
