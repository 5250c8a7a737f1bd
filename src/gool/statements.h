/* Compiles a routine's statements: scopes, control flow, calls and inline subs. */
#ifndef CRASHSPR_GOOL_STATEMENTS_H
#define CRASHSPR_GOOL_STATEMENTS_H

#include "gool/program.h"

void compile_routine(Program *program, Routine *routine);

#endif
