#include "animator/events.h"

#include "animator/reader.h"
#include "lexer/faults.h"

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

static size_t take_action(const Vocabulary *words, Cursor *cursor) {
    if (!cursor_sees(cursor, TOKEN_NUMBER)) {
        return names_take(&words->actions, cursor);
    }
    int64_t written = cursor_take(cursor, TOKEN_NUMBER, "the action")->number;
    int32_t number = written < 0 || written > INT32_MAX ? -1 : (int32_t)written;
    size_t action = NO_INDEX;
    if (!map_find(&words->action_numbers, &number, sizeof number, &action)) {
        diag_report(cursor->diag, CHECK_UNKNOWN_NAME, cursor_span(cursor),
                    "there is no action number %s",
                    span_text(cursor->diag->arena, cursor_span(cursor)));
        diag_cure(cursor->diag, "use the number or the name of an #action of '%s'",
                  words->animator->name);
        cursor->has_failed = true;
    }
    return action;
}

static void read_assignment(const Vocabulary *words, Cursor *cursor, Event *event) {
    event->kind = EVENT_INPUT;
    event->target = names_take(&words->inputs, cursor);
    const Token *sign = cursor_take(cursor, TOKEN_COMPARISON, "'='");
    if (sign && strcmp(sign->text, "=") != 0) {
        diag_report(cursor->diag, CHECK_SYNTAX, cursor_span(cursor), "expected '=', not '%s'",
                    sign->text);
        cursor_abandon(cursor);
    }
    event->value =
        (int32_t)cursor_number(cursor, CHECK_RANGE, "the input's value", INT32_MIN, INT32_MAX);
}

static bool read_event(Diag *diag, const Vocabulary *words, const Statement *line, Event *event) {
    Cursor cursor = cursor_on(diag, line);
    event->tick = (uint32_t)cursor_number(&cursor, CHECK_RANGE, "the tick", 0, INT32_MAX);
    if (line->operand_count > 2 && line->operands[2].kind == TOKEN_COMPARISON) {
        read_assignment(words, &cursor, event);
    } else if (cursor_take_word(&cursor, "set")) {
        event->kind = EVENT_SET;
        event->target = take_action(words, &cursor);
    } else if (cursor_take_word(&cursor, "start")) {
        event->kind = EVENT_START;
        event->target = take_action(words, &cursor);
    } else if (cursor_take(&cursor, TOKEN_NAME, "set, start or an input")) {
        diag_report(diag, CHECK_SYNTAX, cursor_span(&cursor),
                    "'%s' is neither set nor start, and no '=' follows it",
                    span_text(diag->arena, cursor_span(&cursor)));
        cursor_abandon(&cursor);
    }
    return cursor_finish(&cursor);
}

static int compare_events(const void *left, const void *right) {
    const NumberedEvent *a = left;
    const NumberedEvent *b = right;
    if (a->event.tick != b->event.tick) {
        return a->event.tick < b->event.tick ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

bool events_read(Run *run, const Animator *animator, const char *path, EventList *events) {
    size_t errors = run->diag->error_count;
    size_t first_message = run->diag->messages.count;
    Syntax syntax = parse_file(run, &(ScriptSettings){0}, path, LANGUAGE_EVENTS);
    Vocabulary words = vocabulary_of(run->diag, animator);
    NumberedEvent *found = ARENA_NEW(run->arena, NumberedEvent, syntax.statements.count);
    size_t count = 0;
    for (size_t i = 0; i < syntax.statements.count; i++) {
        found[count] = (NumberedEvent){.line = i};
        count += read_event(run->diag, &words, syntax.statements.items[i], &found[count].event);
    }
    qsort(found, count, sizeof *found, compare_events);
    *events = (EventList){ARENA_NEW(run->arena, Event, count), count, count};
    for (size_t i = 0; i < count; i++) {
        events->items[i] = found[i].event;
    }
    diag_sort_from(run->diag, first_message);
    return run->diag->error_count == errors;
}

Player player_new(const Animator *animator, EventList events) {
    return (Player){.animator = animator, .events = events, .playback = playback_start(animator)};
}

Shown player_tick(Player *player) {
    const EventList *events = &player->events;
    while (player->next_event < events->count &&
           events->items[player->next_event].tick <= player->tick) {
        player->playback =
            playback_apply(player->animator, player->playback, events->items[player->next_event++]);
    }
    Shown shown;
    player->playback = playback_step(player->animator, player->playback, &shown);
    player->tick++;
    return shown;
}
