/* From a tree to the model: names are looked up, and numbers checked against their fields. */
#ifndef CRASHSPR_LOWER_LOWER_H
#define CRASHSPR_LOWER_LOWER_H

#include "io/run.h"
#include "parser/tree.h"

/* Fills `script`, whose game is set. Faulty parts are reported and, where they can be, kept. */
void lower_script(Run *run, const Tree *tree, Script *script);
/* Follows once art has given the animations their frames and tags. Faulty animators are kept and
 * marked. Gives NULL if the script has no line of one. */
const AnimatorList *lower_animators(Diag *diag, const Tree *tree, const Script *script);
/* Faulty lines are reported and left out. */
EventList lower_events(Diag *diag, const Tree *tree, const Animator *animator);

#endif
