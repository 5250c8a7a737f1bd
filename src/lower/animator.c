#include "lower/lower.h"
#include "lower/scope.h"

static void lower_inputs(Scope *scope, Line *line) {
    const OperandList *names = &line->statement->names;
    Names *inputs = &scope->inputs;
    for (size_t i = 0; i < names->count; i++) {
        Span span = line_span(line, names->items[i]);
        if (!is_given(names->items[i]) ||
            !has_room(line, span, inputs->names.count, LIMIT_INPUTS, "inputs")) {
            inputs->is_incomplete = true;
            return;
        }
        names_define(inputs, names->items[i].text, span);
    }
    inputs->is_incomplete |= line->is_broken;
}

static void lower_body(Scope *scope, Line *line) {
    Animator *animator = scope->animator;
    const char *name = line->statement->names.items[0].text;
    Span span = line_span(line, line->statement->names.items[0]);
    scope->body = NO_INDEX;
    scope->is_body_excused = true;
    if (!name || !has_room(line, span, animator->bodies.count, LIMIT_BODIES, "bodies") ||
        !names_define(&scope->bodies, name, span)) {
        scope->bodies.is_incomplete = true;
        line->has_failed = true;
        return;
    }
    scope->body = animator->bodies.count;
    *ARRAY_PUSH(scope->diag->arena, &animator->bodies) =
        (Body){.name = name, .span = span, .by_name_index.arena = scope->diag->arena};
}

/* Names hold wherever they stand, so lines are lowered in rounds: each needs only earlier ones. */
typedef enum { ROUND_INPUTS, ROUND_STATES, ROUND_RULES } Round;

static const struct {
    void (*lower)(Scope *scope, Line *line);
    Round round;
} line_kinds[DIRECTIVE_UNKNOWN + 1] = {
    [DIRECTIVE_INPUT] = {lower_inputs, ROUND_INPUTS},
    [DIRECTIVE_BODY] = {lower_body, ROUND_STATES},
    [DIRECTIVE_STATE] = {lower_state, ROUND_STATES},
    [DIRECTIVE_TAGS] = {lower_tags, ROUND_STATES},
    [DIRECTIVE_ACTION] = {lower_action, ROUND_RULES},
    [DIRECTIVE_VARIANT] = {lower_variant, ROUND_RULES},
    [DIRECTIVE_SWAP] = {lower_swap, ROUND_RULES},
    [DIRECTIVE_CLEAR] = {lower_clear, ROUND_RULES},
    [DIRECTIVE_LAYER] = {lower_layer, ROUND_RULES},
};

static void lower_round(Scope *scope, const Statement *const *lines, size_t count, Round round) {
    for (size_t i = 0; i < count; i++) {
        Directive directive = lines[i]->directive;
        if (line_kinds[directive].lower && line_kinds[directive].round == round) {
            Line line = line_of(scope->diag, lines[i]);
            line_kinds[directive].lower(scope, &line);
            scope->animator->has_error |= line.has_failed;
        }
    }
}

static void link_states(Scope *scope) {
    Animator *animator = scope->animator;
    for (size_t i = 0; i < scope->states.names.count; i++) {
        ARRAY_PUSH(scope->diag->arena, &animator->names)->name = scope->states.names.items[i];
    }
    for (size_t i = 0; i < scope->successors.count; i++) {
        const Successor *use = &scope->successors.items[i];
        State *state = &animator->bodies.items[use->body].states.items[use->state];
        state->next = names_find(&scope->states, use->name, state->next_span);
        scope->animator->has_error |= state->next == NO_INDEX;
    }
}

/* Returns whether there is a state to start in, whichever body is shown. */
static bool require_states(const Scope *scope) {
    const Animator *animator = scope->animator;
    bool has_states = animator->bodies.count > 0;
    if (scope->states.is_incomplete || scope->bodies.is_incomplete) {
        return false;
    }
    if (!has_states) {
        diag_report(scope->diag, CHECK_MISSING_STATE, animator->span, "animator '%s' has no body",
                    animator->name);
        diag_cure(scope->diag, "add #body NAME, then its #state lines");
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        const Body *body = &animator->bodies.items[i];
        if (!body->states.count) {
            diag_report(scope->diag, CHECK_MISSING_STATE, body->span, "body '%s' has no states",
                        body->name);
            diag_cure(scope->diag, "add #state or #tags lines below it");
            has_states = false;
        }
    }
    return has_states;
}

/* `lines` starts with the #animator line. */
static void lower_animator(Scope *scope, Names *animators, const Statement *const *lines,
                           size_t count) {
    Animator *animator = scope->animator;
    size_t errors = scope->diag->error_count;
    Line line = line_of(scope->diag, lines[0]);
    Operand name = lines[0]->names.items[0];
    animator->name = is_given(name) ? name.text : "";
    animator->span = line_span(&line, name);
    animator->has_error =
        line.has_failed || !names_define(animators, animator->name, animator->span);
    lower_round(scope, lines, count, ROUND_INPUTS);
    animator->inputs = scope->inputs.names;
    lower_round(scope, lines, count, ROUND_STATES);
    time_tagged_states(scope);
    link_states(scope);
    animator->has_states = require_states(scope);
    scope->states.is_incomplete |= animator->names.count == 0;
    lower_round(scope, lines, count, ROUND_RULES);
    animator->has_error |= scope->diag->error_count > errors;
}

static Names animation_names(Diag *diag, const Script *script, IndexList *numbers) {
    Names names = names_new(diag, "animation", "#sprite, #fraganim or #anim");
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        names.is_incomplete |= !*animation->name;
        if (names_intern(&names, animation->name, animation->span) == numbers->count) {
            *ARRAY_PUSH(diag->arena, numbers) = i;
        }
    }
    return names;
}

const AnimatorList *lower_animators(Diag *diag, const Tree *tree, const Script *script) {
    if (!script->animator_span.source) {
        return NULL;
    }
    const Statement *const *lines = tree->statements.items;
    AnimatorList *list = ARENA_NEW(diag->arena, AnimatorList, 1);
    IndexList numbers = {0};
    size_t tag_count = 0;
    Names animations = animation_names(diag, script, &numbers);
    Names animators = names_new(diag, "animator", "#animator");
    for (size_t start = 0, end = 1; start < tree->statements.count; start = end++) {
        Directive directive = lines[start]->directive;
        if (directive != DIRECTIVE_ANIMATOR && !line_kinds[directive].lower) {
            continue;
        }
        while (end < tree->statements.count && lines[end]->directive != DIRECTIVE_ANIMATOR) {
            end++;
        }
        if (directive != DIRECTIVE_ANIMATOR) {
            diag_report(diag, CHECK_SYNTAX, lines[start]->word, "#%s belongs to no animator",
                        directive_info(directive)->name);
            diag_cure(diag, "put #animator NAME above it");
            continue;
        }
        Scope scope = {.diag = diag,
                       .script = script,
                       .animations = &animations,
                       .animation_numbers = numbers.items,
                       .animator = ARRAY_PUSH(diag->arena, list),
                       .inputs = names_new(diag, "input", "#input"),
                       .bodies = names_new(diag, "body", "#body"),
                       .states = names_new(diag, "state", "#state"),
                       .actions = names_new(diag, "action", "#action"),
                       .action_numbers.arena = diag->arena,
                       .tag_count = &tag_count,
                       .body = NO_INDEX};
        lower_animator(&scope, &animators, lines + start, end - start);
    }
    return list;
}
