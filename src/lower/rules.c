/* #action, #variant, #swap, #clear and #layer. */
#include "lower/scope.h"

#include <stdlib.h>

static void claim_number(Scope *scope, Line *line, const Action *action, Span span) {
    Diag *diag = scope->diag;
    size_t count = scope->animator->actions.count;
    const void *key = arena_copy(diag->arena, &action->number, sizeof action->number);
    size_t owner = map_keep_first(&scope->action_numbers, key, sizeof action->number, count);
    if (owner != count) {
        const Action *earlier = &scope->animator->actions.items[owner];
        diag_report(diag, CHECK_DUPLICATE_NAME, span, "action number %ld is used twice",
                    (long)action->number);
        diag_cure(diag, "give '%s' a number of its own", action->name);
        diag_note(diag, earlier->span, "'%s' has it already", earlier->name);
        line->has_failed = true;
    }
}

void lower_action(Scope *scope, Line *line) {
    const ActionNode *node = &line->statement->action;
    Arena *arena = scope->diag->arena;
    Action action = {
        .name = node->name.text, .span = line_span(line, node->name), .input = NO_INDEX};
    action.number =
        (int32_t)line_number(line, node->number, CHECK_RANGE, "the action's number", 0, INT32_MAX);
    action.step = (int32_t)line_number(line, node->step, CHECK_RANGE, "step", 1, INT32_MAX);
    if (action.name) {
        names_define(&scope->actions, action.name, action.span);
    }
    if (is_given(node->input)) {
        action.input = names_take(&scope->inputs, line, node->input);
    }
    bool keeps = !is_given(node->input) &&
                 names_yield_to(&scope->states, node->states.items[0].text, "keep");
    Span *spans = ARENA_NEW(arena, Span, node->states.count);
    for (size_t i = 0; !keeps && i < node->states.count; i++) {
        *ARRAY_PUSH(arena, &action.states) =
            names_take(&scope->states, line, node->states.items[i]);
        spans[i] = line_span(line, node->states.items[i]);
    }
    action.state_spans = spans;
    if (!line->has_failed) {
        claim_number(scope, line, &action, line_span(line, node->number));
        *ARRAY_PUSH(arena, &scope->animator->actions) = action;
    }
}

/* An input alone is read as INPUT != 0, and !INPUT as INPUT == 0. */
static Comparison comparison_of(const char *sign) {
    if (!sign) {
        return IS_UNEQUAL;
    }
    bool has_equals = sign[1] == '=';
    if (*sign == '<' || *sign == '>') {
        return *sign == '<' ? (has_equals ? IS_AT_MOST : IS_LESS)
                            : (has_equals ? IS_AT_LEAST : IS_GREATER);
    }
    return *sign == '!' && has_equals ? IS_UNEQUAL : IS_EQUAL;
}

static void add_conditions(Scope *scope, Line *line, const ConditionNodes *nodes, size_t first,
                           Rule *rule) {
    for (size_t i = first; i < nodes->count; i++) {
        const ConditionNode *node = nodes->items[i];
        if (!has_room(line, line_span(line, node->input), rule->conditions.count, LIMIT_CONDITIONS,
                      "conditions in one rule")) {
            return;
        }
        size_t input = names_take(&scope->inputs, line, node->input);
        int64_t value =
            line_number(line, node->value, CHECK_RANGE, "an input", INT32_MIN, INT32_MAX);
        *ARRAY_PUSH(scope->diag->arena, &rule->conditions) = (Condition){
            input, comparison_of(node->sign), is_given(node->value) ? (int32_t)value : 0};
    }
}

/* Gives the names after `in` or `outside`. What follows a WHEN among them goes to `rule`. */
static IndexList take_listed(Scope *scope, Line *line, const Names *names, Rule *rule) {
    const ConditionNodes *listed = &line->statement->rule.listed;
    IndexList found = {0};
    for (size_t i = 0; i < listed->count; i++) {
        const ConditionNode *node = listed->items[i];
        if (node->sign) {
            line_refuse(line, node->input, "is in a condition, which must follow 'when'");
        } else if (i > 0 && names_yield_to(names, node->input.text, "when")) {
            line_require(line, i + 1 < listed->count, "a condition");
            add_conditions(scope, line, listed, i + 1, rule);
            break;
        } else {
            *ARRAY_PUSH(scope->diag->arena, &found) = names_take(names, line, node->input);
        }
    }
    return found;
}

/* Adds the rule to `rules` if the whole line is sound. */
static void add_rule(Scope *scope, Line *line, Rule rule, RuleList *rules) {
    add_conditions(scope, line, &line->statement->rule.conditions, 0, &rule);
    rule.span = line->statement->span;
    if (!line->has_failed &&
        has_room(line, line->statement->word, rules->count, LIMIT_RULES, "rules in one list")) {
        *ARRAY_PUSH(scope->diag->arena, rules) = rule;
    }
}

static Rule rule_for(const Names *targets, Line *line) {
    Operand target = line->statement->rule.target;
    return (Rule){.target = names_take(targets, line, target),
                  .target_span = line_span(line, target),
                  .bodies = ALL_BODIES};
}

void lower_variant(Scope *scope, Line *line) {
    size_t state = names_take(&scope->states, line, line->statement->rule.state);
    Rule rule = rule_for(&scope->states, line);
    IndexList bodies = take_listed(scope, line, &scope->bodies, &rule);
    rule.bodies = bodies.count ? 0 : ALL_BODIES;
    for (size_t i = 0; !line->has_failed && i < bodies.count; i++) {
        rule.bodies |= BODY_BIT(bodies.items[i]);
    }
    add_rule(scope, line, rule,
             state == NO_INDEX ? &(RuleList){0} : &scope->animator->names.items[state].variants);
}

void lower_swap(Scope *scope, Line *line) {
    add_rule(scope, line, rule_for(&scope->bodies, line), &scope->animator->swaps);
}

static int compare_indexes(const void *left, const void *right) {
    size_t a = *(const size_t *)left;
    size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

void lower_clear(Scope *scope, Line *line) {
    Rule rule = rule_for(&scope->inputs, line);
    IndexList spared = take_listed(scope, line, &scope->states, &rule);
    if (spared.count) {
        qsort(spared.items, spared.count, sizeof(size_t), compare_indexes);
    }
    rule.spared = spared;
    add_rule(scope, line, rule, &scope->animator->clears);
}

void lower_layer(Scope *scope, Line *line) {
    Rule rule = {.bodies = ALL_BODIES};
    rule.layer = (int32_t)line_number(line, line->statement->rule.target, CHECK_RANGE, "the layer",
                                      INT32_MIN, INT32_MAX);
    add_rule(scope, line, rule, &scope->animator->layers);
}
