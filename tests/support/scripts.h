/* Compiling text from within a test. */
#ifndef CRASHSPR_TESTS_SCRIPTS_H
#define CRASHSPR_TESTS_SCRIPTS_H

#include "model/script.h"
#include "support/support.h"

/* Messages go to `in`. The script is returned even if it has errors. */
Script compile_bytes(Run *in, Game game, Dialect dialect, Bytes text);
Script compile_text(Run *in, Game game, Dialect dialect, const char *text);

const char *hex_of(Bytes bytes);

#endif
