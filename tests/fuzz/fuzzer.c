/* The entry point for libFuzzer. FUZZ_TARGET picks the reader; scratch files go to the current
 * folder. scripts/fuzz sets both up. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    for (size_t target = 0; name && target < fuzz_target_count(); target++) {
        if (strcmp(name, fuzz_target_name(target)) == 0) {
            fuzz_target_run(target, ".", (Bytes){data, size});
            return 0;
        }
    }
    fputs("set FUZZ_TARGET to the name of a folder in tests/fuzz/inputs\n", stderr);
    exit(2);
}
