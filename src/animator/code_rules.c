/* Code that does what sequencer.c does. A branch of the engine reaches only 511 instructions, so
 * every choice is a flat list of short `if ... return` lines and never one long if-else chain. */
#include "animator/code_maker.h"

/* No parameter has five letters, so that the name after #gool, a macro, cannot hide one. */
#define PARAMETERS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What a modder's code uses is named first, so that it is the last to need a number. */
static AnimatorNames choose_names(const Maker *maker, const Animator *animator) {
    Arena *arena = maker->at.arena;
    AnimatorNames names = {.inputs = ARENA_NEW(arena, const char *, animator->inputs.count),
                           .actions = ARENA_NEW(arena, const char *, animator->actions.count),
                           .bodies = ARENA_NEW(arena, const char *, animator->bodies.count),
                           .states = ARENA_NEW(arena, const char *, animator->names.count)};
    names.init = new_name(maker, "", "Init");
    names.start = new_name(maker, "", "Start");
    names.set = new_name(maker, "", "Set");
    names.tick = new_name(maker, "", "Tick");
    for (size_t i = 0; i < animator->inputs.count; i++) {
        names.inputs[i] = new_name(maker, "", animator->inputs.items[i]);
    }
    for (size_t i = 0; i < animator->actions.count; i++) {
        names.actions[i] = new_name(maker, "ACTION_", animator->actions.items[i].name);
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        names.bodies[i] = new_name(maker, "BODY_", animator->bodies.items[i].name);
    }
    for (size_t i = 0; i < animator->names.count; i++) {
        names.states[i] = new_name(maker, "STATE_", animator->names.items[i].name);
    }
    names.action = new_name(maker, "", "Action");
    names.state = new_name(maker, "", "State");
    names.body = new_name(maker, "", "Body");
    names.shown = new_name(maker, "", "Shown");
    names.step = new_name(maker, "", "Step");
    names.elapsed = new_name(maker, "", "Elapsed");
    names.layer = new_name(maker, "", "Layer");
    names.none = new_name(maker, "", "NONE");
    names.loop = new_name(maker, "", "LOOP");
    names.hold = new_name(maker, "", "HOLD");
    names.enter = new_name(maker, "", "Enter");
    names.show = new_name(maker, "", "Show");
    names.advance = new_name(maker, "", "Advance");
    names.choose_body = new_name(maker, "", "ChooseBody");
    names.choose_state = new_name(maker, "", "ChooseState");
    names.choose_layer = new_name(maker, "", "ChooseLayer");
    return names;
}

static void declare_names(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const Animator *animator = owner->animator;
    const AnimatorNames *names = &owner->names;
    const char *own[] = {names->action, names->state,   names->body, names->shown,
                         names->step,   names->elapsed, names->layer};
    for (size_t i = 0; i < animator->inputs.count; i++) {
        code_declare(maker->at, maker->tree, DECL_VAR, names->inputs[i]);
    }
    for (size_t i = 0; i < COUNT_OF(own) - !animator->layers.count; i++) {
        code_declare(maker->at, maker->tree, DECL_VAR, own[i]);
    }
    for (size_t i = 0; i < animator->actions.count; i++) {
        add_constant(maker, names->actions[i], animator->actions.items[i].number);
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        add_constant(maker, names->bodies[i], (int32_t)i);
    }
    for (size_t i = 0; i < animator->names.count; i++) {
        add_constant(maker, names->states[i], (int32_t)i);
    }
    add_constant(maker, names->none, -1);
    add_constant(maker, names->loop, -2);
    add_constant(maker, names->hold, -3);
}

/* SUB(first) or SUB(first, second), where the arguments are names. */
static const CodeStmt *call_with(const Maker *maker, const char *sub, const char *first,
                                 const char *second) {
    CodeExprs arguments = CODE_EXPRS(code_name(maker->at, first), code_name(maker->at, second));
    arguments.count -= !second;
    return code_call(maker->at, sub, arguments);
}

static const CodeStmt *copy(const Maker *maker, const char *to, const char *from) {
    return set_to(maker, to, code_name(maker->at, from));
}

static const CodeStmt *clear(const Maker *maker, const char *name) {
    return set_to(maker, name, code_number(maker->at, 0));
}

static void make_init(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    CodeStmts *sub = add_sub(maker, names->enter, PARAMETERS("next"));
    add_statement(maker, sub, copy(maker, names->state, "next"));
    add_statement(maker, sub, copy(maker, names->shown, names->none));

    sub = add_sub(maker, names->init, NULL);
    for (size_t i = 0; i < owner->animator->inputs.count; i++) {
        add_statement(maker, sub, clear(maker, names->inputs[i]));
    }
    size_t first = owner->animator->bodies.items[0].states.items[0].name_index;
    add_statement(maker, sub, copy(maker, names->action, names->none));
    add_statement(maker, sub, call_with(maker, names->enter, names->states[first], NULL));
}

