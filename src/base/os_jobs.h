/* Between os_run_parallel() and each system's threads. */
#ifndef CRASHSPR_BASE_OS_JOBS_H
#define CRASHSPR_BASE_OS_JOBS_H

#include <stdatomic.h>
#include <stddef.h>

typedef struct Jobs {
    /* Takes one job after another until none is left. */
    void (*take_all)(struct Jobs *jobs);
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t number);
    void *context;
} Jobs;

size_t os_core_count(void);
/* Runs `take_all` on that many threads, the caller's among them, and waits for them all. */
void os_work_on_threads(Jobs *jobs, size_t thread_count);

#endif
