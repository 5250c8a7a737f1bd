/* Keeps an edit from bringing in what the engine cannot run. */
#ifndef CRASHSPR_LEVEL_ENGINE_EDIT_H
#define CRASHSPR_LEVEL_ENGINE_EDIT_H

#include "level/edit.h"

/* Reports the faults that the level did not have before. The members must have their chunks, and
 * the zones their lists. */
void engine_check_edit(LevelEdit *edit);

#endif
