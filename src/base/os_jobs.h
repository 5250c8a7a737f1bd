/* Between os_run_parallel() and each system's threads. */
#ifndef CRASHSPR_BASE_OS_JOBS_H
#define CRASHSPR_BASE_OS_JOBS_H

#include <stddef.h>

typedef struct Jobs Jobs;

/* Takes one job after another until none is left. */
void jobs_work(Jobs *jobs);

size_t os_core_count(void);
/* Runs jobs_work() on that many threads, the caller's among them, and waits for them all. */
void os_work_on_threads(Jobs *jobs, size_t thread_count);

#endif
