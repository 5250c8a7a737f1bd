/* What the fuzz targets have in common. */
#ifndef CRASHSPR_TESTS_FUZZ_SHARED_H
#define CRASHSPR_TESTS_FUZZ_SHARED_H

#include "compile/compile.h"

#include <stdlib.h>

#define REQUIRE(promise) ((promise) ? (void)0 : (fputs("broken: " #promise "\n", stderr), abort()))

typedef struct {
    const char *name;
    bool (*read)(Run *run, const char *folder, Bytes input);
} FuzzTarget;

/* The last row of each has no name. */
extern const FuzzTarget script_targets[], code_targets[], level_targets[], art_targets[],
    disc_targets[];

Bytes bytes_of(const char *text);
const char *fuzz_save(Run *run, const char *folder, const char *name, Bytes content);
/* "a.png", for inputs to name. */
const char *fuzz_supply_art(Run *run, const char *folder);
Compilation fuzz_compile(Run *run, const char *folder, Dialect dialect, Bytes text);
/* Whatever has records can be said in .spr, and that gives the same records. */
void fuzz_require_round_trip(Run *run, const char *folder, const Script *script);

#endif
