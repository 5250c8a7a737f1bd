/* The first stage: gives every declared name its meaning, and every state and event its blocks. */
#ifndef CRASHSPR_GOOL_DECLARE_H
#define CRASHSPR_GOOL_DECLARE_H

#include "gool/program.h"

void declare_all(Program *program);

/* What the name of a spawn is worth. */
int32_t spawn_value(Game game, uint32_t program_id, size_t number);

#endif
