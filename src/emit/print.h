/* A script's animations as text, in either dialect. */
#ifndef CRASHSPR_EMIT_PRINT_H
#define CRASHSPR_EMIT_PRINT_H

#include "base/buffer.h"
#include "model/script.h"

/* Appends a script that compiles to the same records. .spr can say anything; what .gooc cannot
 * is reported as `dialect`. */
void script_print(Diag *diag, const Script *script, Dialect dialect, Buffer *out);

#endif
