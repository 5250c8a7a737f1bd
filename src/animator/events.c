#include "animator/events.h"

#include "lower/lower.h"
#include "parser/parse.h"

bool events_read(Run *run, const Animator *animator, const char *path, EventList *events) {
    size_t errors = run->diag->error_count;
    size_t first_message = run->diag->messages.count;
    Tree tree = parse_file(run, &(ScriptSettings){0}, path, NULL, LANGUAGE_EVENTS);
    *events = lower_events(run->diag, &tree, animator);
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
