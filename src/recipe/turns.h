/* Lets jobs that run side by side pass certain steps in the order in which they started. */
#ifndef CRASHSPR_RECIPE_TURNS_H
#define CRASHSPR_RECIPE_TURNS_H

#include "base/os.h"

typedef struct {
    size_t job_count, step_count;
    size_t next;
    OsMutex *starting;
    /* A job holds one for each step, from its start until it has passed that step. */
    OsMutex **pending;
} Turns;

Turns turns_new(Arena *arena, size_t job_count, size_t step_count);
void turns_free(Turns *turns);

/* Gives the next job's number. The same thread must then end each of its steps. */
size_t turns_start_job(Turns *turns);
/* Returns once the job before this one has ended the step. */
void turn_await(const Turns *turns, size_t job, size_t step);
void turn_end(const Turns *turns, size_t job, size_t step);

#endif
