#include "animator/check_order.h"

/* The least and the greatest value of an input that a rule accepts; low > high if there is none. */
typedef struct {
    int64_t low, high;
} Bounds;

static bool excludes(const Rule *rule, size_t input, int64_t value) {
    for (size_t i = 0; i < rule->conditions.count; i++) {
        Condition condition = rule->conditions.items[i];
        if (condition.input == input && !condition_holds(condition, (int32_t)value)) {
            return true;
        }
    }
    return false;
}

static Bounds bounds_of(const Rule *rule, size_t input) {
    Bounds bounds = {INT32_MIN, INT32_MAX};
    for (size_t i = 0; i < rule->conditions.count; i++) {
        Condition condition = rule->conditions.items[i];
        Comparison is = condition.comparison;
        int64_t value = condition.value;
        if (condition.input == input && (is == IS_EQUAL || is == IS_AT_LEAST || is == IS_GREATER)) {
            bounds.low = MAX(bounds.low, value + (is == IS_GREATER));
        }
        if (condition.input == input && (is == IS_EQUAL || is == IS_AT_MOST || is == IS_LESS)) {
            bounds.high = MIN(bounds.high, value - (is == IS_LESS));
        }
    }
    while (bounds.low <= bounds.high && excludes(rule, input, bounds.low)) {
        bounds.low++;
    }
    while (bounds.low <= bounds.high && excludes(rule, input, bounds.high)) {
        bounds.high--;
    }
    return bounds;
}

/* Whether `earlier` holds whenever `rule` does. `bounds` are those of `rule`, for each input. */
static bool implies(const Rule *rule, const Bounds *bounds, const Rule *earlier) {
    for (size_t i = 0; i < earlier->conditions.count; i++) {
        Condition condition = earlier->conditions.items[i];
        Bounds range = bounds[condition.input];
        if (condition.comparison == IS_UNEQUAL
                ? !excludes(rule, condition.input, condition.value)
                : !condition_holds(condition, (int32_t)range.low) ||
                      !condition_holds(condition, (int32_t)range.high)) {
            return false;
        }
    }
    return true;
}

static bool can_hold(Diag *diag, const Animator *animator, const Rule *rule, Bounds *bounds) {
    for (size_t input = 0; input < animator->inputs.count; input++) {
        bounds[input] = bounds_of(rule, input);
        if (bounds[input].low > bounds[input].high) {
            diag_report(diag, CHECK_UNREACHABLE, rule->span,
                        "this rule never holds: no value of '%s' meets its conditions",
                        animator->inputs.items[input]);
            diag_cure(diag, "all conditions must hold at once; give each case a rule of its own");
            return false;
        }
    }
    return true;
}

static void check_if_hidden(Diag *diag, const Animator *animator, const Rule *first,
                            const Rule *rule, const Bounds *bounds) {
    size_t body_count = animator->bodies.count;
    BodySet left = rule->bodies;
    if (body_count && body_count < LIMIT_BODIES) {
        left &= BODY_BIT(body_count) - 1;
    }
    for (const Rule *earlier = first; earlier < rule; earlier++) {
        if (!(earlier->bodies & left) || !implies(rule, bounds, earlier)) {
            continue;
        }
        left &= ~earlier->bodies;
        if (!left) {
            diag_report(diag, CHECK_HIDDEN_RULE, rule->span,
                        "this rule is never used: an earlier one holds whenever it does");
            diag_cure(diag, "the first rule that holds wins, so put the narrower one first");
            diag_note(diag, earlier->span, "the earlier rule is here");
        }
    }
}

static void check_list(Diag *diag, const Animator *animator, const RuleList *rules,
                       bool first_wins) {
    for (size_t i = 0; i < rules->count; i++) {
        Bounds bounds[LIMIT_INPUTS];
        if (can_hold(diag, animator, &rules->items[i], bounds) && first_wins) {
            check_if_hidden(diag, animator, rules->items, &rules->items[i], bounds);
        }
    }
}

void check_rule_order(Diag *diag, const Animator *animator) {
    for (size_t i = 0; i < animator->names.count; i++) {
        check_list(diag, animator, &animator->names.items[i].variants, true);
    }
    check_list(diag, animator, &animator->swaps, true);
    check_list(diag, animator, &animator->layers, true);
    check_list(diag, animator, &animator->clears, false);
}
