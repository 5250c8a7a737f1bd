/* Which of an animator's states can be shown. */
#ifndef CRASHSPR_ANIMATOR_CHECK_REACH_H
#define CRASHSPR_ANIMATOR_CHECK_REACH_H

#include "animator/animator.h"

/* Reports each state that a body may be asked for and lacks; the sequencer relies on there being
 * none. Warns of what is never shown only if `is_whole`, which says that no line was refused.
 * Every body must have a state. */
void check_reach(Diag *diag, const Animator *animator, bool is_whole);

#endif
