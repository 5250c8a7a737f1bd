#include "animator/print.h"

#include "animator/behaviour.h"
#include "animator/code.h"

static void print_manner(Buffer *out, const Animator *animator, const State *state) {
    if (state->waits) {
        buffer_puts(out, " wait");
        for (unsigned i = 0; i <= state->last - state->first; i++) {
            buffer_printf(out, " %u", state->waits[i]);
        }
    } else if (state->wait > 1) {
        buffer_printf(out, " wait %u", state->wait);
    }
    bool is_counted_pingpong = state->is_pingpong && state->ending != END_LOOP;
    buffer_puts(out, state->is_reversed ? " reverse" : "");
    buffer_puts(out, is_counted_pingpong ? " pingpong" : "");
    if (is_counted_pingpong || state->passes > 1) {
        buffer_printf(out, " times %u", state->passes);
    }
    buffer_printf(out, " %s", state_manner(state));
    if (state->next != NO_INDEX) {
        buffer_printf(out, " %s", animator->names.items[state->next].name);
    }
}

static void print_state(Buffer *out, const Script *script, const Animator *animator,
                        const State *state) {
    buffer_printf(out, "#state %s ", state->name);
    if (state->animation == NO_ANIMATION) {
        buffer_puts(out, "hidden");
    } else {
        buffer_printf(out, "%s %u %u", script->animations.items[state->animation].name,
                      state->first, state->last);
    }
    if (state->input == NO_INDEX) {
        print_manner(out, animator, state);
    } else {
        buffer_printf(out, " by %s step %ld", animator->inputs.items[state->input],
                      (long)state->step);
    }
    buffer_u8(out, '\n');
}

static void print_state_names(Buffer *out, const Animator *animator, const IndexList *names) {
    for (size_t i = 0; i < names->count; i++) {
        buffer_printf(out, " %s", animator->names.items[names->items[i]].name);
    }
}

static void print_action(Buffer *out, const Animator *animator, const Action *action) {
    buffer_printf(out, "#action %ld %s%s", (long)action->number, action->name,
                  action->states.count ? "" : " keep");
    if (action->input != NO_INDEX) {
        buffer_printf(out, " by %s step %ld", animator->inputs.items[action->input],
                      (long)action->step);
    }
    print_state_names(out, animator, &action->states);
    buffer_u8(out, '\n');
}

static void finish_rule(Buffer *out, const Animator *animator, const Rule *rule) {
    buffer_puts(out, rule->conditions.count ? " when" : "");
    for (size_t i = 0; i < rule->conditions.count; i++) {
        Condition condition = rule->conditions.items[i];
        buffer_u8(out, ' ');
        condition_print(out, condition, animator->inputs.items[condition.input]);
    }
    buffer_u8(out, '\n');
}

static void print_variants(Buffer *out, const Animator *animator, const StateName *name) {
    for (size_t i = 0; i < name->variants.count; i++) {
        const Rule *rule = &name->variants.items[i];
        bool is_limited = rule->bodies != ALL_BODIES || !rule->conditions.count;
        buffer_printf(out, "#variant %s %s%s", name->name, animator->names.items[rule->target].name,
                      is_limited ? " in" : "");
        for (size_t body = 0; is_limited && body < animator->bodies.count; body++) {
            if (rule->bodies & BODY_BIT(body)) {
                buffer_printf(out, " %s", animator->bodies.items[body].name);
            }
        }
        finish_rule(out, animator, rule);
    }
}

static void print_rules(Buffer *out, const Animator *animator) {
    for (size_t i = 0; i < animator->clears.count; i++) {
        const Rule *rule = &animator->clears.items[i];
        buffer_printf(out, "#clear %s%s", animator->inputs.items[rule->target],
                      rule->spared.count ? " outside" : "");
        print_state_names(out, animator, &rule->spared);
        finish_rule(out, animator, rule);
    }
    for (size_t i = 0; i < animator->swaps.count; i++) {
        const Rule *rule = &animator->swaps.items[i];
        buffer_printf(out, "#swap %s", animator->bodies.items[rule->target].name);
        finish_rule(out, animator, rule);
    }
    for (size_t i = 0; i < animator->names.count; i++) {
        print_variants(out, animator, &animator->names.items[i]);
    }
    for (size_t i = 0; i < animator->layers.count; i++) {
        buffer_printf(out, "#layer %ld", (long)animator->layers.items[i].layer);
        finish_rule(out, animator, &animator->layers.items[i]);
    }
}

static void print_animator(Buffer *out, const Script *script, const Animator *animator) {
    buffer_printf(out, "\n#animator %s\n", animator->name);
    for (size_t i = 0; i < animator->inputs.count; i++) {
        buffer_printf(out, "%s %s%s", i ? "" : "#input", animator->inputs.items[i],
                      i + 1 < animator->inputs.count ? "" : "\n");
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        const Body *body = &animator->bodies.items[i];
        buffer_printf(out, "#body %s\n", body->name);
        for (size_t j = 0; j < body->states.count; j++) {
            print_state(out, script, animator, &body->states.items[j]);
        }
    }
    for (size_t i = 0; i < animator->actions.count; i++) {
        print_action(out, animator, &animator->actions.items[i]);
    }
    print_rules(out, animator);
}

static void print_option(Buffer *out, const char *word, BehaviourOption option) {
    if (option.is_given) {
        buffer_printf(out, " %s %lld", word, (long long)option.value);
    }
}

/* The art becomes #tex lines, which have no durations, so those must become a `wait`. */
static BehaviourOption wait_of(Diag *diag, const Script *script, const Behaviour *behaviour) {
    ShownAnimations shown = behaviour_animations(diag->arena, script, behaviour);
    if (behaviour_animator(script, behaviour) || !shown.items[0]->durations.count) {
        return behaviour->wait;
    }
    unsigned ticks = behaviour_ticks(behaviour, shown.items[0], 0);
    bool fits = ticks <= LONGEST_WAIT;
    for (size_t i = 1; i < animation_frame_count(shown.items[0]); i++) {
        fits &= behaviour_ticks(behaviour, shown.items[0], i) == ticks;
    }
    if (!fits) {
        diag_report(diag, CHECK_DIALECT, behaviour->span,
                    "#tex lines cannot keep the durations that the art gives '%s'",
                    behaviour->name);
        diag_cure(diag, "give the behaviour a 'wait', or convert to .gooc, which keeps them");
    }
    return (BehaviourOption){true, ticks, behaviour->span};
}

static void print_behaviour(Diag *diag, Buffer *out, const Script *script,
                            const Behaviour *behaviour) {
    buffer_printf(out, "#behavior %s %s",
                  behaviour->kind == BEHAVIOUR_PICKUP ? "pickup" : "decoration", behaviour->name);
    print_option(out, "scale", behaviour->scale);
    print_option(out, "wait", wait_of(diag, script, behaviour));
    print_option(out, "gives", behaviour->gives);
    buffer_u8(out, '\n');
}

void animators_print(Diag *diag, const Script *script, Dialect dialect, Buffer *out) {
    if (dialect == DIALECT_GOOC) {
        if (script_makes_code(script)) {
            print_made_code(diag, script, out);
        }
        return;
    }
    buffer_puts(out, script->behaviours.count ? "\n" : "");
    for (size_t i = 0; i < script->behaviours.count; i++) {
        print_behaviour(diag, out, script, &script->behaviours.items[i]);
    }
    for (size_t i = 0; script->animators && i < script->animators->count; i++) {
        print_animator(out, script, &script->animators->items[i]);
    }
}
