/* One SVG drawing of a level's scene, seen along an axis. */
#ifndef CRASHSPR_PREVIEW_LEVEL_VIEW_H
#define CRASHSPR_PREVIEW_LEVEL_VIEW_H

#include "preview/scene.h"

/* level_map.js has the same numbers. */
typedef enum { AXIS_X, AXIS_Y, AXIS_Z } WorldAxis;

/* A side of the drawing, which runs from one coordinate to another, perhaps a smaller one. */
typedef struct {
    WorldAxis axis;
    int64_t from, to;
} ViewSide;

typedef struct {
    ViewSide across, down;
    /* Between the grid's lines before any zoom, in world units. */
    int64_t grid_step;
    unsigned largest_zoom;
    /* Below this zoom, labels would cover one another: they are left out, and marks are small. */
    unsigned roomy_zoom;
    /* Its elements tell level_map.js where the zones and objects are. One view does. */
    bool carries_data;
} View;

static inline int64_t coordinate(WorldPoint point, WorldAxis axis) {
    return axis == AXIS_X ? point.x : axis == AXIS_Y ? point.y : point.z;
}

/* The classes for a change and for the worst fault. */
const char *marks_class(Arena *arena, const Marks *marks);

void view_write(Writer *writer, const Scene *scene, const View *view);

#endif
