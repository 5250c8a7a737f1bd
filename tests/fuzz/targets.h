/* Each of our readers, driven as far as a command would drive it. libFuzzer and the replay test
 * both call these. A broken promise aborts. */
#ifndef CRASHSPR_TESTS_FUZZ_TARGETS_H
#define CRASHSPR_TESTS_FUZZ_TARGETS_H

#include "base/bytes.h"

size_t fuzz_target_count(void);
/* Also the name of its folder under tests/fuzz/inputs. */
const char *fuzz_target_name(size_t target);
/* `folder` is for scratch files. Returns whether the reader accepted the input. */
bool fuzz_target_run(size_t target, const char *folder, Bytes input);

#endif