static void add_action(const AnimatorMaker *owner, CodeStmts *sub, size_t index) {
    const Maker *maker = &owner->maker;
    const Action *action = &owner->animator->actions.items[index];
    const AnimatorNames *names = &owner->names;
    bool is_last = false;
    for (size_t band = 0; band < action->states.count && !is_last; band++) {
        int64_t end = (int64_t)(band + 1) * action->step;
        is_last = band + 1 == action->states.count || end > INT32_MAX;
        const CodeExpr *tests[2] = {names_with(maker, "action", CODE_EQUAL, names->actions[index])};
        if (!is_last) {
            tests[1] = name_with(maker, names->inputs[action->input], CODE_LESS,
                                 code_number(maker->at, (int32_t)end));
        }
        const char *state = names->states[action->states.items[band]];
        add_statement(maker, sub,
                      when(maker, (CodeExprs){.items = tests, .count = is_last ? 1 : 2},
                           call_with(maker, names->enter, state, NULL), true));
    }
}

static void make_actions(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    CodeStmts *sub = add_sub(maker, names->start, PARAMETERS("action"));
    add_statement(maker, sub, copy(maker, names->action, "action"));
    for (size_t i = 0; i < owner->animator->actions.count; i++) {
        add_action(owner, sub, i);
    }
    add_statement(maker, add_sub(maker, names->set, PARAMETERS("action")),
                  when(maker, CODE_EXPRS(names_with(maker, "action", CODE_UNEQUAL, names->action)),
                       call_with(maker, names->start, "action", NULL), false));
}

/* Appends the rule's conditions to `tests`. */
static CodeExprs with_conditions(const AnimatorMaker *owner, CodeExprs tests, const Rule *rule) {
    static const CodeOperator operators[] = {
        [IS_EQUAL] = CODE_EQUAL,     [IS_UNEQUAL] = CODE_UNEQUAL, [IS_LESS] = CODE_LESS,
        [IS_AT_MOST] = CODE_AT_MOST, [IS_GREATER] = CODE_GREATER, [IS_AT_LEAST] = CODE_AT_LEAST};
    CodeAt at = owner->maker.at;
    for (size_t i = 0; i < rule->conditions.count; i++) {
        Condition condition = rule->conditions.items[i];
        const CodeExpr *input = code_name(at, owner->names.inputs[condition.input]);
        *ARRAY_PUSH(at.arena, &tests) = condition.comparison == IS_UNEQUAL && !condition.value
                                            ? input
                                            : code_binary(at, operators[condition.comparison],
                                                          input, code_number(at, condition.value));
    }
    return tests;
}

/* Joins at least one term, in pairs and then pairs of pairs: an object's stack is small, and a
 * chain would need a word of it for each term. */
static const CodeExpr *join(CodeAt at, CodeOperator op, CodeExprs terms) {
    for (size_t gap = 1; gap < terms.count; gap *= 2) {
        for (size_t i = 0; i + gap < terms.count; i += 2 * gap) {
            terms.items[i] = code_binary(at, op, terms.items[i], terms.items[i + gap]);
        }
    }
    return terms.items[0];
}

static const CodeStmt *make_variant(const AnimatorMaker *owner, size_t state, const Rule *rule) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    Arena *arena = maker->at.arena;
    CodeExprs tests = {0};
    CodeExprs bodies = {0};
    *ARRAY_PUSH(arena, &tests) = names_with(maker, names->state, CODE_EQUAL, names->states[state]);
    for (size_t i = 0; rule->bodies != ALL_BODIES && i < owner->animator->bodies.count; i++) {
        if (rule->bodies & BODY_BIT(i)) {
            *ARRAY_PUSH(arena, &bodies) = names_with(maker, "body", CODE_EQUAL, names->bodies[i]);
        }
    }
    if (bodies.count) {
        *ARRAY_PUSH(arena, &tests) = join(maker->at, CODE_OR, bodies);
    }
    return when(maker, with_conditions(owner, tests, rule),
                call_with(maker, names->show, "body", names->states[rule->target]), true);
}

/* What is shown restarts only when it changes, or a state was entered. */
static void make_show(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    CodeStmts *sub = add_sub(maker, names->show, PARAMETERS("body", "variant"));
    add_statement(maker, sub,
                  when(maker,
                       CODE_EXPRS(names_with(maker, "body", CODE_EQUAL, names->body),
                                  names_with(maker, "variant", CODE_EQUAL, names->shown)),
                       NULL, true));
    add_statement(maker, sub, copy(maker, names->body, "body"));
    add_statement(maker, sub, copy(maker, names->shown, "variant"));
    add_statement(maker, sub, clear(maker, names->step));
    add_statement(maker, sub, clear(maker, names->elapsed));
}

