/* The code of an animator does what the sequencer does, and that of a behaviour what its line says.
 */
#include "animator/code.h"
#include "animator/sequencer.h"
#include "compile/compile.h"
#include "support/scripts.h"
#include "support/tree_runner.h"

static TreeRunner runner_of(const Script *script) {
    ASSERT_NO_ERRORS(run);
    CodeTree *tree = ARENA_NEW(run->arena, CodeTree, 1);
    make_code(run->arena, script, tree);
    return runner_new(tree);
}

static const char *name_of(const Animator *animator, const char *word) {
    return arena_printf(run->arena, "%s_%s", animator->name, word);
}

static Event random_event(const Animator *animator, Random *random) {
    static const int32_t values[] = {0, 0, 0, 1, 2, 3, 91, 128, 300, 700, -5, INT32_MAX, INT32_MIN};
    EventKind kind = random_between(random, EVENT_SET, EVENT_INPUT);
    size_t count = kind == EVENT_INPUT ? animator->inputs.count : animator->actions.count;
    size_t target = random_between(random, 0, (unsigned)count - 1);
    return (Event){0, kind, target, values[random_between(random, 0, COUNT_OF(values) - 1)]};
}

static void apply(TreeRunner *runner, const Animator *animator, Event event) {
    if (event.kind == EVENT_INPUT) {
        *runner_place(runner, name_of(animator, animator->inputs.items[event.target])) =
            event.value;
    } else {
        runner_call(runner, name_of(animator, event.kind == EVENT_SET ? "Set" : "Start"),
                    animator->actions.items[event.target].number);
    }
}

static void assert_follows_the_sequencer(const Script *script) {
    TreeRunner runner = runner_of(script);
    const Animator *animator = &script->animators->items[0];
    Playback playback = playback_start(animator);
    Random random = {7};
    runner_call(&runner, name_of(animator, "Init"), 0);
    for (int tick = 0; tick < 3000; tick++) {
        while (random_between(&random, 0, 5) == 0) {
            Event event = random_event(animator, &random);
            playback = playback_apply(animator, playback, event);
            apply(&runner, animator, event);
        }
        Shown shown;
        playback = playback_step(animator, playback, &shown);
        runner_call(&runner, name_of(animator, "Tick"), 0);
        size_t animation = shown.state->animation;
        int32_t address = animation == NO_ANIMATION
                              ? 0
                              : runner_animation(script->animations.items[animation].offset);
        int32_t layer =
            animator->layers.count ? *runner_place(&runner, name_of(animator, "Layer")) : 0;
        if (*runner_place(&runner, "animseq") != address ||
            *runner_place(&runner, "animframe") != (int32_t)shown.frame * 256 ||
            layer != shown.layer) {
            ck_abort_msg("tick %d is not frame %u of %s", tick, shown.frame, shown.state->name);
        }
    }
}

START_TEST(the_examples_follow_the_sequencer) {
    const char *path =
        source_path(_i ? "examples/animators/talker.spr" : "examples/animators/platform.spr");
    Compilation result;
    ck_assert(compile_scripts(run, &(CompileOptions){0}, &(StringList){&path, 1, 1}, &result));
    assert_follows_the_sequencer(&result.scripts.items[0]);
}
END_TEST

START_TEST(every_manner_follows_the_sequencer) {
    Script script = compile_text(
        run, GAME_CRASH1, DIALECT_SPR,
        "#anim ART [Art_V] 100\n#animator A\n#input a b\n#body B\n"
        "#state S0 ART 3 5 wait 1 3 2 reverse loop\n#state S1 ART 3 6 reverse pingpong\n"
        "#state S2 ART 3 5 pingpong times 3 once S3\n#state S3 ART 7 8 times 2 hold\n"
        "#state S4 ART 4 9 by a step 100\n#state S5 hidden wait 2 once S1\n"
        "#action 0 s0 S0\n#action 1 s1 S1\n#action 2 s2 S2\n#action 3 s4 S4\n#action 9 s5 S5\n"
        "#action 5 far by a step 2000000000 S0 S1 S2\n"
        "#variant S0 S1 when a >= 128 b <= 2\n#variant S0 S2 when !a b != 1\n"
        "#clear b outside S0 S1 S2 when a < 3\n#layer -4 when b == 3\n");
    assert_follows_the_sequencer(&script);
}
END_TEST

