#include "io/run.h"

#include "io/inputs.h"
#include "io/staging.h"

typedef struct {
    Run run;
    Arena arena;
    Diag diag;
    bool owns_files;
} OwnedRun;

Run *run_new(const Run *parent) {
    Arena arena = {0};
    OwnedRun *owned = ARENA_NEW(&arena, OwnedRun, 1);
    owned->arena = arena;
    owned->diag.arena = &owned->arena;
    owned->owns_files = !parent;
    if (parent) {
        owned->diag.allowed = parent->diag->allowed;
        owned->diag.warnings_are_errors = parent->diag->warnings_are_errors;
    }
    owned->run = (Run){.arena = &owned->arena,
                       .diag = &owned->diag,
                       .inputs = parent ? parent->inputs : inputs_new(&owned->arena),
                       .staging = parent ? parent->staging : staging_new(&owned->arena)};
    return &owned->run;
}

void run_free(Run *run) {
    if (((OwnedRun *)run)->owns_files) {
        inputs_free(run->inputs);
        staging_free(run->staging);
    }
    /* The arena's own header lies in the memory that is being freed. */
    Arena arena = *run->arena;
    arena_free(&arena);
}

void run_absorb(Run *run, Run *child) {
    diag_absorb(run->diag, child->diag);
    run_free(child);
}
