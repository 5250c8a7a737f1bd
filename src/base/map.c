#include "base/map.h"

#include <stdint.h>
#include <string.h>

/* Eight bytes at a time, since whole pictures and pages serve as keys. */
static unsigned hash_of(const unsigned char *key, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        if (size - at >= sizeof word) {
            memcpy(&word, key + at, sizeof word);
        } else {
            memcpy(&word, key + at, size - at);
        }
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (unsigned)(hash * 0x9E3779B97F4A7C15U >> 32);
}

#define HASH_FUNCTION(key, size, hash) ((hash) = hash_of((const unsigned char *)(key), size))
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
