/* Each fault of an animator gives one message, of the right check, at the right word. */
#include "animator/events.h"
#include "base/buffer.h"
#include "support/scripts.h"

/* Follows the first line of every script. */
#define HEAD "#animator A #input a b #body B #state S ART 0 1 loop "
#define WITH_V HEAD "#state V ART 2 3 loop "
#define BODY_C "#body C #state S ART 0 1 loop #swap C when b "

static Script compile_lines(const char *lines) {
    return compile_text(run, GAME_CRASH1, DIALECT_SPR,
                        arena_printf(run->arena, "#anim ART [Art_V] 10\n%s", lines));
}

/* A ^ stands before the place that the message must name. */
static const struct {
    CheckId check;
    const char *lines;
} faults[] = {
    {CHECK_FRAME_RANGE, HEAD "#state T ART 0 ^10 loop"},
    {CHECK_FRAME_RANGE, HEAD "#state T ART ^10 11 loop"},
    {CHECK_FRAME_RANGE, HEAD "#state T ART ^-1 1 loop"},
    {CHECK_FRAME_RANGE, HEAD "#state T ART 0 ^4294967297 by a"},
    {CHECK_FRAME_RANGE, HEAD "#state T ART 5 ^4 loop"},
    {CHECK_WAIT, HEAD "#state T ART 0 1 wait ^64 loop"},
    {CHECK_WAIT, HEAD "#state T ART 0 1 wait 1 ^0 loop"},
    {CHECK_WAIT, HEAD "#state T ART 0 2 ^wait 1 2 loop"},
    {CHECK_RANGE, HEAD "#action 0 x by a step ^0 S"},
    {CHECK_RANGE, HEAD "#action ^-1 x S"},
    {CHECK_RANGE, HEAD "#layer 1 when a > ^2147483648"},
    {CHECK_UNKNOWN_NAME, HEAD "#state T ^ARTS 0 1 loop #action 0 x T"},
    {CHECK_UNKNOWN_NAME, HEAD "#state T ART 0 1 once ^U"},
    {CHECK_UNKNOWN_NAME, HEAD "#state T ART 0 1 by ^z"},
    {CHECK_UNKNOWN_NAME, HEAD "#state T ART tag ^\"run\""},
    {CHECK_UNKNOWN_NAME, HEAD "#action 0 x ^T"},
    {CHECK_UNKNOWN_NAME, HEAD "#action 0 x by ^z step 1 S"},
    {CHECK_UNKNOWN_NAME, WITH_V "#variant ^T V when a"},
    {CHECK_UNKNOWN_NAME, WITH_V "#variant S V in ^C when a"},
    {CHECK_UNKNOWN_NAME, WITH_V "#variant S V when a !^z"},
    {CHECK_UNKNOWN_NAME, HEAD "#swap ^C when a"},
    {CHECK_UNKNOWN_NAME, HEAD "#clear a outside S ^T"},
    {CHECK_DUPLICATE_NAME, HEAD "#state ^S ART 0 1 loop"},
    {CHECK_DUPLICATE_NAME, HEAD "#input ^a"},
    {CHECK_DUPLICATE_NAME, HEAD "#body ^B #state S ART 0 1 loop"},
    {CHECK_DUPLICATE_NAME, HEAD "#action 0 x S #action 1 ^x S"},
    {CHECK_DUPLICATE_NAME, HEAD "#action 0 x S #action ^0 y S"},
    {CHECK_DUPLICATE_NAME, HEAD "#animator ^A #body B #state S ART 0 1 loop"},
    {CHECK_MISSING_STATE, WITH_V BODY_C "#action 0 x ^V"},
    {CHECK_MISSING_STATE, WITH_V BODY_C "#action 0 x by a step 1 S ^V"},
    {CHECK_MISSING_STATE, WITH_V BODY_C "#variant S ^V when a"},
    {CHECK_MISSING_STATE, WITH_V BODY_C "#variant S ^V in C when a"},
    {CHECK_MISSING_STATE, WITH_V "#body C #state S ART 0 1 once ^V #swap C when a"},
    {CHECK_MISSING_STATE, HEAD "#body C #state S ART 0 1 once ^T #state T hidden #swap C when a"},
    {CHECK_MISSING_STATE, HEAD "#body C #state ^T hidden #state S ART 0 1 once #swap C when a"},
    {CHECK_MISSING_STATE, "#animator A #input a #body B #state ^S hidden #body C #state T hidden "
                          "#swap C when a"},
    {CHECK_MISSING_STATE, "#animator ^A"},
    {CHECK_MISSING_STATE, "#animator A #body ^B #action 0 x S"},
    {CHECK_MISSING_STATE, HEAD "#tags ^ART #action 0 x RUN"},
    {CHECK_SYNTAX, "^#body B #state S ART 0 1 loop"},
    {CHECK_SYNTAX, "#animator A ^#state S ART 0 1 loop #state T hidden #action 0 x S"},
    {CHECK_SYNTAX, HEAD "#state T ART 0 1^"},
    {CHECK_SYNTAX, HEAD "#state T ART 0 1 ^lop"},
    {CHECK_SYNTAX, HEAD "#state T ART 0 1 loop ^S"},
    {CHECK_SYNTAX, HEAD "#state T ART 0 1 ^times 2 loop"},
    {CHECK_SYNTAX, HEAD "#state T ART 0 1 ^, loop #action 0 x T"},
    {CHECK_SYNTAX, HEAD "#action 0 x S ^when a"},
    {CHECK_SYNTAX, WITH_V "#variant S V^"},
    {CHECK_SYNTAX, HEAD "#clear a^"},
    {CHECK_SYNTAX, HEAD "#clear a outside S WHEN^"},
    {CHECK_SYNTAX, HEAD "#clear a outside S ^b > 1"},
    {CHECK_SYNTAX, HEAD "#state T ART 0 1 wait 1 ^wait 2 loop #action 0 x T"},
    {CHECK_SYNTAX, HEAD "#action 0 x by ^1"},
    {CHECK_UNREACHABLE, HEAD "#state ^T ART 0 1 once T"},
    {CHECK_UNREACHABLE, HEAD "#body ^C #state S ART 0 1 loop"},
    {CHECK_UNREACHABLE, WITH_V BODY_C "#state ^V hidden #variant S V in B when a"},
    {CHECK_UNREACHABLE, WITH_V "#variant S V when a ^#variant V S when b"},
    {CHECK_UNREACHABLE, HEAD "^#layer 1 when a !a"},
    {CHECK_UNREACHABLE, HEAD "^#clear b when a > 1 a < 3 a != 2"},
    {CHECK_HIDDEN_RULE, WITH_V "#variant S V when a ^#variant S S when b a"},
    {CHECK_HIDDEN_RULE, HEAD "#layer 1 when a ^#layer 2 when a > 5"},
    {CHECK_HIDDEN_RULE, HEAD "#layer 1 when a > 5 ^#layer 2 when a >= 5 a != 5"},
    {CHECK_HIDDEN_RULE, HEAD "#layer 1 when a <= 0 ^#layer 2 when !a"},
    {CHECK_HIDDEN_RULE, HEAD "#layer 1 ^#layer 2 when a"},
    {CHECK_HIDDEN_RULE, HEAD BODY_C "^#swap B when b == 1"},
    {CHECK_HIDDEN_RULE, WITH_V BODY_C "#state V hidden #variant S V in B when a "
                                      "#variant S V in C when a ^#variant S S when a"},
};

