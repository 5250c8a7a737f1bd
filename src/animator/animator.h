/* Animators: which frames play, and what follows.
 *
 * To show every state at its real speed, go through script->animators (it may be NULL), each
 * animator's bodies and each body's states. Unless a state's `animation` is NO_ANIMATION, it shows
 * state_step(state, i) for each i below state_step_count(state). */
#ifndef CRASHSPR_ANIMATOR_ANIMATOR_H
#define CRASHSPR_ANIMATOR_ANIMATOR_H

#include "base/buffer.h"
#include "io/run.h"
#include "model/animator.h"

bool condition_holds(Condition condition, int32_t input);
/* Appends INPUT, !INPUT or INPUT < N, which .spr and gooc spell alike. */
void condition_print(Buffer *out, Condition condition, const char *input);

/* The body's state of that name, or NULL. */
const State *body_state(const Body *body, size_t name_index);
/* The name that a `once` state of this body enters when it is done. */
size_t state_successor(const Body *body, const State *state);

typedef struct {
    /* In the state's animation. */
    unsigned frame;
    /* In ticks, from 1 to LONGEST_WAIT. */
    unsigned wait;
} Step;

/* The steps up to the state's ending; for a loop, one cycle. There is at least one. A state whose
 * frame an input picks lists each of its frames once. */
size_t state_step_count(const State *state);
Step state_step(const State *state, size_t position);
/* "loop", "pingpong", "hold", "once" or "by". */
const char *state_manner(const State *state);

#endif
