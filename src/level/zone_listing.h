/* What `list` shows of zones: what they load, and their objects. */
#ifndef CRASHSPR_LEVEL_ZONE_LISTING_H
#define CRASHSPR_LEVEL_ZONE_LISTING_H

#include "archive/level.h"
#include "base/json.h"

/* Appends indented lines. Nothing for an entry that is no zone, or whose lists cannot be read. */
void zone_loads_print(Arena *arena, const Entry *entry, Game game, const char *indent, Buffer *out);
/* {"names": [...]}, and in Crash 1 also "chunks"; NULL where nothing would be printed. */
json_t *zone_loads_json(Arena *arena, const Entry *entry, Game game);

/* The zones as comments, and each object as an #object line. Both report zones that cannot be read,
 * and go on. */
void level_objects_print(Run *run, const Level *level, Buffer *out);
json_t *level_objects_json(Run *run, const Level *level);

#endif
