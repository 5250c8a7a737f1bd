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

static void add_edges(Arena *arena, const PointRows *rows, PathStretch edge, bool holds_draw_values,
                      PathStretches *edges) {
    for (size_t r = 0; r < rows->count; r++) {
        const PointRow *row = &rows->items[r];
        edge.first = row->point + (edge.last == EDGE_ENDED);
        for (size_t i = 0; i < row->values.count; i++) {
            edge.key = holds_draw_values ? draw_value_unpack(row->values.items[i]).id
                                         : row->values.items[i];
            *ARRAY_PUSH(arena, edges) = edge;
        }
    }
}

static void add_stretches(Arena *arena, const Zone *zone, bool of_draws, PathStretches *stretches) {
    PathStretches edges = {0};
    for (uint32_t p = 0; p < zone->paths.count; p++) {
        const CameraPath *path = &zone->paths.items[p];
        add_edges(arena, of_draws ? &path->drawn_from : &path->acquired,
                  (PathStretch){0, zone->entry.eid, p, 0, EDGE_BEGINS}, of_draws, &edges);
        add_edges(arena, of_draws ? &path->drawn_until : &path->released,
                  (PathStretch){0, zone->entry.eid, p, 0, EDGE_ENDED}, of_draws, &edges);
    }
    sort_stretches(&edges);
    size_t holds = 0;
    for (size_t i = 0; i < edges.count; i++) {
        PathStretch edge = edges.items[i];
        if (i && (edges.items[i - 1].key != edge.key || edges.items[i - 1].path != edge.path)) {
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

void stretches_of_loads(Arena *arena, const Zone *zone, PathStretches *stretches) {
    add_stretches(arena, zone, false, stretches);
}

void stretches_of_draws(Arena *arena, const Zone *zone, PathStretches *stretches) {
    add_stretches(arena, zone, true, stretches);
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
