#include "level/stretches.h"

#include <stdlib.h>

enum { STRETCH_WORDS = sizeof(PathStretch) / sizeof(uint32_t) };

static int compare_stretches(const void *first, const void *second) {
    uint32_t a[STRETCH_WORDS];
    uint32_t b[STRETCH_WORDS];
    memcpy(a, first, sizeof a);
    memcpy(b, second, sizeof b);
    size_t i = 0;
    while (i + 1 < STRETCH_WORDS && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

static void sort_stretches(PathStretches *stretches) {
    if (stretches->count) {
        qsort(stretches->items, stretches->count, sizeof(PathStretch), compare_stretches);
    }
}

/* An edge is a stretch whose `first` is the point where a hold begins or has ended, and whose
 * `last` says which. At one point, beginnings sort first. */
enum { EDGE_BEGINS, EDGE_ENDED };

static void add_edges(Arena *arena, const PointRows *rows, PathStretch edge, StretchKey key,
                      PathStretches *edges) {
    for (size_t r = 0; r < rows->count; r++) {
        const PointRow *row = &rows->items[r];
        edge.first = row->point + (edge.last == EDGE_ENDED);
        for (size_t i = 0; i < row->values.count; i++) {
            uint32_t value = row->values.items[i];
            edge.key = key == STRETCH_OF_DRAWN_ID ? draw_value_unpack(value).id : value;
            *ARRAY_PUSH(arena, edges) = edge;
        }
    }
}

void stretches_of_path(Arena *arena, const Zone *zone, size_t path, StretchKey key,
                       PathStretches *stretches) {
    const CameraPath *lists = &zone->paths.items[path];
    bool of_loads = key == STRETCH_OF_LOADED_NAME;
    PathStretches edges = {0};
    add_edges(arena, of_loads ? &lists->acquired : &lists->drawn_from,
              (PathStretch){0, zone->entry.eid, (uint32_t)path, 0, EDGE_BEGINS}, key, &edges);
    add_edges(arena, of_loads ? &lists->released : &lists->drawn_until,
              (PathStretch){0, zone->entry.eid, (uint32_t)path, 0, EDGE_ENDED}, key, &edges);
    sort_stretches(&edges);
    size_t holds = 0;
    for (size_t i = 0; i < edges.count; i++) {
        PathStretch edge = edges.items[i];
        if (i && edges.items[i - 1].key != edge.key) {
            holds = 0;
        }
        if (edge.last == EDGE_BEGINS && holds++ == 0) {
            edge.last = UINT32_MAX;
            *ARRAY_PUSH(arena, stretches) = edge;
        } else if (edge.last == EDGE_ENDED && holds && --holds == 0) {
            stretches->items[stretches->count - 1].last = edge.first - 1;
        }
    }
}

void stretches_of_zone(Arena *arena, const Zone *zone, StretchKey key, PathStretches *stretches) {
    for (size_t path = 0; path < zone->paths.count; path++) {
        stretches_of_path(arena, zone, path, key, stretches);
    }
}

static int compare_with_start(const void *wanted, const void *item) {
    const PathStretch *start = wanted;
    const PathStretch *stretch = item;
    if (start->key != stretch->key) {
        return start->key < stretch->key ? -1 : 1;
    }
    return (start->first > stretch->last) - (start->first < stretch->first);
}

bool stretches_cover(const PathStretches *stretches, uint32_t key, Stretch points) {
    PathStretch start = {.key = key, .first = points.first};
    const PathStretch *found =
        stretches->count
            ? bsearch(&start, stretches->items, stretches->count, sizeof start, compare_with_start)
            : NULL;
    return found && found->last >= points.last;
}

size_t stretches_most_at_once(Arena *arena, const PathStretches *stretches) {
    PathStretches edges = {0};
    for (size_t i = 0; i < stretches->count; i++) {
        const PathStretch *stretch = &stretches->items[i];
        /* Here an end stands at the last point, so that it sorts after what begins there. */
        *ARRAY_PUSH(arena, &edges) = (PathStretch){.first = stretch->first, .last = EDGE_BEGINS};
        *ARRAY_PUSH(arena, &edges) = (PathStretch){.first = stretch->last, .last = EDGE_ENDED};
    }
    sort_stretches(&edges);
    size_t most = 0;
    for (size_t i = 0, count = 0; i < edges.count; i++) {
        count = edges.items[i].last == EDGE_BEGINS ? count + 1 : count - 1;
        most = MAX(most, count);
    }
    return most;
}

static size_t run_length(const PathStretches *stretches, size_t start, uint32_t key) {
    size_t end = start;
    while (end < stretches->count && stretches->items[end].key == key) {
        end++;
    }
    return end - start;
}

StretchChanges stretches_compare(Arena *arena, PathStretches *before, PathStretches *after) {
    StretchChanges changes = {0};
    sort_stretches(before);
    sort_stretches(after);
    for (size_t a = 0, b = 0; a < before->count || b < after->count;) {
        uint32_t key = MIN(a < before->count ? before->items[a].key : UINT32_MAX,
                           b < after->count ? after->items[b].key : UINT32_MAX);
        size_t old = run_length(before, a, key);
        size_t now = run_length(after, b, key);
        if (!old || !now) {
            WordList *list = old ? &changes.lost : &changes.gained;
            *ARRAY_PUSH(arena, list) = key;
        } else if (old != now ||
                   memcmp(&before->items[a], &after->items[b], now * sizeof(PathStretch)) != 0) {
            *ARRAY_PUSH(arena, &changes.shifted) = key;
        }
        a += old;
        b += now;
    }
    return changes;
}
