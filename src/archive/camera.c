#include "archive/camera.h"

#include <stdlib.h>

static const char *read_pair(Arena *arena, const CameraPath *path, const char *name,
                             uint16_t first_id, PointRows *first, uint16_t last_id,
                             PointRows *last) {
    const char *fault =
        property_read_rows(arena, property_find(&path->properties, first_id), first);
    if (!fault) {
        fault = property_read_rows(arena, property_find(&path->properties, last_id), last);
    }
    return fault ? arena_printf(arena, "a %s list %s", name, fault) : NULL;
}

const char *camera_parse(Arena *arena, Bytes item, CameraPath *path) {
    *path = (CameraPath){0};
    const char *fault = properties_parse(arena, item, &path->properties);
    if (fault) {
        return fault;
    }
    const Property *points = property_find(&path->properties, PROPERTY_POINTS);
    if (points && points->data.size >= 2) {
        path->last_point = MAX(get_u16(points->data.data), 1U) - 1;
    }
    return read_pair(arena, path, "load", PROPERTY_ACQUIRED, &path->acquired, PROPERTY_RELEASED,
                     &path->released);
}

const char *camera_read_draw_lists(Arena *arena, CameraPath *path) {
    const char *fault = read_pair(arena, path, "draw", PROPERTY_DRAWN_FROM, &path->drawn_from,
                                  PROPERTY_DRAWN_UNTIL, &path->drawn_until);
    path->has_draw_lists = !fault;
    return fault;
}

Bytes camera_write(Arena *arena, Bytes item, const CameraPath *path) {
    PropertyList list;
    properties_parse(arena, item, &list);
    property_set_rows(arena, &list, PROPERTY_ACQUIRED, VALUE_EID, &path->acquired);
    property_set_rows(arena, &list, PROPERTY_RELEASED, VALUE_EID, &path->released);
    if (path->has_draw_lists) {
        property_set_rows(arena, &list, PROPERTY_DRAWN_FROM, VALUE_INT32, &path->drawn_from);
        property_set_rows(arena, &list, PROPERTY_DRAWN_UNTIL, VALUE_INT32, &path->drawn_until);
    }
    return properties_write(arena, item, &list);
}

bool camera_stretches(Arena *arena, const PointRows *from, const PointRows *until, uint32_t value,
                      StretchList *stretches) {
    *stretches = (StretchList){0};
    for (size_t i = 0; i < from->count; i++) {
        for (size_t k = words_count(&from->items[i].values, value); k > 0; k--) {
            ARRAY_PUSH(arena, stretches)->first = from->items[i].point;
        }
    }
    size_t ended = 0;
    bool pairs_up = true;
    for (size_t i = 0; i < until->count; i++) {
        const PointRow *row = &until->items[i];
        for (size_t k = words_count(&row->values, value); pairs_up && k > 0; k--) {
            pairs_up = ended < stretches->count && stretches->items[ended].first <= row->point;
            if (pairs_up) {
                stretches->items[ended++].last = row->point;
            }
        }
    }
    pairs_up &= ended == stretches->count;
    stretches->count = pairs_up ? ended : 0;
    return pairs_up;
}

/* The order of the values within a row; without `rank_of`, that of their coming. */
typedef struct {
    RankOf rank_of;
    const void *context;
} RowOrder;

static void insert(Arena *arena, WordList *values, uint32_t value, RowOrder order) {
    uint32_t *slot = ARRAY_PUSH(arena, values);
    size_t rank = order.rank_of ? order.rank_of(order.context, value) : 0;
    for (; order.rank_of && slot > values->items && order.rank_of(order.context, slot[-1]) > rank;
         slot--) {
        slot[0] = slot[-1];
    }
    *slot = value;
}

static Eid misplaced_name(const PointRows *rows, RowOrder order) {
    for (size_t i = 0; i < rows->count; i++) {
        const WordList *names = &rows->items[i].values;
        size_t highest = 0;
        for (size_t k = 0; k < names->count; k++) {
            size_t rank = order.rank_of(order.context, names->items[k]);
            if (rank && rank < highest) {
                return names->items[k];
            }
            highest = MAX(highest, rank);
        }
    }
    return EID_NONE;
}