#define TEX(size) "#tex 0x808080 0 3 0 64 1 0 " size "\n"
#define SQUARE "#sprite A [PageT]\n" TEX("32 32") TEX("32 32")

/* 96 for each texel, so that 32 texels are three quarters of a sprite's 400 units. */
static const struct {
    const char *lines;
    size_t frames;
    const char *log;
} behaviours[] = {
    {SQUARE "#behavior decoration A", 5, "3072:3072 0*3 1*3 0*3 1*3 0*3 "},
    {SQUARE "#behavior pickup A wait 63 scale 50", 3, "1536:1536 0*63! 1*63! 0*63! "},
    {"#sprite A [PageT]\n" TEX("16 64") TEX("32 8") TEX("32 8") "#behavior decoration A scale 150",
     4, "2304:9216 0*3 4608:1152 1*3 2*3 2304:9216 0*3 "},
    {"#fraganim A [PageT] 1\n#frag 0x808080 0 3 0 64 1 0 32 32 -96 -96 96 96\n"
     "#behavior decoration A",
     2, "6400:6400 0*3 0*3 "},
    {"#sprite ART [PageT]\n" TEX("16 32") TEX("32 32") "#behavior pickup A\n#animator A\n#body B\n"
                                                       "#state S ART 0 1 once T\n"
                                                       "#state T hidden once",
     4, "1536:3072 0*1! 3072:3072 1*1! 0*1 1536:3072 0*1! "},
};

START_TEST(a_behaviour_plays_its_frames_in_their_proportions) {
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR, behaviours[_i].lines);
    TreeRunner runner = runner_of(&script);
    ck_assert_str_eq(runner_play(&runner, "A_Run", PART_CODE, behaviours[_i].frames),
                     behaviours[_i].log);
    ck_assert_int_eq(*runner_place(&runner, "animseq"), runner_animation(0));
}
END_TEST

START_TEST(a_frame_lasts_as_long_as_in_the_art) {
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR,
                                 SQUARE TEX("32 32") TEX("32 32") "#behavior decoration A");
    static const unsigned milliseconds[] = {5, 4500, 150};
    for (size_t i = 0; i < COUNT_OF(milliseconds); i++) {
        *ARRAY_PUSH(run->arena, &script.animations.items[0].durations) = milliseconds[i];
    }
    TreeRunner runner = runner_of(&script);
    ck_assert_str_eq(runner_play(&runner, "A_Run", PART_CODE, 7),
                     "3072:3072 0*1 1*63 1*63 1*9 2*5 3*3 0*1 ");
}
END_TEST

START_TEST(a_pickup_gives_its_fruit_and_stays_gone) {
    Script script = compile_text(run, GAME_CRASH1, DIALECT_SPR,
                                 SQUARE "#behavior pickup A\n#behavior pickup A gives 100\n"
                                        "#behavior pickup A gives 0");
    TreeRunner runner = runner_of(&script);
    *runner_place(&runner, "player") = 7;
    *runner_place(&runner, "A_Taken_2") = 3;
    ck_assert_str_eq(runner_play(&runner, "A_Run_2", PART_TRANS, 1), "changestateif(3,0,0) ");
    *runner_place(&runner, "collider") = 7;
    ck_assert_str_eq(runner_play(&runner, "A_Run_2", PART_TRANS, 1), "changestateif(3,1,0) ");
    ck_assert_str_eq(runner_play(&runner, "A_Taken", PART_CODE, 1),
                     "sendevent(512,7,256) entitysetspawn(0,0,0) ");
    ck_assert_str_eq(runner_play(&runner, "A_Taken_2", PART_CODE, 1),
                     "sendevent(512,7,25600) entitysetspawn(0,0,0) ");
    ck_assert_str_eq(runner_play(&runner, "A_Taken_3", PART_CODE, 1), "entitysetspawn(0,0,0) ");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_examples_follow_the_sequencer, 0, 2);
    tcase_add_test(tests, every_manner_follows_the_sequencer);
    tcase_add_loop_test(tests, a_behaviour_plays_its_frames_in_their_proportions, 0,
                        COUNT_OF(behaviours));
    tcase_add_test(tests, a_frame_lasts_as_long_as_in_the_art);
    tcase_add_test(tests, a_pickup_gives_its_fruit_and_stays_gone);
}