static const char *without_mark(const char *text, size_t *column) {
    *column = strcspn(text, "^") + 1;
    return arena_printf(run->arena, "%.*s%s", (int)*column - 1, text, text + *column);
}

static void assert_one_message(CheckId check, size_t column) {
    const Diag *diag = run->diag;
    ck_assert_msg(
        diag->messages.count == 1 && diag->messages.items[0].check == check &&
            diag->messages.items[0].place.column == column && diag->messages.items[0].cure,
        "expected one %s at column %zu: %.900s", check_info(check)->name, column, messages_of(run));
}

START_TEST(one_fault_gives_one_message) {
    size_t column;
    compile_lines(without_mark(faults[_i].lines, &column));
    assert_one_message(faults[_i].check, column);
}
END_TEST

static const char *const sound[] = {
    HEAD "#state T ART 9 9 wait 63 hold #action 0 x T",
    "#animator A #action 0 x T #variant S T when a #body B #state S ART 0 1 once T "
    "#state T hidden #input a",
    WITH_V BODY_C "#variant S V in B when a",
    WITH_V "#variant S V when a b #variant S V when a #variant S S when b",
    WITH_V BODY_C "#state V hidden #variant S V in B when a #variant S V when a",
    HEAD "#layer 1 when a > 5 #layer 2 when a >= 5 #layer 3 when a != 7 #layer 4",
    HEAD "#clear a when b #clear a when b > 1",
    HEAD "#state KEEP hidden #state BY hidden #action 0 x KEEP #action 1 y BY",
    HEAD "#state T hidden 0 0 hold #action 0 x T #anim hidden [Art_V] 1",
    HEAD "#animator Z #input a #body B #state S ART 0 1 loop",
};

START_TEST(sound_animators_give_no_message) {
    Script script = compile_lines(sound[_i]);
    ck_assert_str_eq(messages_of(run), "");
    ck_assert_uint_gt(script.animators->count, 0);
}
END_TEST

/* A keyword takes any letter case, unless something is declared with that spelling. */
START_TEST(declared_names_win_over_keywords) {
    Script script = compile_lines(HEAD "#action 0 x Keep #action 1 y KEEP #layer 1 WHEN a "
                                       "#clear a OUTSIDE S WHEN When b > 1 #action 2 z WHEN "
                                       "#state KEEP HIDDEN #state WHEN ART 0 1 WAIT 2 LOOP");
    ck_assert_str_eq(messages_of(run), "");
    const Animator *animator = script.animators->items;
    ck_assert_uint_eq(animator->actions.items[0].states.count, 0);
    ck_assert_uint_eq(animator->actions.items[1].states.count, 1);
    ck_assert_uint_eq(animator->layers.items[0].conditions.count, 1);
    ck_assert_uint_eq(animator->clears.items[0].spared.count, 2);
    ck_assert_uint_eq(animator->clears.items[0].conditions.count, 1);
}
END_TEST

