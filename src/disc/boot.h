/* Which release a disc is, by the program that it starts. */
#ifndef CRASHSPR_DISC_BOOT_H
#define CRASHSPR_DISC_BOOT_H

#include "base/arena.h"

/* The region of the boot file that the text of SYSTEM.CNF names, as -r spells it, or NULL. */
const char *boot_region(Arena *arena, const char *configuration);

#endif
