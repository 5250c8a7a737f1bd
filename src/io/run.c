#include "io/run.h"

typedef struct {
    Run run;
    Arena arena;
    Diag diag;
} OwnedRun;

Run *run_new(const Run *parent) {
    Arena arena = {0};
    OwnedRun *owned = ARENA_NEW(&arena, OwnedRun, 1);
    owned->arena = arena;
    owned->diag.arena = &owned->arena;
    if (parent) {
        owned->diag.allowed = parent->diag->allowed;
        owned->diag.warnings_are_errors = parent->diag->warnings_are_errors;
    }
    owned->run = (Run){.arena = &owned->arena, .diag = &owned->diag};
    return &owned->run;
}

void run_free(Run *run) {
    /* The arena's own header lies in the memory that is being freed. */
    Arena arena = *run->arena;
    arena_free(&arena);
}

void run_absorb(Run *run, Run *child) {
    diag_absorb(run->diag, child->diag);
    for (size_t i = 0; i < child->inputs.count; i++) {
        InputFile input = child->inputs.items[i];
        input.path = arena_string(run->arena, input.path);
        *ARRAY_PUSH(run->arena, &run->inputs) = input;
    }
    run_free(child);
}
