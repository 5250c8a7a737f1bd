#include "support/support.h"

#include "base/path.h"
#include "diag/render.h"
#include "io/inputs.h"

#include <stdlib.h>

Run *run;
static const char *scratch_folder;

/* SplitMix64. */
uint32_t random_word(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t z = random->state;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)((z ^ z >> 31) >> 32);
}

unsigned random_between(Random *random, unsigned low, unsigned high) {
    return low + (unsigned)(random_word(random) % ((uint64_t)high - low + 1));
}

const char *scratch_path(const char *name) {
    if (!scratch_folder) {
        const char *base = getenv("TMPDIR");
        scratch_folder =
            mkdtemp(arena_printf(run->arena, "%s/crashsprXXXXXX", base ? base : "/tmp"));
        ck_assert_ptr_nonnull(scratch_folder);
    }
    return path_join(run->arena, scratch_folder, name);
}

const char *scratch_file(const char *name, Bytes content) {
    const char *path = scratch_path(name);
    /* Truncating an old file would make ext4 flush it, which slows property tests. */
    os_remove(path);
    inputs_expire(run->inputs);
    FILE *file = os_open(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert(!content.size || fwrite(content.data, content.size, 1, file) == 1);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_file(name, (Bytes){(const uint8_t *)text, strlen(text)});
}

const char *source_path(const char *name) {
    const char *top = getenv("SOURCE_DIR");
    return path_join(run->arena, top ? top : ".", name);
}

size_t reported(const Run *from, CheckId check) {
    size_t count = 0;
    for (size_t i = 0; i < from->diag->messages.count; i++) {
        count += from->diag->messages.items[i].check == check;
    }
    return count;
}

const char *messages_of(const Run *from) {
    Buffer out = {.arena = from->arena};
    diag_render_text(from->diag, false, &out);
    return buffer_text(&out);
}

static void remove_tree(const char *path) {
    StringList names = {0};
    if (os_remove(path) || !os_list_folder(run->arena, path, &names)) {
        return;
    }
    for (size_t i = 0; i < names.count; i++) {
        remove_tree(path_join(run->arena, path, names.items[i]));
    }
    os_remove_folder(path);
}

static void set_up(void) {
    run = run_new(NULL);
}

static void tear_down(void) {
    if (scratch_folder) {
        remove_tree(scratch_folder);
        scratch_folder = NULL;
    }
    run_free(run);
}

int main(int argc, char **argv) {
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    /* Only a guard against a hang: no test measures speed. */
    tcase_set_timeout(tests, 600);
    add_tests(tests);
    Suite *suite = suite_create(argc > 0 ? path_name(argv[0]) : "test");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
