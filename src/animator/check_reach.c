/* Follows every way to a state, to find those that a body lacks and those that are never shown. */
#include "animator/check_reach.h"

typedef struct {
    /* It can be the current state. */
    bool is_current;
    /* The bodies that can show it, and those whose lack of it has been reported. */
    BodySet shown_by, lacked_by;
} Reach;

typedef struct {
    Diag *diag;
    const Animator *animator;
    /* The first body, and those that a #swap names. */
    BodySet used_bodies;
    /* For each state name. */
    Reach *reach;
    /* The names that can be current, in the order found. */
    IndexList queue;
    bool has_gap;
} Walk;

/* Returns whether it has just reported that the body lacks the state. */
static bool report_lack(Walk *walk, size_t body_index, size_t name, Span span) {
    const Body *body = &walk->animator->bodies.items[body_index];
    if (walk->reach[name].lacked_by & BODY_BIT(body_index) || body_state(body, name)) {
        return false;
    }
    walk->reach[name].lacked_by |= BODY_BIT(body_index);
    walk->has_gap = true;
    diag_report(walk->diag, CHECK_MISSING_STATE, span, "body '%s' has no state '%s'", body->name,
                walk->animator->names.items[name].name);
    return true;
}

static void require(Walk *walk, BodySet bodies, size_t name, Span span, const char *advice) {
    const Animator *animator = walk->animator;
    for (size_t i = 0; i < animator->bodies.count; i++) {
        if (bodies & BODY_BIT(i) && report_lack(walk, i, name, span)) {
            diag_cure(walk->diag, "add #state %s below #body %s%s",
                      animator->names.items[name].name, animator->bodies.items[i].name, advice);
        }
    }
}

static void require_named_states(Walk *walk) {
    const Animator *animator = walk->animator;
    for (size_t i = 0; i < animator->actions.count; i++) {
        const Action *action = &animator->actions.items[i];
        for (size_t j = 0; j < action->states.count; j++) {
            require(walk, ALL_BODIES, action->states.items[j], action->state_spans[j],
                    "; an action holds for every body");
        }
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        const Body *body = &animator->bodies.items[i];
        for (size_t j = 0; j < body->states.count; j++) {
            const State *state = &body->states.items[j];
            if (state->next != NO_INDEX) {
                require(walk, BODY_BIT(i), state->next, state->next_span, "");
            }
        }
    }
    for (size_t i = 0; i < animator->names.count; i++) {
        const RuleList *variants = &animator->names.items[i].variants;
        for (size_t j = 0; j < variants->count; j++) {
            const Rule *rule = &variants->items[j];
            require(walk, rule->bodies, rule->target, rule->target_span,
                    ", or limit the variant to other bodies with 'in'");
        }
    }
}

static void make_current(Walk *walk, size_t name, Span reason) {
    if (!walk->reach[name].is_current) {
        walk->reach[name].is_current = true;
        *ARRAY_PUSH(walk->diag->arena, &walk->queue) = name;
        require(walk, walk->used_bodies, name, reason, "; a #swap can come while that state plays");
    }
}

static void show(Walk *walk, size_t body_index, size_t name) {
    const Body *body = &walk->animator->bodies.items[body_index];
    const State *state = body_state(body, name);
    walk->reach[name].shown_by |= BODY_BIT(body_index);
    if (state && state->next != NO_INDEX) {
        make_current(walk, state->next, state->next_span);
    } else if (state && state->ending == END_ONCE) {
        make_current(walk, body->states.items[0].name_index, body->states.items[0].span);
    }
}

static void show_with_variants(Walk *walk, size_t body_index, size_t name) {
    const RuleList *variants = &walk->animator->names.items[name].variants;
    show(walk, body_index, name);
    for (size_t i = 0; i < variants->count; i++) {
        if (variants->items[i].bodies & BODY_BIT(body_index)) {
            show(walk, body_index, variants->items[i].target);
        }
    }
}

static void follow_every_way(Walk *walk) {
    const Animator *animator = walk->animator;
    const State *start = &animator->bodies.items[0].states.items[0];
    make_current(walk, start->name_index, start->span);
    for (size_t i = 0; i < animator->actions.count; i++) {
        const Action *action = &animator->actions.items[i];
        for (size_t j = 0; j < action->states.count; j++) {
            make_current(walk, action->states.items[j], action->state_spans[j]);
        }
    }
    for (size_t i = 0; i < walk->queue.count; i++) {
        for (size_t body = 0; body < animator->bodies.count; body++) {
            if (walk->used_bodies & BODY_BIT(body)) {
                show_with_variants(walk, body, walk->queue.items[i]);
            }
        }
    }
}

/* An export's spare tags draw no warning, since no line of the script asks for them. */
static void warn_of_unshown_states(const Walk *walk, size_t body_index) {
    const Body *body = &walk->animator->bodies.items[body_index];
    if (!(walk->used_bodies & BODY_BIT(body_index))) {
        diag_report(walk->diag, CHECK_UNREACHABLE, body->span, "body '%s' is never shown",
                    body->name);
        diag_cure(walk->diag, "add #swap %s when CONDITION, or remove the body", body->name);
        return;
    }
    for (size_t i = 0; i < body->states.count; i++) {
        const State *state = &body->states.items[i];
        if (!state->is_from_tags &&
            !(walk->reach[state->name_index].shown_by & BODY_BIT(body_index))) {
            diag_report(walk->diag, CHECK_UNREACHABLE, state->span,
                        "state '%s' of body '%s' is never shown", state->name, body->name);
            diag_cure(walk->diag, "lead to it with an #action, a #variant or 'once', or remove it");
        }
    }
}

static void warn_of_chained_variants(const Walk *walk, size_t name_index) {
    const StateName *name = &walk->animator->names.items[name_index];
    const Reach *reach = &walk->reach[name_index];
    if (name->variants.count && reach->shown_by && !reach->is_current) {
        diag_report(walk->diag, CHECK_UNREACHABLE, name->variants.items[0].span,
                    "this rule is never used: '%s' is only ever shown as a variant", name->name);
        diag_cure(walk->diag,
                  "variants do not chain: make this a variant of the state that '%s' stands in for",
                  name->name);
    }
}

void check_reach(Diag *diag, const Animator *animator, bool is_whole) {
    Walk walk = {.diag = diag,
                 .animator = animator,
                 .used_bodies = BODY_BIT(0),
                 .reach = ARENA_NEW(diag->arena, Reach, animator->names.count)};
    for (size_t i = 0; i < animator->swaps.count; i++) {
        walk.used_bodies |= BODY_BIT(animator->swaps.items[i].target);
    }
    require_named_states(&walk);
    if (is_whole) {
        follow_every_way(&walk);
    }
    if (!is_whole || walk.has_gap) {
        return;
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        warn_of_unshown_states(&walk, i);
    }
    for (size_t i = 0; i < animator->names.count; i++) {
        warn_of_chained_variants(&walk, i);
    }
}
