/* A script's object code: what is written in it, and what its animators and behaviours make. */
#ifndef CRASHSPR_COMPILE_CODE_H
#define CRASHSPR_COMPILE_CODE_H

#include "gool/compile.h"
#include "io/run.h"
#include "model/script.h"

/* Whether it has any code. */
bool script_has_code(const Script *script);
/* Reports a script without #gool. */
bool script_needs_name(Diag *diag, const Script *script);

/* These two take a script that compiled without errors, and read its code if that was skipped. */
bool script_compile_code(Run *run, const Script *script, GoolProgram *program);
/* The text of the script's header; empty after an error. */
Bytes script_header(Run *run, const Script *script);

/* "; 2 states, 40 instructions", or "" for NULL. */
const char *describe_code(Arena *arena, const GoolProgram *program);
/* Says so if the script has code that was skipped. `result` is what happens instead. */
void report_skipped_code(Diag *diag, Severity severity, const Script *script, const char *result);

#endif
