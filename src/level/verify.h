/* Finds damage in a level that could be read. */
#ifndef CRASHSPR_LEVEL_VERIFY_H
#define CRASHSPR_LEVEL_VERIFY_H

#include "level/engine.h"

/* Checksums, the index, entry order, the program map, the prelude, load lists and animations; then
 * what the engine needs, whose findings are also returned. */
FindingList level_verify(Run *run, const Level *level);
/* Only what an edit relies on: each name once, in the chunk where the index has it. */
bool level_verify_index(Run *run, const Level *level);

#endif
