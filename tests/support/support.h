/* Shared by the unit tests. Each test file defines add_tests(); main() is here. */
#ifndef CRASHSPR_TESTS_SUPPORT_H
#define CRASHSPR_TESTS_SUPPORT_H

#include "base/bytes.h"
#include "io/run.h"

#include <check.h>

void add_tests(TCase *tests);

/* A fresh run for each test. */
extern Run *run;

/* A seeded generator that gives the same numbers on every platform. */
typedef struct {
    uint64_t state;
} Random;

uint32_t random_word(Random *random);
/* From `low` to `high`, both included. */
unsigned random_between(Random *random, unsigned low, unsigned high);

/* A path in a folder that is removed after the test. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, Bytes content);
const char *scratch_text(const char *name, const char *text);
/* A path below the top of the source tree. */
const char *source_path(const char *name);

/* How many kept messages the check has. */
size_t reported(const Run *from, CheckId check);
/* Every message, as the user would see it. */
const char *messages_of(const Run *from);

#define ASSERT_NO_ERRORS(from)                                                                     \
    ck_assert_msg((from)->diag->error_count == 0, "%.900s", messages_of(from))

#endif
