/* Finds a few points that stand for many, with the least squared error that it can reach. All in
 * whole numbers, so that every platform gets the same. */
#ifndef CRASHSPR_IMAGE_CLUSTER_H
#define CRASHSPR_IMAGE_CLUSTER_H

#include "base/arena.h"

#include <stdint.h>

enum {
    /* Red, green, blue, and whether the colour blends. */
    AXIS_COUNT = 4,
    /* One five-bit step along an axis. */
    AXIS_STEP = 16,
    MOST_CENTRES = 256,
};

typedef struct {
    int32_t at[AXIS_COUNT];
} Position;

typedef struct {
    Position position;
    uint32_t weight;
    /* The centre that it belongs to. */
    uint32_t centre;
} Sample;

/* Centres in the order of their brightness, which lets a search stop early. */
typedef struct {
    struct Centre {
        Position position;
        int32_t brightness;
        /* The caller's number for it. */
        uint32_t label;
    } items[MOST_CENTRES];
    size_t count;
} Centres;

/* Fills at most `wanted` centres, each on whole steps. It reorders the samples. */
void cluster(Arena *scratch, Sample *samples, size_t count, size_t wanted, Centres *centres);

/* Call after filling `items` by hand. */
void centres_sort(Centres *centres);
/* The index of the nearest. The search starts at index `guess`. */
size_t centres_nearest(const Centres *centres, Position position, size_t guess);

#endif