Eid camera_misplaced_name(const CameraPath *path, RankOf rank_of, const void *context) {
    Eid name = misplaced_name(&path->acquired, (RowOrder){rank_of, context});
    return name != EID_NONE ? name : misplaced_name(&path->released, (RowOrder){rank_of, context});
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void sort_rows(Arena *arena, const PointRows *rows, RowOrder order) {
    for (size_t i = 0; i < rows->count; i++) {
        const WordList *names = &rows->items[i].values;
        if (names->count < 2) {
            continue;
        }
        uint64_t *keys = ARENA_NEW(arena, uint64_t, names->count);
        for (size_t k = 0; k < names->count; k++) {
            keys[k] =
                (uint64_t)order.rank_of(order.context, names->items[k]) << 32 | names->items[k];
        }
        qsort(keys, names->count, sizeof *keys, compare_keys);
        for (size_t k = 0; k < names->count; k++) {
            names->items[k] = (uint32_t)keys[k];
        }
    }
}

bool camera_sort_loads(Arena *arena, CameraPath *path, RankOf rank_of, const void *context) {
    if (camera_misplaced_name(path, rank_of, context) == EID_NONE) {
        return false;
    }
    sort_rows(arena, &path->acquired, (RowOrder){rank_of, context});
    sort_rows(arena, &path->released, (RowOrder){rank_of, context});
    path->is_edited = true;
    return true;
}

/* Leaves one mention of the value within the stretch, at `point`. One that is there already keeps
 * its place in the row. */
static void mention_once(Arena *arena, PointRows *rows, uint32_t value, Stretch within,
                         unsigned point, RowOrder order) {
    size_t count = rows->count;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        PointRow row = rows->items[i];
        bool stays = row.point < within.first || row.point > within.last ||
                     (row.point == point && words_count(&row.values, value) == 1);
        if (stays || !words_remove(&row.values, value) || row.values.count) {
            rows->items[rows->count++] = row;
        }
    }
    WordList *values = rows_at(arena, rows, point);
    if (!words_hold(values, value)) {
        insert(arena, values, value, order);
    }
}

/* Joins `wanted` with the stretches that it meets. Returns whether they had all of it. */
static bool join_stretches(const StretchList *stretches, Stretch *wanted) {
    unsigned first_missing = wanted->first;
    unsigned last_wanted = wanted->last;
    for (size_t i = 0; i < stretches->count; i++) {
        Stretch old = stretches->items[i];
        if (old.first <= first_missing && old.last >= first_missing) {
            first_missing = old.last + 1;
        }
        if (old.first <= wanted->last + 1) {
            wanted->last = MAX(wanted->last, old.last);
        }
    }
    for (size_t i = stretches->count; i-- > 0;) {
        if (stretches->items[i].last + 1 >= wanted->first) {
            wanted->first = MIN(wanted->first, stretches->items[i].first);
        }
    }
    return first_missing > last_wanted;
}

static bool turn_on(Arena *arena, CameraPath *path, PointRows *from, PointRows *until,
                    uint32_t value, Stretch wanted, RowOrder order) {
    StretchList stretches;
    bool is_sound =
        camera_stretches(arena, from, until, value, &stretches) &&
        (!stretches.count || stretches.items[stretches.count - 1].last <= path->last_point);
    if (is_sound && join_stretches(&stretches, &wanted)) {
        return false;
    }
    /* Rows that do not pair up give way to one pair round the whole path. */
    Stretch within = is_sound ? wanted : (Stretch){0, UINT16_MAX};
    mention_once(arena, from, value, within, within.first, order);
    mention_once(arena, until, value, within, MIN(within.last, path->last_point), order);
    path->is_edited = true;
    return true;
}

bool camera_hold(Arena *arena, CameraPath *path, Eid eid, Stretch stretch, RankOf rank_of,
                 const void *context) {
    return turn_on(arena, path, &path->acquired, &path->released, eid, stretch,
                   (RowOrder){rank_of, context});
}

bool camera_draw(Arena *arena, CameraPath *path, uint32_t value, Stretch stretch) {
    return turn_on(arena, path, &path->drawn_from, &path->drawn_until, value, stretch,
                   (RowOrder){0});
}

/* A row goes with its last value. */
static bool filter_rows(PointRows *rows, WordFilter filter, const void *context) {
    size_t count = rows->count;
    bool changed = false;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        PointRow row = rows->items[i];
        bool was_empty = !row.values.count;
        changed |= words_filter(&row.values, filter, context);
        if (was_empty || row.values.count) {
            rows->items[rows->count++] = row;
        }
    }
    return changed;
}

static bool rows_have_values(const PointRows *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].values.count) {
            return true;
        }
    }
    return false;
}

static bool filter_pair(CameraPath *path, PointRows *from, PointRows *until, WordFilter filter,
                        const void *context) {
    bool changed = filter_rows(from, filter, context);
    changed |= filter_rows(until, filter, context);
    /* CrashEdit wants both lists or neither, and empty rows could leave just one. */
    if (changed && !(rows_have_values(from) || rows_have_values(until))) {
        from->count = until->count = 0;
    }
    path->is_edited |= changed;
    return changed;
}

bool camera_filter_loads(CameraPath *path, WordFilter filter, const void *context) {
    return filter_pair(path, &path->acquired, &path->released, filter, context);
}

bool camera_filter_draws(CameraPath *path, WordFilter filter, const void *context) {
    return filter_pair(path, &path->drawn_from, &path->drawn_until, filter, context);
}
