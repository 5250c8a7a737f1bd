#include "lexer/faults.h"
#include "lower/lower.h"
#include "lower/names.h"

#include <stdlib.h>

typedef struct {
    const Animator *animator;
    Names inputs, actions;
    Map action_numbers;
} Vocabulary;

typedef struct {
    Event event;
    size_t line;
} NumberedEvent;

static Vocabulary vocabulary_of(Diag *diag, const Animator *animator) {
    Vocabulary words = {animator, names_new(diag, "input", "#input in the animator"),
                        names_new(diag, "action", "#action in the animator"),
                        (Map){.arena = diag->arena}};
    for (size_t i = 0; i < animator->inputs.count; i++) {
        names_intern(&words.inputs, animator->inputs.items[i], animator->span);
    }
    for (size_t i = 0; i < animator->actions.count; i++) {
        const Action *action = &animator->actions.items[i];
        names_intern(&words.actions, action->name, action->span);
        map_keep_first(&words.action_numbers, &action->number, sizeof action->number, i);
    }
    return words;
}

static size_t take_action(const Vocabulary *words, Line *line) {
    const EventNode *node = &line->statement->event;
    if (!is_given(node->number)) {
        return names_take(&words->actions, line, node->name);
    }
    int64_t written = node->number.number;
    int32_t number = written < 0 || written > INT32_MAX ? -1 : (int32_t)written;
    size_t action = NO_INDEX;
    if (!map_find(&words->action_numbers, &number, sizeof number, &action)) {
        diag_report(line->diag, CHECK_UNKNOWN_NAME, line_span(line, node->number),
                    "there is no action number %s",
                    span_text(line->diag->arena, line_span(line, node->number)));
        diag_cure(line->diag, "use the number or the name of an #action of '%s'",
                  words->animator->name);
        line->has_failed = true;
    }
    return action;
}

static Event lower_event(const Vocabulary *words, Line *line) {
    const EventNode *node = &line->statement->event;
    Event event = {.kind = node->kind};
    event.tick = (uint32_t)line_number(line, node->tick, CHECK_RANGE, "the tick", 0, INT32_MAX);
    if (event.kind == EVENT_INPUT) {
        event.target = names_take(&words->inputs, line, node->name);
        event.value = (int32_t)line_number(line, node->number, CHECK_RANGE, "the input's value",
                                           INT32_MIN, INT32_MAX);
    } else {
        event.target = take_action(words, line);
    }
    return event;
}

static int compare_events(const void *left, const void *right) {
    const NumberedEvent *a = left;
    const NumberedEvent *b = right;
    if (a->event.tick != b->event.tick) {
        return a->event.tick < b->event.tick ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

EventList lower_events(Diag *diag, const Tree *tree, const Animator *animator) {
    Vocabulary words = vocabulary_of(diag, animator);
    NumberedEvent *found = ARENA_NEW(diag->arena, NumberedEvent, tree->statements.count);
    size_t count = 0;
    for (size_t i = 0; i < tree->statements.count; i++) {
        Line line = line_of(diag, tree->statements.items[i]);
        found[count] = (NumberedEvent){lower_event(&words, &line), i};
        count += !line.has_failed;
    }
    qsort(found, count, sizeof *found, compare_events);
    EventList events = {0};
    for (size_t i = 0; i < count; i++) {
        *ARRAY_PUSH(diag->arena, &events) = found[i].event;
    }
    return events;
}
