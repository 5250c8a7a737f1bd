#include "archive/camera.h"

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

/* How many rows between two points, both included, have the name. */
static size_t mentions(const PointRows *rows, Eid eid, unsigned first, unsigned last) {
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const PointRow *row = &rows->items[i];
        count += row->point >= first && row->point <= last && words_hold(&row->values, eid);
    }
    return count;
}

bool camera_acquires(const CameraPath *path, Eid eid) {
    return mentions(&path->acquired, eid, 0, UINT16_MAX) > 0;
}

static bool unlist(PointRows *rows, Eid eid) {
    size_t count = rows->count;
    bool listed = false;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        PointRow row = rows->items[i];
        bool had_it = words_remove(&row.values, eid);
        listed |= had_it;
        if (!had_it || row.values.count) {
            rows->items[rows->count++] = row;
        }
    }
    return listed;
}

bool camera_unlist(CameraPath *path, Eid eid) {
    bool listed = unlist(&path->acquired, eid);
    listed |= unlist(&path->released, eid);
    path->is_edited |= listed;
    return listed;
}

static void insert(Arena *arena, WordList *eids, Eid eid, RankOf rank_of, const void *context) {
    size_t rank = rank_of(context, eid);
    Eid *slot = ARRAY_PUSH(arena, eids);
    for (; slot > eids->items && rank_of(context, slot[-1]) > rank; slot--) {
        slot[0] = slot[-1];
    }
    *slot = eid;
}

bool camera_hold(Arena *arena, CameraPath *path, Eid eid, RankOf rank_of, const void *context) {
    size_t at_start = mentions(&path->acquired, eid, 0, 0);
    size_t at_end = mentions(&path->released, eid, path->last_point, UINT16_MAX);
    if (at_start && at_end && at_end == mentions(&path->released, eid, 0, UINT16_MAX)) {
        return false;
    }
    camera_unlist(path, eid);
    insert(arena, rows_at(arena, &path->acquired, 0), eid, rank_of, context);
    insert(arena, rows_at(arena, &path->released, path->last_point), eid, rank_of, context);
    path->is_edited = true;
    return true;
}
