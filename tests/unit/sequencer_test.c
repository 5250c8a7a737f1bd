/* The tick rules, case by case and as properties of random animators. */
#include "animator/events.h"
#include "base/buffer.h"
#include "support/scripts.h"

static const Animator *animator_of(const char *lines) {
    const char *text = arena_printf(
        run->arena, "#anim ART [Art_V] 100\n#animator A\n#input a b c\n#body B0\n%s", lines);
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR, text);
    ASSERT_NO_ERRORS(run);
    return &script.animators->items[0];
}

/* Each row's frames are worked out from the rules. A hidden state shows as '-'. */
static const struct {
    const char *lines, *events, *frames;
} cases[] = {
    {"#state S ART 3 5 loop", "", "3 4 5 3 4 5 3"},
    {"#state S ART 3 4 wait 3 loop", "", "3 3 3 4 4 4 3"},
    {"#state S ART 3 5 wait 1 3 2 loop", "", "3 4 4 4 5 5 3"},
    {"#state S ART 3 5 hold", "", "3 4 5 5 5"},
    {"#state S ART 3 6 pingpong", "", "3 4 5 6 5 4 3 4 5 6 5"},
    {"#state S ART 3 4 wait 2 pingpong", "", "3 3 4 4 3 3 4"},
    {"#state S ART 3 3 pingpong", "", "3 3 3"},
    {"#state S ART 3 5 reverse loop", "", "5 4 3 5"},
    {"#state S ART 3 5 wait 2 1 1 reverse pingpong", "", "5 4 3 3 4 5 4"},
    {"#state S ART 3 4 times 2 hold", "", "3 4 3 4 4 4"},
    {"#state S ART 3 5 pingpong hold", "", "3 4 5 4 3 3 3"},
    {"#state S ART 3 5 pingpong times 3 once T #state T ART 9 9 hold", "", "3 4 5 4 3 4 5 9"},
    {"#state S ART 3 4 once", "", "3 4 3 4"},
    {"#state S ART 0 0 once T #state T hidden wait 2 once", "", "0 - - 0 -"},
    {"#state S ART 4 6 by a step 10", "1 a = 9\n2 a = 10\n3 a = 999\n4 a = -11", "4 4 5 6 4"},
    /* At first there is no current action, so even the playing state's own restarts it. */
    {"#state S ART 0 9 loop #action 0 s S", "2 set s\n4 set 0\n5 start s", "0 1 0 1 2 0 1"},
    /* An action stays current after its state has ended. */
    {"#state S ART 0 9 loop #state T ART 20 20 once #action 1 t T", "1 set t\n3 set t\n5 start t",
     "0 20 0 1 2 20 0"},
    {"#state S ART 0 9 loop #action 0 s S #action 1 k keep", "0 set s\n2 start k\n4 set s",
     "0 1 2 3 0 1"},
    /* Lines of one tick apply in their order, wherever they stand in the file. */
    {"#state S ART 0 0 hold #state T ART 1 1 hold #action 0 x by a step 2 S T",
     "2 a = -7\n1 start x\n0 start x\n0 a = 2\n2 start x", "0 1 0"},
    /* A value that comes and goes within a tick, or picks the same variant, restarts nothing. */
    {"#state S ART 0 9 loop #state V ART 20 29 loop #variant S V when a",
     "1 a = 1\n1 a = 0\n2 a = 1\n4 a = 2\n5 a = 0", "0 1 20 21 22 0"},
    /* So does a second rule that shows the same state; entering a state does restart it. */
    {"#state S ART 0 9 loop #state T ART 9 9 hold #state V ART 20 29 loop #action 0 t T "
     "#variant S V when a #variant S V when b #variant T V when b",
     "0 a = 1\n0 b = 1\n1 a = 0\n3 set t", "20 21 22 20 21"},
    /* A variant ends in its own way. */
    {"#state S ART 0 9 loop #state V ART 20 21 once T #state T ART 30 30 hold #variant S V when a",
     "1 a = 1", "0 20 21 30 30"},
    /* `once` returns to the first state of the body that is shown. */
    {"#state S ART 0 0 hold #state T ART 1 1 hold #body B1 #state T ART 11 11 hold "
     "#state S ART 10 10 once #swap B1 when a",
     "1 a = 1\n3 a = 0", "0 10 11 1"},
    {"#state S ART 0 9 loop #body B1 #state S ART 10 19 loop #body B2 #state S ART 20 29 loop "
     "#swap B1 when a > 1 #swap B2 when a",
     "2 a = 1\n4 a = 2\n5 a = 3", "0 1 20 21 10 11"},
    /* An input is cleared before the choice is made, and stays so. */
    {"#state S ART 0 9 loop #state V ART 20 29 loop #variant S V when a #clear a when b",
     "0 a = 1\n2 b = 1\n3 b = 0", "20 21 0 1 2"},
};

START_TEST(frames_follow_the_rules) {
    const Animator *animator = animator_of(cases[_i].lines);
    EventList events;
    events_read(run, animator, scratch_text("events", cases[_i].events), &events);
    ASSERT_NO_ERRORS(run);
    Player player = player_new(animator, events);
    Buffer frames = {.arena = run->arena};
    while (frames.size < strlen(cases[_i].frames)) {
        Shown shown = player_tick(&player);
        buffer_puts(&frames, frames.size ? " " : "");
        if (shown.state->animation == NO_ANIMATION) {
            buffer_puts(&frames, "-");
        } else {
            buffer_printf(&frames, "%u", shown.frame);
        }
    }
    ck_assert_str_eq(buffer_text(&frames), cases[_i].frames);
}
END_TEST

