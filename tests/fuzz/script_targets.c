#include "animator/events.h"
#include "fuzz/shared.h"
#include "recipe/recipe.h"

static bool read_script(Run *run, const char *folder, Bytes input) {
    bool is_accepted = false;
    fuzz_supply_art(run, folder);
    for (Dialect dialect = DIALECT_SPR; dialect <= DIALECT_GOOC; dialect++) {
        Run *trial = run_new(NULL);
        Compilation result = fuzz_compile(trial, folder, dialect, input);
        if (trial->diag->error_count == 0) {
            fuzz_require_round_trip(trial, folder, &result.scripts.items[0]);
            is_accepted = true;
        }
        run_absorb(run, trial);
    }
    return is_accepted;
}

static bool read_recipe(Run *run, const char *folder, Bytes input) {
    recipe_read(run, &(ScriptSettings){.level = '9'}, fuzz_save(run, folder, "a.level", input));
    return run->diag->error_count == 0;
}

static bool read_events(Run *run, const char *folder, Bytes input) {
    Compilation result = fuzz_compile(
        run, folder, DIALECT_SPR,
        bytes_of(
            "#anim A [Wk10V] 9 #animator H #input talk rise #body B #state S A 0 3 loop "
            "#state T A 4 5 wait 2 once #state U A 6 8 pingpong #action 0 idle S "
            "#action 5 climb by rise step 128 T U #action 17 resume keep #variant S U when talk"));
    REQUIRE(run->diag->error_count == 0);
    const Animator *animator = result.scripts.items[0].animators->items;
    EventList events = {0};
    if (!events_read(run, animator, fuzz_save(run, folder, "a.events", input), &events)) {
        return false;
    }
    Player player = player_new(animator, events);
    for (int tick = 0; tick < 40; tick++) {
        Shown shown = player_tick(&player);
        REQUIRE(shown.frame >= shown.state->first && shown.frame <= shown.state->last);
    }
    return true;
}

const FuzzTarget script_targets[] = {
    {"script", read_script}, {"recipe", read_recipe}, {"events", read_events}, {0}};
