#include "animator/check.h"
#include "animator/reader.h"
#include "lexer/faults.h"

typedef void LineReader(AnimatorReader *reader, Cursor *cursor);

bool take_keyword(Cursor *cursor, const char *word) {
    return cursor_sees(cursor, TOKEN_NAME) &&
           strcmp(cursor->statement->operands[cursor->next].text, word) == 0 &&
           cursor_take_word(cursor, word);
}

bool has_room(Diag *diag, Span span, size_t count, size_t limit, const char *things) {
    if (count >= limit) {
        diag_report(diag, CHECK_LIMIT, span, "there can be at most %zu %s", limit, things);
        diag_cure(diag, "remove some, or share the work among several animators");
    }
    return count < limit;
}

static void read_inputs(AnimatorReader *reader, Cursor *cursor) {
    Names *inputs = &reader->inputs;
    do {
        const char *name = cursor_name(cursor, "the input's name");
        if (!*name || !has_room(reader->diag, cursor_span(cursor), inputs->names.count,
                                LIMIT_INPUTS, "inputs")) {
            inputs->is_incomplete = true;
            cursor->is_lost = cursor->has_failed = true;
        } else {
            names_define(inputs, name, cursor_span(cursor));
        }
    } while (cursor_has_more(cursor));
}

static void read_body(AnimatorReader *reader, Cursor *cursor) {
    Animator *animator = reader->animator;
    const char *name = cursor_name(cursor, "the body's name");
    Span span = cursor_span(cursor);
    reader->body = NO_INDEX;
    reader->is_body_excused = true;
    if (!*name || !has_room(reader->diag, span, animator->bodies.count, LIMIT_BODIES, "bodies") ||
        !names_define(&reader->bodies, name, span)) {
        reader->bodies.is_incomplete = true;
        cursor->has_failed = true;
        return;
    }
    reader->body = animator->bodies.count;
    *ARRAY_PUSH(reader->diag->arena, &animator->bodies) =
        (Body){.name = name, .span = span, .by_name_index.arena = reader->diag->arena};
}

/* Names hold wherever they stand, so lines are read in rounds: each needs only earlier ones. */
typedef enum { ROUND_INPUTS, ROUND_STATES, ROUND_RULES } Round;

static const struct {
    LineReader *read;
    Round round;
    bool takes_conditions;
} line_kinds[DIRECTIVE_UNKNOWN + 1] = {
    [DIRECTIVE_INPUT] = {read_inputs, ROUND_INPUTS, false},
    [DIRECTIVE_BODY] = {read_body, ROUND_STATES, false},
    [DIRECTIVE_STATE] = {read_state, ROUND_STATES, false},
    [DIRECTIVE_TAGS] = {read_tags, ROUND_STATES, false},
    [DIRECTIVE_ACTION] = {read_action, ROUND_RULES, false},
    [DIRECTIVE_VARIANT] = {read_variant, ROUND_RULES, true},
    [DIRECTIVE_SWAP] = {read_swap, ROUND_RULES, true},
    [DIRECTIVE_CLEAR] = {read_clear, ROUND_RULES, true},
    [DIRECTIVE_LAYER] = {read_layer, ROUND_RULES, true},
};

static bool finish_line(Cursor *cursor) {
    const Statement *line = cursor->statement;
    if (!cursor->is_lost && line->condition_count &&
        !line_kinds[line->directive].takes_conditions) {
        diag_report(cursor->diag, CHECK_SYNTAX, operand_span(line, &line->conditions[0].input),
                    "#%s takes no 'when'", directive_info(line->directive)->name);
        diag_cure(cursor->diag, "conditions go on #variant, #swap, #clear and #layer");
        return false;
    }
    return cursor_finish(cursor);
}

static void read_round(AnimatorReader *reader, const Statement *const *lines, size_t count,
                       Round round) {
    for (size_t i = 0; i < count; i++) {
        Directive directive = lines[i]->directive;
        if (line_kinds[directive].read && line_kinds[directive].round == round) {
            Cursor cursor = cursor_on(reader->diag, lines[i]);
            line_kinds[directive].read(reader, &cursor);
            reader->has_failed |= !finish_line(&cursor);
        }
    }
}