START_TEST(a_faulty_animation_gives_no_second_message) {
    Script script = compile_lines("#anim BAD [Art_V] x\n" HEAD "#state T BAD 0 5 loop");
    ck_assert_msg(run->diag->messages.count == 1, "%.900s", messages_of(run));
    ck_assert_uint_eq(script.animators->count, 0);
}
END_TEST

static const struct {
    const char *before, *after;
    unsigned most;
} lists[] = {
    {"#input i", "", LIMIT_INPUTS - 2},
    {"#body B", " #state S hidden", LIMIT_BODIES - 1},
    {"#layer 1 when a == ", "", LIMIT_RULES},
};

START_TEST(lists_stop_at_their_limits) {
    Buffer text = {.arena = run->arena};
    buffer_puts(&text, HEAD "\n");
    for (unsigned i = 0; i <= lists[_i].most; i++) {
        if (i == lists[_i].most) {
            compile_lines(buffer_text(&text));
            ASSERT_NO_ERRORS(run);
        }
        buffer_printf(&text, "%s%u%s\n", lists[_i].before, i, lists[_i].after);
    }
    compile_lines(buffer_text(&text));
    ck_assert_uint_eq(reported(run, CHECK_LIMIT), 1);
    ck_assert_uint_eq(run->diag->error_count, 1);
}
END_TEST

static const struct {
    CheckId check;
    const char *lines;
} bad_events[] = {
    {CHECK_UNKNOWN_NAME, "0 set ^y"},   {CHECK_UNKNOWN_NAME, "0 start ^4294967299"},
    {CHECK_UNKNOWN_NAME, "0 ^z = 1"},   {CHECK_RANGE, "^-1 set x"},
    {CHECK_RANGE, "0 a = ^2147483648"}, {CHECK_SYNTAX, "0 ^a 1"},
    {CHECK_SYNTAX, "0 a ^== 1"},        {CHECK_SYNTAX, "0 set^"},
    {CHECK_SYNTAX, "0 set x ^x"},       {CHECK_SYNTAX, "^set x"},
};

START_TEST(one_bad_event_gives_one_message) {
    Script script = compile_lines(HEAD "#action 3 x S");
    size_t column;
    EventList events;
    const char *path = scratch_text("events", without_mark(bad_events[_i].lines, &column));
    ck_assert(!events_read(run, &script.animators->items[0], path, &events));
    assert_one_message(bad_events[_i].check, column);
}
END_TEST

/* Whatever is left of a script with words missing or changed, what is accepted can be run. */
START_TEST(an_accepted_animator_always_has_a_state_to_show) {
    static const char whole[] =
        WITH_V "#state T ART 1 2 once U #state U ART 3 4 once #body C #state U hidden once "
               "#state S ART 0 1 once T #state T ART 0 3 by a #swap C when b "
               "#variant S V in B when a #action 0 x T #action 1 y by a step 1 S U ";
    Random random = {(uint64_t)_i};
    size_t accepted = 0;
    for (unsigned round = 0; round < 200; round++) {
        Buffer text = {.arena = run->arena};
        for (const char *word = whole; *word; word += strcspn(word, " ") + 1) {
            unsigned fate = random_between(&random, 0, 99);
            if (fate < 15 && word[1] == ' ' && strchr("STUV", *word)) {
                buffer_printf(&text, "%c ", "STUV"[fate % 4]);
            } else if (fate > 0) {
                buffer_append(&text, word, strcspn(word, " ") + 1);
            }
        }
        Script script = compile_lines(buffer_text(&text));
        for (size_t i = 0; script.animators && i < script.animators->count; i++, accepted++) {
            const Animator *animator = &script.animators->items[i];
            Playback playback = playback_start(animator);
            for (unsigned tick = 0; tick < 100; tick++) {
                Shown shown;
                playback.inputs[tick % 2] = (int32_t)random_between(&random, 0, 2) / 2;
                playback = playback_step(animator, playback, &shown);
                ck_assert_uint_le(shown.frame, 4);
            }
        }
    }
    ck_assert_uint_gt(accepted, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, one_fault_gives_one_message, 0, COUNT_OF(faults));
    tcase_add_loop_test(tests, sound_animators_give_no_message, 0, COUNT_OF(sound));
    tcase_add_test(tests, declared_names_win_over_keywords);
    tcase_add_test(tests, a_faulty_animation_gives_no_second_message);
    tcase_add_loop_test(tests, lists_stop_at_their_limits, 0, COUNT_OF(lists));
    tcase_add_loop_test(tests, one_bad_event_gives_one_message, 0, COUNT_OF(bad_events));
    tcase_add_loop_test(tests, an_accepted_animator_always_has_a_state_to_show, 0, 4);
}
