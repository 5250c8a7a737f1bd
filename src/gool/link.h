/* Finds what spawns, events and borrowed blocks refer to, once every name is declared. */
#ifndef CRASHSPR_GOOL_LINK_H
#define CRASHSPR_GOOL_LINK_H

#include "gool/program.h"

void link_blocks(Program *program);

#endif
