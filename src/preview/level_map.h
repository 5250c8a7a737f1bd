/* The report's map of a level, from above and from the side. */
#ifndef CRASHSPR_PREVIEW_LEVEL_MAP_H
#define CRASHSPR_PREVIEW_LEVEL_MAP_H

#include "preview/writer.h"

/* Returns whether there is a map. A level without a zone that can be read has none. */
bool level_map_write(Writer *writer);

#endif
