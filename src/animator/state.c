#include "animator/animator.h"

const State *body_state(const Body *body, size_t name_index) {
    size_t index;
    return map_find(&body->by_name_index, &name_index, sizeof name_index, &index)
               ? &body->states.items[index]
               : NULL;
}

size_t state_successor(const Body *body, const State *state) {
    return state->next != NO_INDEX ? state->next : body->states.items[0].name_index;
}

size_t state_step_count(const State *state) {
    size_t reach = state->last - state->first;
    if (!state->is_pingpong) {
        return (reach + 1) * state->passes;
    }
    return state->ending == END_LOOP ? MAX(2 * reach, 1) : reach * state->passes + 1;
}

Step state_step(const State *state, size_t position) {
    size_t reach = state->last - state->first;
    size_t offset = position % (state->is_pingpong && reach ? 2 * reach : reach + 1);
    if (offset > reach) {
        offset = 2 * reach - offset;
    }
    if (state->is_reversed) {
        offset = reach - offset;
    }
    return (Step){state->first + (unsigned)offset,
                  state->waits ? state->waits[offset] : state->wait};
}

const char *state_manner(const State *state) {
    if (state->input != NO_INDEX) {
        return "by";
    }
    if (state->ending == END_LOOP) {
        return state->is_pingpong ? "pingpong" : "loop";
    }
    return state->ending == END_HOLD ? "hold" : "once";
}
