/* Places in a level, in world units: the unit of a zone's origin. y points up. */
#ifndef CRASHSPR_MODEL_WORLD_H
#define CRASHSPR_MODEL_WORLD_H

#include "base/arena.h"
#include "base/bytes.h"

/* Programs see a coordinate times 256, in 32 bits. */
enum { WORLD_LOWEST = -(1 << 23), WORLD_HIGHEST = (1 << 23) - 1 };

/* Wide enough for any origin plus any stored offset. */
typedef struct {
    int64_t x, y, z;
} WorldPoint;

typedef ARRAY_OF(WorldPoint) WorldPath;

static inline WorldPoint world_add(WorldPoint a, WorldPoint b) {
    return (WorldPoint){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline WorldPoint world_subtract(WorldPoint a, WorldPoint b) {
    return (WorldPoint){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline int64_t world_dot(WorldPoint a, WorldPoint b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* From one point to another, for comparing distances. It is cut to twice the world's width on each
 * axis, so that products cannot overflow whatever a file holds. */
static inline WorldPoint world_way(WorldPoint from, WorldPoint to) {
    const int64_t most = 1 << 25;
    WorldPoint way = world_subtract(to, from);
    return (WorldPoint){MAX(-most, MIN(way.x, most)), MAX(-most, MIN(way.y, most)),
                        MAX(-most, MIN(way.z, most))};
}

/* As a recipe writes it. */
static inline const char *world_text(Arena *arena, WorldPoint point) {
    return arena_printf(arena, "%lld %lld %lld", (long long)point.x, (long long)point.y,
                        (long long)point.z);
}

/* Reads `count` points that lie `stride` bytes apart. Each is three signed 16-bit numbers, which
 * count steps of `step` units from the origin. */
static inline WorldPath world_read_path(Arena *arena, const uint8_t *data, size_t count,
                                        size_t stride, WorldPoint origin, int64_t step) {
    WorldPath path = {0};
    ARRAY_RESERVE(arena, &path, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *at = data + i * stride;
        WorldPoint offset = {step * (int16_t)get_u16(at), step * (int16_t)get_u16(at + 2),
                             step * (int16_t)get_u16(at + 4)};
        *ARRAY_PUSH(arena, &path) = world_add(origin, offset);
    }
    return path;
}

#endif
