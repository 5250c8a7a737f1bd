/* The last stage: places the routines, fills the pool and writes the entries. */
#ifndef CRASHSPR_GOOL_LAYOUT_H
#define CRASHSPR_GOOL_LAYOUT_H

#include "gool/program.h"

void lay_out(Program *program, GoolProgram *result);

#endif