enum { STATES = 5, ACTIONS = 4, INPUTS = 3, TICKS = 400, SEEDS = 40 };

static const char *pick(Random *random, const char *const *words, size_t count) {
    return words[random_between(random, 0, (unsigned)count - 1)];
}

static const char *any_state(Random *random) {
    return arena_printf(run->arena, "S%u", random_between(random, 0, STATES - 1));
}

static void write_random_body(Random *random, Buffer *out) {
    static const char *const manners[] = {"loop",
                                          "wait 3 hold",
                                          "pingpong",
                                          "once",
                                          "wait 2 reverse once S1",
                                          "reverse pingpong times 3 once S2",
                                          "times 2 hold",
                                          "by a step 2"};
    for (unsigned state = 0; state < STATES; state++) {
        unsigned first = random_between(random, 0, 95);
        unsigned last = first + random_between(random, 0, 4);
        buffer_printf(out, "#state S%u ART %u %u %s\n", state, first, last,
                      pick(random, manners, COUNT_OF(manners)));
    }
}

static const Animator *random_animator(Random *random) {
    static const char *const tests[] = {"a", "!b", "c > 2", "a b <= 1", "c == -1", "b != 3 !a"};
    Buffer out = {.arena = run->arena};
    write_random_body(random, &out);
    buffer_puts(&out, "#body B1\n");
    write_random_body(random, &out);
    buffer_printf(&out, "#swap B1 when %s\n", pick(random, tests, COUNT_OF(tests)));
    buffer_printf(&out, "#clear b outside %s\n", any_state(random));
    buffer_puts(&out, "#action 0 stay keep\n#action 1 pick by c step 2 S3 S4 S0\n");
    for (unsigned action = 2; action < ACTIONS; action++) {
        buffer_printf(&out, "#action %u x%u %s\n", action, action, any_state(random));
    }
    for (unsigned count = random_between(random, 0, 6); count > 0; count--) {
        buffer_printf(&out, "#variant %s ", any_state(random));
        buffer_puts(&out, any_state(random));
        buffer_printf(&out, "%s when %s\n", count % 2 ? "" : " in B1",
                      pick(random, tests, COUNT_OF(tests)));
    }
    return animator_of(buffer_text(&out));
}

static Playback after_random_events(Random *random, const Animator *animator, Playback playback) {
    while (random_between(random, 0, 4) == 0) {
        Event event = {.kind = (EventKind)random_between(random, EVENT_SET, EVENT_INPUT)};
        event.target =
            random_between(random, 0, event.kind == EVENT_INPUT ? INPUTS - 1 : ACTIONS - 1);
        event.value = (int32_t)random_between(random, 0, 12) - 3;
        playback = playback_apply(animator, playback, event);
    }
    return playback;
}

START_TEST(a_shown_frame_lies_in_its_states_range) {
    Random random = {(uint64_t)_i};
    const Animator *animator = random_animator(&random);
    Playback playback = playback_start(animator);
    size_t strays = 0;
    for (unsigned tick = 0; tick < TICKS; tick++) {
        Shown shown;
        playback =
            playback_step(animator, after_random_events(&random, animator, playback), &shown);
        strays += shown.frame < shown.state->first || shown.frame > shown.state->last ||
                  body_state(shown.body, shown.state->name_index) != shown.state;
    }
    ck_assert_uint_eq(strays, 0);
}
END_TEST

/* Runs the same random events twice, once with `meddle` before every tick, and counts the ticks
 * that differ. */
static size_t ticks_changed_by(int seed, Playback (*meddle)(const Animator *, Playback)) {
    Random random = {(uint64_t)seed};
    const Animator *animator = random_animator(&random);
    Random twin = random;
    Playback plain = playback_start(animator);
    Playback meddled = plain;
    size_t changed = 0;
    for (unsigned tick = 0; tick < TICKS; tick++) {
        Shown expected;
        Shown shown;
        plain = playback_step(animator, after_random_events(&random, animator, plain), &expected);
        meddled = meddle(animator, after_random_events(&twin, animator, meddled));
        meddled = playback_step(animator, meddled, &shown);
        changed += shown.state != expected.state || shown.frame != expected.frame;
    }
    return changed;
}

static Playback ask_again(const Animator *animator, Playback playback, EventKind kind) {
    Event event = {.kind = kind, .target = playback.action};
    return playback.action == NO_INDEX ? playback : playback_apply(animator, playback, event);
}

static Playback set_again(const Animator *animator, Playback playback) {
    return ask_again(animator, playback, EVENT_SET);
}

static Playback start_again(const Animator *animator, Playback playback) {
    return ask_again(animator, playback, EVENT_START);
}

static Playback write_inputs_again(const Animator *animator, Playback playback) {
    for (size_t input = 0; input < INPUTS; input++) {
        Event event = {.kind = EVENT_INPUT, .target = input, .value = playback.inputs[input]};
        playback = playback_apply(animator, playback, event);
    }
    return playback;
}

START_TEST(repeating_set_changes_nothing_but_repeating_start_does) {
    ck_assert_uint_eq(ticks_changed_by(_i, set_again), 0);
    ck_assert_uint_gt(ticks_changed_by(_i, start_again), 0);
}
END_TEST

START_TEST(writing_a_present_value_changes_nothing) {
    ck_assert_uint_eq(ticks_changed_by(_i, write_inputs_again), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, frames_follow_the_rules, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, a_shown_frame_lies_in_its_states_range, 0, SEEDS);
    tcase_add_loop_test(tests, repeating_set_changes_nothing_but_repeating_start_does, 0, SEEDS);
    tcase_add_loop_test(tests, writing_a_present_value_changes_nothing, 0, SEEDS);
}
