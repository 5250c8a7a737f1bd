/* #action, #variant, #swap, #clear and #layer lines. */
#include "animator/reader.h"

#include <stdlib.h>

static void read_action_states(AnimatorReader *reader, Cursor *cursor, Action *action) {
    Arena *arena = reader->diag->arena;
    ARRAY_OF(Span) spans = {0};
    bool has_bands = take_keyword(cursor, "by");
    if (has_bands) {
        action->input = names_take(&reader->inputs, cursor);
        if (cursor_take_word(cursor, "step")) {
            action->step = (int32_t)cursor_number(cursor, CHECK_RANGE, "step", 1, INT32_MAX);
        }
    }
    do {
        *ARRAY_PUSH(arena, &action->states) = names_take(&reader->states, cursor);
        *ARRAY_PUSH(arena, &spans) = cursor_span(cursor);
    } while (has_bands && cursor_has_more(cursor));
    action->state_spans = spans.items;
}

static void claim_number(AnimatorReader *reader, Cursor *cursor, const Action *action, Span span) {
    Diag *diag = reader->diag;
    size_t count = reader->animator->actions.count;
    const void *key = arena_copy(diag->arena, &action->number, sizeof action->number);
    size_t owner = map_keep_first(&reader->action_numbers, key, sizeof action->number, count);
    if (owner != count) {
        const Action *earlier = &reader->animator->actions.items[owner];
        diag_report(diag, CHECK_DUPLICATE_NAME, span, "action number %ld is used twice",
                    (long)action->number);
        diag_cure(diag, "give '%s' a number of its own", action->name);
        diag_note(diag, earlier->span, "'%s' has it already", earlier->name);
        cursor->has_failed = true;
    }
}

void read_action(AnimatorReader *reader, Cursor *cursor) {
    Action action = {.input = NO_INDEX, .step = 1};
    action.number =
        (int32_t)cursor_number(cursor, CHECK_RANGE, "the action's number", 0, INT32_MAX);
    Span number_span = cursor_span(cursor);
    action.name = cursor_name(cursor, "the action's name");
    action.span = cursor_span(cursor);
    if (*action.name) {
        names_define(&reader->actions, action.name, action.span);
    }
    if (!take_keyword(cursor, "keep")) {
        read_action_states(reader, cursor, &action);
    }
    if (!cursor->has_failed) {
        claim_number(reader, cursor, &action, number_span);
        *ARRAY_PUSH(reader->diag->arena, &reader->animator->actions) = action;
    }
}

static void read_conditions(AnimatorReader *reader, Cursor *cursor, Rule *rule) {
    const Statement *line = cursor->statement;
    for (size_t i = 0; i < line->condition_count; i++) {
        const ConditionSyntax *syntax = &line->conditions[i];
        Span span = operand_span(line, &syntax->input);
        if (!has_room(reader->diag, span, i, LIMIT_CONDITIONS, "conditions in one rule")) {
            cursor->has_failed = true;
            return;
        }
        size_t input = names_find(&reader->inputs, syntax->input.text, span);
        if (operand_in_range(reader->diag, line, &syntax->value, CHECK_RANGE, "an input", INT32_MIN,
                             INT32_MAX) &&
            input != NO_INDEX) {
            *ARRAY_PUSH(reader->diag->arena, &rule->conditions) =
                (Condition){input, syntax->comparison, (int32_t)syntax->value.number};
        } else {
            cursor->has_failed = true;
        }
    }
}

/* Reads the conditions, and adds the rule to `rules` if the whole line is sound. */
static void add_rule(AnimatorReader *reader, Cursor *cursor, Rule rule, RuleList *rules,
                     bool needs_conditions) {
    const Statement *line = cursor->statement;
    cursor_finish(cursor);
    if (cursor->is_lost) {
        return;
    }
    if (needs_conditions && !line->condition_count) {
        Span last = cursor_span(cursor);
        diag_report(reader->diag, CHECK_SYNTAX, (Span){last.source, last.offset + last.length, 0},
                    "'when' and its conditions are missing");
        cursor_abandon(cursor);
    }
    read_conditions(reader, cursor, &rule);
    rule.span = statement_span(line);
    if (rules && !cursor->has_failed &&
        has_room(reader->diag, line->span, rules->count, LIMIT_RULES, "rules in one list")) {
        *ARRAY_PUSH(reader->diag->arena, rules) = rule;
    } else {
        cursor->has_failed = true;
    }
}

static Rule rule_for(const Names *targets, Cursor *cursor) {
    Rule rule = {.target = names_take(targets, cursor), .bodies = ALL_BODIES};
    rule.target_span = cursor_span(cursor);
    return rule;
}

void read_variant(AnimatorReader *reader, Cursor *cursor) {
    size_t state = names_take(&reader->states, cursor);
    Rule rule = rule_for(&reader->states, cursor);
    bool is_limited = cursor_take_word(cursor, "in");
    if (is_limited) {
        rule.bodies = 0;
        do {
            size_t body = names_take(&reader->bodies, cursor);
            rule.bodies |= body == NO_INDEX ? 0 : BODY_BIT(body);
        } while (cursor_has_more(cursor));
    }
    add_rule(reader, cursor, rule,
             state == NO_INDEX ? NULL : &reader->animator->names.items[state].variants,
             !is_limited);
}

void read_swap(AnimatorReader *reader, Cursor *cursor) {
    add_rule(reader, cursor, rule_for(&reader->bodies, cursor), &reader->animator->swaps, true);
}

static int compare_indexes(const void *left, const void *right) {
    size_t a = *(const size_t *)left;
    size_t b = *(const size_t *)right;
    return (a > b) - (a < b);
}

void read_clear(AnimatorReader *reader, Cursor *cursor) {
    Rule rule = rule_for(&reader->inputs, cursor);
    if (cursor_take_word(cursor, "outside")) {
        do {
            *ARRAY_PUSH(reader->diag->arena, &rule.spared) = names_take(&reader->states, cursor);
        } while (cursor_has_more(cursor));
        qsort(rule.spared.items, rule.spared.count, sizeof(size_t), compare_indexes);
    }
    add_rule(reader, cursor, rule, &reader->animator->clears, !rule.spared.count);
}

void read_layer(AnimatorReader *reader, Cursor *cursor) {
    Rule rule = {.bodies = ALL_BODIES};
    rule.layer = (int32_t)cursor_number(cursor, CHECK_RANGE, "the layer", INT32_MIN, INT32_MAX);
    add_rule(reader, cursor, rule, &reader->animator->layers, false);
}
