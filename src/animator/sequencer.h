/* Runs an animator. These functions are pure: each gives a new Playback and changes nothing. */
#ifndef CRASHSPR_ANIMATOR_SEQUENCER_H
#define CRASHSPR_ANIMATOR_SEQUENCER_H

#include "animator/animator.h"

typedef struct {
    int32_t inputs[LIMIT_INPUTS];
    /* The current action or NO_INDEX, and the current state's name. */
    size_t action;
    size_t state;
    /* What the last tick showed. NULL once a state is entered, so that it starts afresh. */
    const State *shown;
    /* The step of `shown` that is due, and the ticks that it has had. */
    size_t position;
    unsigned elapsed;
} Playback;

/* What one tick shows. */
typedef struct {
    const Body *body;
    const State *state;
    unsigned frame;
    /* 0 when no #layer holds. */
    int32_t layer;
} Shown;

Playback playback_start(const Animator *animator);
/* The event's tick is not looked at. */
Playback playback_apply(const Animator *animator, Playback playback, Event event);
/* One tick, after its events: clears inputs, chooses what to show, and advances. */
Playback playback_step(const Animator *animator, Playback playback, Shown *shown);

#endif
