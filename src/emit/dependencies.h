/* Dependency files for make and ninja. */
#ifndef CRASHSPR_EMIT_DEPENDENCIES_H
#define CRASHSPR_EMIT_DEPENDENCIES_H

#include "base/buffer.h"
#include "io/run.h"

/* A rule from every file that the run has read to `target`. With `phony`, each file but the
 * script gets an empty rule too, so that deleting it does not stop make. Reports a name that make
 * cannot take. */
Bytes dependency_rule(const Run *run, const char *target, const char *script, bool phony);

#endif
