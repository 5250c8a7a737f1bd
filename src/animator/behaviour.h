/* What a #behavior line shows, how large and for how long. */
#ifndef CRASHSPR_ANIMATOR_BEHAVIOUR_H
#define CRASHSPR_ANIMATOR_BEHAVIOUR_H

#include "animator/animator.h"

enum {
    /* A pickup has two states, and state 255 means none. */
    LIMIT_BEHAVIOURS = 127,
    LIMIT_SCALE_PERCENT = 10000,
    /* The player turns only one hundred into a life at a time. */
    LIMIT_FRUIT = 100,
};

/* Call it once the art is in and the animators are resolved. It also notes art that the game will
 * stretch for want of a behaviour. */
void behaviours_check(Diag *diag, const Script *script);

/* The animator that the line names, or NULL. It goes before an animation of that name. */
const Animator *behaviour_animator(const Script *script, const Behaviour *behaviour);

typedef ARRAY_OF(const Animation *) ShownAnimations;

/* The animation that the line names, or each one that its animator plays. */
ShownAnimations behaviour_animations(Arena *arena, const Script *script,
                                     const Behaviour *behaviour);

/* As the engine holds them: 4096 is 1. */
typedef struct {
    int32_t x, y;
} Scales;

/* The scales that give a frame its proportions and size. */
Scales behaviour_scales(const Behaviour *behaviour, const Animation *animation, size_t frame);
/* At least 1, and maybe more than LONGEST_WAIT. */
unsigned behaviour_ticks(const Behaviour *behaviour, const Animation *animation, size_t frame);

#endif
