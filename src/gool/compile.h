/* From a code tree to a GOOL entry. */
#ifndef CRASHSPR_GOOL_COMPILE_H
#define CRASHSPR_GOOL_COMPILE_H

#include "base/buffer.h"
#include "gool/source.h"

/* Reports every fault, an entry too large for a chunk included, and returns false after an error.
 * The result lives in the arena of `diag`. */
bool gool_compile(Diag *diag, const GoolSource *source, GoolProgram *result);

/* Appends the macros by which other scripts spawn this program. Only the tree, the game, the name
 * and the id of `source` are read. */
void gool_write_header(Buffer *out, const GoolSource *source);

#endif
