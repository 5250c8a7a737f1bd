/* The parts of an instruction that are fixed when it is compiled. */
#ifndef CRASHSPR_GOOL_PARTS_H
#define CRASHSPR_GOOL_PARTS_H

#include "gool/program.h"

/* The bits for an argument of a built-in. Reports one that is not constant or does not fit. */
uint32_t constant_part(Program *program, const Builtin *builtin, const Bits *bits, Use use,
                       const Value *value);

#endif
