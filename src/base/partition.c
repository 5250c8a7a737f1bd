#include "base/partition.h"

Partition partition_new(Arena *arena, size_t count) {
    Partition partition = {ARENA_NEW(arena, size_t, count), count};
    for (size_t i = 0; i < count; i++) {
        partition.parents[i] = i;
    }
    return partition;
}

size_t partition_first(Partition *partition, size_t number) {
    size_t *parents = partition->parents;
    while (parents[number] != number) {
        parents[number] = parents[parents[number]];
        number = parents[number];
    }
    return number;
}

void partition_claim(Partition *partition, uint32_t *cells, size_t cell_count, size_t number) {
    uint32_t last = 0;
    for (size_t i = 0; i < cell_count; i++) {
        if (cells[i] && cells[i] != last) {
            last = cells[i];
            size_t a = partition_first(partition, last - 1);
            size_t b = partition_first(partition, number);
            partition->parents[MAX(a, b)] = MIN(a, b);
        }
        cells[i] = (uint32_t)number + 1;
    }
}

const size_t *partition_chains(Arena *arena, Partition *partition) {
    size_t *next = ARENA_NEW(arena, size_t, partition->count);
    for (size_t i = 0; i < partition->count; i++) {
        next[i] = PARTITION_END;
    }
    for (size_t i = partition->count; i-- > 0;) {
        size_t first = partition_first(partition, i);
        if (first != i) {
            next[i] = next[first];
            next[first] = i;
        }
    }
    return next;
}
