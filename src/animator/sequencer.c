#include "animator/sequencer.h"

static bool rule_holds(const Rule *rule, const Playback *playback) {
    for (size_t i = 0; i < rule->conditions.count; i++) {
        Condition condition = rule->conditions.items[i];
        if (!condition_holds(condition, playback->inputs[condition.input])) {
            return false;
        }
    }
    return true;
}

static const Rule *first_that_holds(const RuleList *rules, BodySet bodies,
                                    const Playback *playback) {
    for (size_t i = 0; i < rules->count; i++) {
        if (rules->items[i].bodies & bodies && rule_holds(&rules->items[i], playback)) {
            return &rules->items[i];
        }
    }
    return NULL;
}

static size_t band_of(int32_t input, int32_t step, size_t band_count) {
    return input < 0 ? 0 : MIN((size_t)(input / step), band_count - 1);
}

static void enter(Playback *playback, size_t state) {
    playback->state = state;
    playback->shown = NULL;
}

Playback playback_start(const Animator *animator) {
    return (Playback){.action = NO_INDEX,
                      .state = animator->bodies.items[0].states.items[0].name_index};
}

Playback playback_apply(const Animator *animator, Playback playback, Event event) {
    if (event.kind == EVENT_INPUT) {
        playback.inputs[event.target] = event.value;
    } else if (event.kind == EVENT_START || event.target != playback.action) {
        const Action *action = &animator->actions.items[event.target];
        int32_t input = action->input == NO_INDEX ? 0 : playback.inputs[action->input];
        playback.action = event.target;
        if (action->states.count) {
            enter(&playback,
                  action->states.items[band_of(input, action->step, action->states.count)]);
        }
    }
    return playback;
}

static bool spares(const Rule *rule, size_t state) {
    size_t low = 0;
    size_t high = rule->spared.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (rule->spared.items[middle] < state) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < rule->spared.count && rule->spared.items[low] == state;
}

static void clear_inputs(const Animator *animator, Playback *playback) {
    for (size_t i = 0; i < animator->clears.count; i++) {
        const Rule *rule = &animator->clears.items[i];
        if (playback->inputs[rule->target] && !spares(rule, playback->state) &&
            rule_holds(rule, playback)) {
            playback->inputs[rule->target] = 0;
        }
    }
}

static Shown choose(const Animator *animator, const Playback *playback) {
    const Rule *swap = first_that_holds(&animator->swaps, ALL_BODIES, playback);
    size_t body_index = swap ? swap->target : 0;
    const Body *body = &animator->bodies.items[body_index];
    const RuleList *variants = &animator->names.items[playback->state].variants;
    const Rule *variant = first_that_holds(variants, BODY_BIT(body_index), playback);
    const Rule *layer = first_that_holds(&animator->layers, ALL_BODIES, playback);
    return (Shown){.body = body,
                   .state = body_state(body, variant ? variant->target : playback->state),
                   .layer = layer ? layer->layer : 0};
}

static void advance(Playback *playback, const Body *body, unsigned wait) {
    const State *state = playback->shown;
    if (++playback->elapsed < wait) {
        return;
    }
    playback->elapsed = 0;
    if (playback->position + 1 < state_step_count(state)) {
        playback->position++;
    } else if (state->ending == END_LOOP) {
        playback->position = 0;
    } else if (state->ending == END_ONCE) {
        enter(playback, state_successor(body, state));
    }
}

Playback playback_step(const Animator *animator, Playback playback, Shown *shown) {
    clear_inputs(animator, &playback);
    *shown = choose(animator, &playback);
    const State *state = shown->state;
    if (state != playback.shown) {
        playback.shown = state;
        playback.position = 0;
        playback.elapsed = 0;
    }
    if (state->input != NO_INDEX) {
        size_t band = band_of(playback.inputs[state->input], state->step, state_step_count(state));
        shown->frame = state_step(state, band).frame;
    } else {
        Step step = state_step(state, playback.position);
        shown->frame = step.frame;
        advance(&playback, shown->body, step.wait);
    }
    return playback;
}
