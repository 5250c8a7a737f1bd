#include "disc/layout.h"

#include <stdlib.h>

typedef ARRAY_OF(Extent) Gaps;

bool layout_find_end(const Track *track, const Volume *volume, uint32_t *end) {
    enum { CLOSING_SECTORS = 150 };
    uint8_t raw[RAW_SECTOR_BYTES];
    *end = track->sector_count;
    for (; *end > volume->end && track->sector_count - *end < CLOSING_SECTORS; --*end) {
        if (!track->read(track->context, *end - 1, 1, raw)) {
            return false;
        }
        if (!sector_is_blank(raw)) {
            break;
        }
    }
    return true;
}

static int compare_sectors(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static int by_first_sector(const void *left, const void *right) {
    return compare_sectors(((const Extent *)left)->first, ((const Extent *)right)->first);
}

/* Two levels may share their sectors, and then their paths decide. */
static int by_old_place(const void *left, const void *right) {
    const DiscFile *a = (*(ChangedPair *const *)left)->files[0].file;
    const DiscFile *b = (*(ChangedPair *const *)right)->files[0].file;
    return a->first != b->first ? compare_sectors(a->first, b->first) : strcmp(a->path, b->path);
}

static void join_neighbours(Gaps *gaps) {
    if (!gaps->count) {
        return;
    }
    qsort(gaps->items, gaps->count, sizeof *gaps->items, by_first_sector);
    Extent *last = gaps->items;
    for (size_t i = 1; i < gaps->count; i++) {
        if (extent_end(*last) == gaps->items[i].first) {
            last->count += gaps->items[i].count;
        } else {
            *++last = gaps->items[i];
        }
    }
    gaps->count = (size_t)(last - gaps->items) + 1;
}

/* Sectors that something else uses too are neither written nor freed. */
static bool fits(const ChangedFile *changed) {
    return !changed->file->is_shared &&
           sectors_for(changed->size) <= sectors_for(changed->file->size);
}

static void free_sectors(Arena *arena, Gaps *gaps, const DiscFile *file) {
    if (!file->is_shared && file->size) {
        *ARRAY_PUSH(arena, gaps) = file_extent(file);
    }
}

/* A gap that touches the end is part of the room there. */
static uint32_t take_room(Gaps *gaps, uint32_t count, uint64_t *end) {
    uint64_t first = *end;
    for (size_t i = 0; i < gaps->count; i++) {
        Extent *gap = &gaps->items[i];
        if (gap->count >= count || extent_end(*gap) == *end) {
            first = gap->first;
            gap->first += MIN(count, gap->count);
            gap->count -= MIN(count, gap->count);
            break;
        }
    }
    *end = MAX(*end, first + count);
    return (uint32_t)first;
}

uint64_t layout_place(Arena *arena, ChangedPairs *pairs, uint32_t end) {
    Gaps gaps = {0};
    ARRAY_OF(ChangedPair *) moving = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        ChangedPair *pair = &pairs->items[i];
        pair->moves = !fits(&pair->files[0]) || !fits(&pair->files[1]);
        for (size_t k = 0; k < COUNT_OF(pair->files); k++) {
            pair->files[k].first = pair->files[k].file->first;
            if (pair->moves) {
                free_sectors(arena, &gaps, pair->files[k].file);
            }
        }
        if (pair->moves) {
            *ARRAY_PUSH(arena, &moving) = pair;
        }
    }
    join_neighbours(&gaps);
    if (moving.count) {
        qsort(moving.items, moving.count, sizeof(ChangedPair *), by_old_place);
    }
    uint64_t new_end = end;
    for (size_t i = 0; i < moving.count; i++) {
        ChangedFile *files = moving.items[i]->files;
        uint32_t index_sectors = sectors_for(files[0].size);
        files[0].first = take_room(&gaps, index_sectors + sectors_for(files[1].size), &new_end);
        files[1].first = files[0].first + index_sectors;
    }
    return new_end - end;
}
