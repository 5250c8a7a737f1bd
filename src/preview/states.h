/* The report's cards for animators: every state, moving at its real speed. */
#ifndef CRASHSPR_PREVIEW_STATES_H
#define CRASHSPR_PREVIEW_STATES_H

#include "preview/writer.h"

void states_write(Writer *writer, const Script *script);

#endif
