/* Events files, and runs of an animator that they drive. */
#ifndef CRASHSPR_ANIMATOR_EVENTS_H
#define CRASHSPR_ANIMATOR_EVENTS_H

#include "animator/sequencer.h"
#include "io/run.h"

/* Returns false after an error. */
bool events_read(Run *run, const Animator *animator, const char *path, EventList *events);

typedef struct {
    const Animator *animator;
    EventList events;
    size_t next_event;
    uint32_t tick;
    Playback playback;
} Player;

Player player_new(const Animator *animator, EventList events);
/* Applies the events of the next tick, and gives what that tick shows. */
Shown player_tick(Player *player);

#endif
