/* The checks that need a whole animator. */
#ifndef CRASHSPR_ANIMATOR_CHECK_H
#define CRASHSPR_ANIMATOR_CHECK_H

#include "animator/animator.h"

/* Returns those that are safe to run, or NULL if there were no animator lines. */
const AnimatorList *check_animators(Diag *diag, const AnimatorList *animators);

#endif
