/* A hash table from runs of bytes to numbers, in an arena. Start as `Map map = {.arena = a};`. */
#ifndef CRASHSPR_BASE_MAP_H
#define CRASHSPR_BASE_MAP_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    Arena *arena;
    struct MapItem *items;
} Map;

bool map_find(const Map *map, const void *key, size_t key_size, size_t *value);
/* Stores `value` unless the key is there already; returns the value that the key now has. The
 * key is not copied. */
size_t map_keep_first(Map *map, const void *key, size_t key_size, size_t value);

#endif
