#include "base/os_jobs.h"

#include "base/os.h"

static void take_all(Jobs *jobs) {
    for (size_t number; (number = atomic_fetch_add(&jobs->next, 1)) < jobs->count;) {
        jobs->work(jobs->context, number);
    }
}

void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t number),
                     void *context) {
    Jobs jobs = {.take_all = take_all, .count = count, .work = work, .context = context};
    size_t cores = os_core_count();
    os_work_on_threads(&jobs, MIN(MIN(count, most_threads), cores));
}
