/* The checks that need a whole animator. */
#ifndef CRASHSPR_ANIMATOR_CHECK_H
#define CRASHSPR_ANIMATOR_CHECK_H

#include "animator/animator.h"

/* Warns of rules that can never hold, and of those that an earlier rule hides. */
void check_rule_order(Diag *diag, const Animator *animator);

/* Reports each state that a body may be asked for and lacks; the sequencer relies on there being
 * none. Warns of what is never shown only if `is_whole`, which says that no line was refused.
 * Every body must have a state. */
void check_reach(Diag *diag, const Animator *animator, bool is_whole);

#endif
