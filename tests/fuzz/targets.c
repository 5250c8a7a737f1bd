#include "fuzz/targets.h"

#include "diag/render.h"
#include "fuzz/shared.h"

static const FuzzTarget *target_at(size_t number) {
    static const FuzzTarget *const tables[] = {script_targets, code_targets, level_targets,
                                               art_targets, disc_targets};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        for (const FuzzTarget *target = tables[i]; target->name; target++) {
            if (number-- == 0) {
                return target;
            }
        }
    }
    return NULL;
}

size_t fuzz_target_count(void) {
    size_t count = 0;
    while (target_at(count)) {
        count++;
    }
    return count;
}

const char *fuzz_target_name(size_t target) {
    return target_at(target)->name;
}

bool fuzz_target_run(size_t target, const char *folder, Bytes input) {
    Run *run = run_new(NULL);
    bool is_accepted = target_at(target)->read(run, folder, input);
    Buffer messages = {.arena = run->arena};
    diag_render_text(run->diag, false, &messages);
    diag_render_json(run->diag, &messages);
    for (size_t i = 0; i < messages.size; i++) {
        REQUIRE(messages.data[i] >= ' ' || messages.data[i] == '\n');
    }
    run_free(run);
    return is_accepted;
}
