/* The report's card for a texture page: its four segments, with a label on all that is used. */
#ifndef CRASHSPR_PREVIEW_PAGE_MAP_H
#define CRASHSPR_PREVIEW_PAGE_MAP_H

#include "preview/writer.h"
#include "tpage/usage.h"

void page_map_write(Writer *writer, const UsageMap *map, Eid eid, size_t number);
/* What the maps' colours mean. */
void page_map_write_legend(Writer *writer);

#endif
