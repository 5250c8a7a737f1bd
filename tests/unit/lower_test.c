/* Each operand of a line reaches its own place in the model. */
#include "lower/lower.h"
#include "parser/parse.h"
#include "recipe/recipe.h"
#include "support/support.h"

static RecipeStep step_of(const char *line) {
    Recipe recipe = recipe_read(run, &(ScriptSettings){0}, scratch_text("a.level", line));
    ck_assert_str_eq(messages_of(run), "");
    ck_assert_uint_eq(recipe.steps.count, 1);
    return recipe.steps.items[0];
}

static Script script_of(const char *text) {
    Bytes bytes = {(const uint8_t *)text, strlen(text)};
    Tree tree = parse_file(run, &(ScriptSettings){0}, "a.spr", &bytes, LANGUAGE_SPR);
    Script script = {.game = GAME_CRASH1};
    lower_script(run, &tree, &script);
    ck_assert_str_eq(messages_of(run), "");
    return script;
}

static const char *point_text(GivenPoint given) {
    WorldPoint point = given.point;
    return arena_printf(run->arena, "%d %d %d", (int)point.x, (int)point.y, (int)point.z);
}

START_TEST(an_object_takes_its_options_in_any_order) {
    ObjectLine line =
        step_of("#OBJECT \"a coin\" [CoinC] 2 AT 1 -2 3 loads [CoinT] [CoinV] args -1 "
                "0xFFFFFFFF flags 3 path 4 5 6 7 8 9 like 8 in [a0_9Z] id 9")
            .object;
    ck_assert(line.verb == OBJECT_ADD && line.subtype.value == 2 && !line.behavior);
    ck_assert_str_eq(line.label, "a coin");
    ck_assert_str_eq(eid_name(line.program.eid).text, "CoinC");
    ck_assert_str_eq(eid_name(line.zone.eid).text, "a0_9Z");
    ck_assert_str_eq(point_text(line.place), "1 -2 3");
    ck_assert(line.id.value == 9 && line.like.value == 8 && line.flags.value == 3);
    ck_assert(line.path.count == 2 && line.arguments.count == 2 && line.loads.count == 2);
    ck_assert_str_eq(point_text(line.path.items[1]), "7 8 9");
    ck_assert(line.arguments.items[0].value == -1 && line.arguments.items[1].value == UINT32_MAX);
    ck_assert_str_eq(eid_name(line.loads.items[1].eid).text, "CoinV");
}
END_TEST

START_TEST(keywords_serve_as_labels_and_behaviours) {
    ObjectLine line = step_of("#object path [CoinC] at at 1 2 3").object;
    ck_assert_str_eq(line.label, "path");
    ck_assert_str_eq(line.behavior, "at");
    ck_assert(line.subtype.is_given && !line.id.is_given && !line.has_path);
}
END_TEST

START_TEST(edits_name_an_id_or_a_program) {
    ObjectLine line = step_of("#move 7 by 1 2 3").object;
    ck_assert(line.verb == OBJECT_MOVE && line.which_id.value == 7 && line.is_relative);
    line = step_of("#move 7 to 1 2 3 in [a0_9Z]").object;
    ck_assert(!line.is_relative && line.zone.is_given);
    line = step_of("#change [CoinC] to [GoldC] 1 args").object;
    ck_assert(line.verb == OBJECT_CHANGE && line.which_program.is_given && !line.which_id.is_given);
    ck_assert_str_eq(eid_name(line.program.eid).text, "GoldC");
    ck_assert(line.has_arguments && line.arguments.count == 0 && !line.has_loads);
    line = step_of("#delete 0").object;
    ck_assert(line.verb == OBJECT_DELETE && line.which_id.is_given);
}
END_TEST

START_TEST(a_script_line_may_end_in_code) {
    ck_assert(step_of("#script \"a.gooc\" Code").compiles_code);
    ck_assert(!step_of("#script \"a.gooc\"").compiles_code);
}
END_TEST

START_TEST(a_picture_has_its_rectangles) {
    PictureLine line =
        step_of("#picture \"a.png\" [PageT] 8 1 2 3 \"F123456789abcdef\" 1 2 3 4 504 120 8 8")
            .picture;
    ck_assert(line.depth == DEPTH_8_BIT && line.clut_x == 1 && line.clut_y == 2);
    ck_assert(line.blend == BLEND_SOLID && line.digest == 0xF123456789ABCDEF);
    ck_assert(line.rectangles.count == 2 && line.rectangles.items[1].x == 504);
    TexelBox first = line.rectangles.items[0];
    ck_assert(first.x == 1 && first.y == 2 && first.width == 3 && first.height == 4);
}
END_TEST

#define CUTTING                                                                                    \
    "\"a.png\" keep_order chars \"01\" key 0xFF00FE layer \"L\" frames 5 6 tag \"T\" spacing 4 "   \
    "margin 3 size 1 2"

START_TEST(image_and_reskin_cut_alike) {
    ArtOptions art = _i ? step_of("#reskin [CoinC] 0 " CUTTING).reskin.options
                        : script_of("#sprite A [PageT] #image " CUTTING).images.items[0].art;
    ck_assert(art.width == 1 && art.height == 2 && art.margin == 3 && art.spacing == 4);
    ck_assert(art.has_frames && art.first_frame == 5 && art.last_frame == 6);
    ck_assert(art.has_key && art.key == 0xFF00FE && art.keep_order);
    ck_assert_str_eq(arena_printf(run->arena, "%s%s%s", art.tag, art.layer, art.chars), "TL01");
}
END_TEST

START_TEST(each_behaviour_is_a_subtype) {
    BehaviourList list =
        script_of("#behavior decoration A #behaviour PICKUP scale gives 3 wait 2 scale 50")
            .behaviours;
    ck_assert(list.count == 2 && list.items[0].kind == BEHAVIOUR_DECORATION);
    ck_assert(!list.items[0].scale.is_given && list.items[1].kind == BEHAVIOUR_PICKUP);
    const Behaviour *pickup = &list.items[1];
    ck_assert_str_eq(pickup->name, "scale");
    ck_assert(pickup->scale.value == 50 && pickup->wait.value == 2 && pickup->gives.value == 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_object_takes_its_options_in_any_order);
    tcase_add_test(tests, keywords_serve_as_labels_and_behaviours);
    tcase_add_test(tests, edits_name_an_id_or_a_program);
    tcase_add_test(tests, a_script_line_may_end_in_code);
    tcase_add_test(tests, a_picture_has_its_rectangles);
    tcase_add_loop_test(tests, image_and_reskin_cut_alike, 0, 2);
    tcase_add_test(tests, each_behaviour_is_a_subtype);
}
