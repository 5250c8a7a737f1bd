/* The inputs are polled. That needs no code for each system, and also works on network drives and
 * for files that are renamed over, missing or behind links. */
#include "cli/watch.h"

#include "base/text.h"
#include "io/inputs.h"

enum {
    POLL_MILLISECONDS = 80,
    /* An editor may save in several steps, or several files. */
    REST_MILLISECONDS = 40,
    /* A file that never comes to rest is used all the same. */
    MOST_RESTS = 25,
    /* With very many inputs, polling slows down to take only this share of the time. */
    IDLE_SHARE = 4,
};

void watch_check_inputs(Run *run) {
    const char *pipe = inputs_used_up(run->inputs);
    if (pipe) {
        diag_report(run->diag, CHECK_WATCH, span_of_file(run->arena, pipe),
                    "--watch cannot read a pipe or device again");
        diag_cure(run->diag, "save its content in a file, and name that");
    }
}

static const char *await_change(InputTable *inputs) {
    const char *changed = NULL;
    for (uint64_t cost = 0; !changed;) {
        os_sleep((unsigned)MAX(POLL_MILLISECONDS, cost * IDLE_SHARE));
        uint64_t start = os_milliseconds();
        changed = inputs_poll(inputs);
        cost = MIN(os_milliseconds() - start, 1000);
    }
    unsigned rests = 0;
    do {
        os_sleep(REST_MILLISECONDS);
    } while (inputs_poll(inputs) && ++rests < MOST_RESTS);
    return changed;
}

bool watch_wait(Run *run, bool is_quiet) {
    if (inputs_used_up(run->inputs)) {
        return false;
    }
    fflush(stdout);
    fputs(is_quiet ? "" : "crashspr: watching for changes; Ctrl-C ends it\n", stderr);
    fflush(stderr);
    const char *changed = await_change(run->inputs);
    if (!is_quiet) {
        Arena scratch = {0};
        fprintf(stderr, "\ncrashspr: %s changed\n", text_printable(&scratch, changed));
        fflush(stderr);
        arena_free(&scratch);
    }
    inputs_clear(run->inputs);
    return true;
}
