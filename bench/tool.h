/* How the benchmark's tools end. */
#ifndef CRASHSPR_BENCH_TOOL_H
#define CRASHSPR_BENCH_TOOL_H

#include "diag/render.h"
#include "io/output.h"

/* Commits the files, prints the messages, frees the run and gives the exit status. */
static inline int tool_finish(Outputs *outputs) {
    Run *run = outputs->run;
    bool done = outputs_commit(outputs);
    Buffer messages = {.arena = run->arena};
    diag_render_text(run->diag, false, &messages);
    fputs(buffer_text(&messages), stderr);
    run_free(run);
    return done ? 0 : 1;
}

#endif
