/* Runs the code trees of animators and behaviours, as the engine would run their bytecode. */
#ifndef CRASHSPR_TESTS_TREE_RUNNER_H
#define CRASHSPR_TESTS_TREE_RUNNER_H

#include "base/buffer.h"
#include "base/map.h"
#include "parser/code_tree.h"

typedef struct {
    const CodeTree *tree;
    /* Fields, variables, constants and parameters alike. */
    Map places;
    ARRAY_OF(int32_t) values;
    /* A word for each playframe: "frame*ticks", after "scalex:scaley " if those have changed, and
     * with "!" if the object is touchable. Other built-in statements show their arguments. */
    Buffer log;
    int32_t logged_scales[2];
    size_t frames_left;
} TreeRunner;

/* What getanim() gives for the animation at this byte of the item. */
static inline int32_t runner_animation(size_t offset) {
    return (int32_t)(offset / 4 * 256) + 1;
}

TreeRunner runner_new(const CodeTree *tree);
/* Holds until the next call. Like the engine's variables, a new one is not cleared. */
int32_t *runner_place(TreeRunner *runner, const char *name);
void runner_call(TreeRunner *runner, const char *sub, int32_t argument);
/* Runs a block of a state until it ends or has played that many frames, and gives the log. */
const char *runner_play(TreeRunner *runner, const char *state, CodePartKind part, size_t frames);

#endif