static void link_states(AnimatorReader *reader) {
    Animator *animator = reader->animator;
    for (size_t i = 0; i < reader->states.names.count; i++) {
        ARRAY_PUSH(reader->diag->arena, &animator->names)->name = reader->states.names.items[i];
    }
    for (size_t i = 0; i < reader->successors.count; i++) {
        const Successor *use = &reader->successors.items[i];
        State *state = &animator->bodies.items[use->body].states.items[use->state];
        state->next = names_find(&reader->states, use->name, state->next_span);
        reader->has_failed |= state->next == NO_INDEX;
    }
}

/* Returns whether there is a state to start in, whichever body is shown. */
static bool require_states(const AnimatorReader *reader) {
    const Animator *animator = reader->animator;
    bool has_states = animator->bodies.count > 0;
    if (reader->states.is_incomplete || reader->bodies.is_incomplete) {
        return false;
    }
    if (!has_states) {
        diag_report(reader->diag, CHECK_MISSING_STATE, animator->span, "animator '%s' has no body",
                    animator->name);
        diag_cure(reader->diag, "add #body NAME, then its #state lines");
    }
    for (size_t i = 0; i < animator->bodies.count; i++) {
        const Body *body = &animator->bodies.items[i];
        if (!body->states.count) {
            diag_report(reader->diag, CHECK_MISSING_STATE, body->span, "body '%s' has no states",
                        body->name);
            diag_cure(reader->diag, "add #state or #tags lines below it");
            has_states = false;
        }
    }
    return has_states;
}

/* `lines` starts with the #animator line. Returns whether the animator is safe to run. */
static bool read_animator(AnimatorReader *reader, Names *animators, const Statement *const *lines,
                          size_t count) {
    Diag *diag = reader->diag;
    Animator *animator = reader->animator;
    size_t errors = diag->error_count;
    Cursor cursor = cursor_on(diag, lines[0]);
    animator->name = cursor_name(&cursor, "the animator's name");
    animator->span = cursor_span(&cursor);
    reader->has_failed =
        !finish_line(&cursor) || !names_define(animators, animator->name, animator->span);
    read_round(reader, lines, count, ROUND_INPUTS);
    animator->inputs = reader->inputs.names;
    read_round(reader, lines, count, ROUND_STATES);
    time_tagged_states(reader);
    link_states(reader);
    bool has_states = require_states(reader);
    reader->states.is_incomplete |= animator->names.count == 0;
    read_round(reader, lines, count, ROUND_RULES);
    check_rule_order(diag, animator);
    if (has_states) {
        check_reach(diag, animator, !reader->has_failed);
    }
    return has_states && !reader->has_failed && diag->error_count == errors;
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

void animators_resolve(Run *run, Script *script) {
    Diag *diag = run->diag;
    const Statement *const *lines = script->animator_lines.items;
    size_t count = script->animator_lines.count;
    if (!count) {
        return;
    }
    AnimatorList *list = ARENA_NEW(run->arena, AnimatorList, 1);
    IndexList numbers = {0};
    size_t tag_count = 0;
    Names animations = animation_names(diag, script, &numbers);
    Names animators = names_new(diag, "animator", "#animator");
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && lines[end]->directive != DIRECTIVE_ANIMATOR) {
            end++;
        }
        if (lines[start]->directive != DIRECTIVE_ANIMATOR) {
            diag_report(diag, CHECK_SYNTAX, lines[start]->span, "#%s belongs to no animator",
                        directive_info(lines[start]->directive)->name);
            diag_cure(diag, "put #animator NAME above it");
            continue;
        }
        Animator animator = {0};
        AnimatorReader reader = {.diag = diag,
                                 .script = script,
                                 .animations = &animations,
                                 .animation_numbers = numbers.items,
                                 .animator = &animator,
                                 .inputs = names_new(diag, "input", "#input"),
                                 .bodies = names_new(diag, "body", "#body"),
                                 .states = names_new(diag, "state", "#state"),
                                 .actions = names_new(diag, "action", "#action"),
                                 .action_numbers.arena = run->arena,
                                 .tag_count = &tag_count,
                                 .body = NO_INDEX};
        if (read_animator(&reader, &animators, lines + start, end - start)) {
            *ARRAY_PUSH(run->arena, list) = animator;
        }
    }
    script->animators = list;
}
