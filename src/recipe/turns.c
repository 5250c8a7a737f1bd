#include "recipe/turns.h"

Turns turns_new(Arena *arena, size_t job_count, size_t step_count) {
    Turns turns = {job_count, step_count, .starting = os_mutex_new(arena),
                   .pending = ARENA_NEW(arena, OsMutex *, job_count * step_count)};
    for (size_t i = 0; i < job_count * step_count; i++) {
        turns.pending[i] = os_mutex_new(arena);
    }
    return turns;
}

void turns_free(Turns *turns) {
    for (size_t i = 0; i < turns->job_count * turns->step_count; i++) {
        os_mutex_free(turns->pending[i]);
    }
    os_mutex_free(turns->starting);
}

static OsMutex *pending(const Turns *turns, size_t job, size_t step) {
    return turns->pending[job * turns->step_count + step];
}

size_t turns_start_job(Turns *turns) {
    os_mutex_lock(turns->starting);
    size_t job = turns->next++;
    for (size_t step = 0; step < turns->step_count; step++) {
        os_mutex_lock(pending(turns, job, step));
    }
    os_mutex_unlock(turns->starting);
    return job;
}

void turn_await(const Turns *turns, size_t job, size_t step) {
    if (job) {
        os_mutex_lock(pending(turns, job - 1, step));
        os_mutex_unlock(pending(turns, job - 1, step));
    }
}

void turn_end(const Turns *turns, size_t job, size_t step) {
    os_mutex_unlock(pending(turns, job, step));
}
