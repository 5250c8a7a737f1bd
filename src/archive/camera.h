/* The load lists and draw lists of a Crash 2 or 3 camera path: four properties of its first item.
 */
#ifndef CRASHSPR_ARCHIVE_CAMERA_H
#define CRASHSPR_ARCHIVE_CAMERA_H

#include "archive/property.h"
#include "model/eid.h"

typedef struct {
    /* Its item's number in the zone. */
    size_t item;
    PropertyList properties;
    unsigned last_point;
    /* Names at the first and at the last point where they are loaded. */
    PointRows acquired, released;
    /* Draw values likewise. They are read with the zone's contents. */
    bool has_draw_lists;
    PointRows drawn_from, drawn_until;
    bool is_edited;
} CameraPath;

/* What a draw list says of an object. */
typedef struct {
    /* Of the object's zone, among the neighbours of the camera's zone. */
    unsigned slot;
    unsigned id;
    /* Among the entities of its zone. */
    unsigned index;
} DrawValue;

enum { DRAW_MOST_ENTITIES = 256 };

static inline DrawValue draw_value_unpack(uint32_t word) {
    return (DrawValue){word & 0xFF, word >> 8 & 0xFFFF, word >> 24};
}

static inline uint32_t draw_value_pack(DrawValue value) {
    return value.slot | value.id << 8 | (uint32_t)value.index << 24;
}

/* Both return what is wrong, or NULL. */
const char *camera_parse(Arena *arena, Bytes item, CameraPath *path);
const char *camera_read_draw_lists(Arena *arena, CameraPath *path);
/* A copy of the item that `path` was read from, with its lists as they now are. */
Bytes camera_write(Arena *arena, Bytes item, const CameraPath *path);

/* Points of a path, both included. */
typedef struct {
    unsigned first, last;
} Stretch;

typedef ARRAY_OF(Stretch) StretchList;

/* Where a pair of lists has a value on, in ascending order. If its rows do not pair up, the result
 * is empty and false. */
bool camera_stretches(Arena *arena, const PointRows *from, const PointRows *until, uint32_t value,
                      StretchList *stretches);

/* Gives a name's place in the level's index, which is the order within a row. It counts from 1, and
 * is 0 for a name that the level lacks. */
typedef size_t (*RankOf)(const void *context, Eid eid);
/* The first name of a load row that the index has before an earlier one, or EID_NONE. */
Eid camera_misplaced_name(const CameraPath *path, RankOf rank_of, const void *context);
/* Puts the load rows in order. Returns whether that is a change. */
bool camera_sort_loads(Arena *arena, CameraPath *path, RankOf rank_of, const void *context);
/* Makes the path hold `eid` along the stretch too. Returns whether that is a change. */
bool camera_hold(Arena *arena, CameraPath *path, Eid eid, Stretch stretch, RankOf rank_of,
                 const void *context);
/* The same for drawing. Objects spawn in the order of their row, so a new value goes last. */
bool camera_draw(Arena *arena, CameraPath *path, uint32_t value, Stretch stretch);

/* Filters the load lists or the draw lists. Both return whether that is a change. */
bool camera_filter_loads(CameraPath *path, WordFilter filter, const void *context);
bool camera_filter_draws(CameraPath *path, WordFilter filter, const void *context);

#endif
