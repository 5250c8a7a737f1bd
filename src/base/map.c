#include "base/map.h"

#define uthash_malloc(size) arena_alloc(map->arena, size, 1)
#define uthash_free(memory, size) (void)(memory)
#include <uthash.h>

typedef struct MapItem {
    size_t value;
    UT_hash_handle hh;
} MapItem;

bool map_find(const Map *map, const void *key, size_t key_size, size_t *value) {
    const MapItem *item;
    HASH_FIND(hh, map->items, key, (unsigned)key_size, item);
    if (item) {
        *value = item->value;
    }
    return item != NULL;
}

size_t map_keep_first(Map *map, const void *key, size_t key_size, size_t value) {
    if (!map_find(map, key, key_size, &value)) {
        MapItem *item = ARENA_NEW(map->arena, MapItem, 1);
        item->value = value;
        HASH_ADD_KEYPTR(hh, map->items, key, (unsigned)key_size, item);
    }
    return value;
}