static void make_choices(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const Animator *animator = owner->animator;
    const AnimatorNames *names = &owner->names;
    CodeStmts *sub = add_sub(maker, names->choose_state, PARAMETERS("body"));
    for (size_t i = 0; i < animator->names.count; i++) {
        const RuleList *variants = &animator->names.items[i].variants;
        for (size_t j = 0; j < variants->count; j++) {
            add_statement(maker, sub, make_variant(owner, i, &variants->items[j]));
        }
    }
    add_statement(maker, sub, call_with(maker, names->show, "body", names->state));

    sub = add_sub(maker, names->choose_body, NULL);
    for (size_t i = 0; i < animator->swaps.count; i++) {
        const Rule *rule = &animator->swaps.items[i];
        add_statement(maker, sub,
                      when(maker, with_conditions(owner, (CodeExprs){0}, rule),
                           call_with(maker, names->choose_state, names->bodies[rule->target], NULL),
                           true));
    }
    add_statement(maker, sub, call_with(maker, names->choose_state, names->bodies[0], NULL));
}

static void make_layers(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const RuleList *layers = &owner->animator->layers;
    const char *layer = owner->names.layer;
    CodeStmts *sub = add_sub(maker, owner->names.choose_layer, NULL);
    size_t i = 0;
    for (; i < layers->count && layers->items[i].conditions.count; i++) {
        const Rule *rule = &layers->items[i];
        add_statement(maker, sub,
                      when(maker, with_conditions(owner, (CodeExprs){0}, rule),
                           set_to(maker, layer, code_number(maker->at, rule->layer)), true));
    }
    int32_t otherwise = i < layers->count ? layers->items[i].layer : 0;
    add_statement(maker, sub, set_to(maker, layer, code_number(maker->at, otherwise)));
}

/* `ending` is LOOP, HOLD or the state to enter. */
static void make_advance(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    CodeAt at = maker->at;
    const CodeExpr *one = code_number(at, 1);
    const CodeExpr *has_more = code_binary(
        at, CODE_LESS, name_with(maker, names->step, CODE_ADD, one), code_name(at, "length"));
    const CodeStmt *lines[] = {
        code_assign(at, code_name(at, names->elapsed), CODE_ADD, one),
        when(maker, CODE_EXPRS(names_with(maker, names->elapsed, CODE_LESS, "wait")), NULL, true),
        clear(maker, names->elapsed),
        when(maker, CODE_EXPRS(has_more),
             code_assign(at, code_name(at, names->step), CODE_ADD, one), true),
        when(maker, CODE_EXPRS(names_with(maker, "ending", CODE_EQUAL, names->loop)),
             clear(maker, names->step), true),
        when(maker, CODE_EXPRS(names_with(maker, "ending", CODE_UNEQUAL, names->hold)),
             call_with(maker, names->enter, "ending", NULL), false)};
    CodeStmts *sub = add_sub(maker, names->advance, PARAMETERS("wait", "length", "ending"));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        add_statement(maker, sub, lines[i]);
    }
}

static const CodeStmt *make_clear(const AnimatorMaker *owner, const Rule *rule) {
    const Maker *maker = &owner->maker;
    const AnimatorNames *names = &owner->names;
    CodeExprs tests = {0};
    CodeExprs others = {0};
    for (size_t i = 0; i < rule->spared.count; i++) {
        *ARRAY_PUSH(maker->at.arena, &others) =
            names_with(maker, names->state, CODE_UNEQUAL, names->states[rule->spared.items[i]]);
    }
    if (others.count) {
        *ARRAY_PUSH(maker->at.arena, &tests) = join(maker->at, CODE_AND, others);
    }
    return when(maker, with_conditions(owner, tests, rule),
                clear(maker, names->inputs[rule->target]), false);
}

static void make_tick(const AnimatorMaker *owner) {
    const Maker *maker = &owner->maker;
    const Animator *animator = owner->animator;
    const AnimatorNames *names = &owner->names;
    const char *plays[LIMIT_BODIES];
    size_t body_count = animator->bodies.count;
    for (size_t i = 0; i < body_count; i++) {
        plays[i] = make_body(owner, &animator->bodies.items[i]);
    }
    CodeStmts *sub = add_sub(maker, names->tick, NULL);
    for (size_t i = 0; i < animator->clears.count; i++) {
        add_statement(maker, sub, make_clear(owner, &animator->clears.items[i]));
    }
    if (animator->layers.count) {
        add_statement(maker, sub, code_call(maker->at, names->choose_layer, (CodeExprs){0}));
    }
    add_statement(maker, sub, code_call(maker->at, names->choose_body, (CodeExprs){0}));
    for (size_t i = 0; i < body_count; i++) {
        add_statement(maker, sub,
                      when(maker,
                           CODE_EXPRS(names_with(maker, names->body, CODE_EQUAL, names->bodies[i])),
                           code_call(maker->at, plays[i], (CodeExprs){0}), false));
    }
}

AnimatorMaker make_animator(Maker maker, const Animator *animator) {
    AnimatorMaker owner = {maker, animator, choose_names(&maker, animator)};
    declare_names(&owner);
    make_init(&owner);
    make_actions(&owner);
    make_show(&owner);
    make_choices(&owner);
    if (animator->layers.count) {
        make_layers(&owner);
    }
    make_advance(&owner);
    make_tick(&owner);
    return owner;
}
