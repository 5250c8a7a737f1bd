/* Numbers from 0 up, gathered into groups as they are found to touch (union-find). */
#ifndef CRASHSPR_BASE_PARTITION_H
#define CRASHSPR_BASE_PARTITION_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    size_t *parents;
    size_t count;
} Partition;

#define PARTITION_END SIZE_MAX

/* Each number starts alone. */
Partition partition_new(Arena *arena, size_t count);
/* The lowest number of its group. */
size_t partition_first(Partition *partition, size_t number);

/* Each cell holds its last claimant plus one, or 0. The new one joins the groups of those. */
void partition_claim(Partition *partition, uint32_t *cells, size_t cell_count, size_t number);

/* For each number the next higher one of its group, or PARTITION_END. */
const size_t *partition_chains(Arena *arena, Partition *partition);

#endif
