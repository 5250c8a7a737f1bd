/* Replays the fuzzers' starting inputs, and those that once found a fault. A name that starts with
 * "good" must be accepted and any other refused. */
#include "base/path.h"
#include "fuzz/targets.h"
#include "io/file.h"
#include "support/support.h"

START_TEST(each_input_has_its_outcome) {
    const char *inputs =
        source_path(path_join(run->arena, "tests/fuzz/inputs", fuzz_target_name((size_t)_i)));
    StringList names = {0};
    ck_assert(os_list_folder(run->arena, inputs, &names) && names.count > 0);
    for (size_t i = 0; i < names.count; i++) {
        Bytes input;
        ck_assert(file_read(run, path_join(run->arena, inputs, names.items[i]), 1 << 20, (Span){0},
                            &input));
        bool is_accepted = fuzz_target_run((size_t)_i, scratch_path("."), input);
        ck_assert_msg(is_accepted == (strncmp(names.items[i], "good", 4) == 0), "%s/%s", inputs,
                      names.items[i]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_input_has_its_outcome, 0, (int)fuzz_target_count());
}
