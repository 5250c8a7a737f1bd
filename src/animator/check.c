#include "animator/check.h"

#include "animator/check_order.h"
#include "animator/check_reach.h"

const AnimatorList *check_animators(Diag *diag, const AnimatorList *animators) {
    AnimatorList *sound = animators ? ARENA_NEW(diag->arena, AnimatorList, 1) : NULL;
    for (size_t i = 0; animators && i < animators->count; i++) {
        const Animator *animator = &animators->items[i];
        size_t errors = diag->error_count;
        check_rule_order(diag, animator);
        if (animator->has_states) {
            check_reach(diag, animator, !animator->has_error);
        }
        if (animator->has_states && !animator->has_error && diag->error_count == errors) {
            *ARRAY_PUSH(diag->arena, sound) = *animator;
        }
    }
    return sound;
}
