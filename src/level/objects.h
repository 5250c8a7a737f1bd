/* Adds, moves, changes and deletes the objects of a level, with all that follows from that. */
#ifndef CRASHSPR_LEVEL_OBJECTS_H
#define CRASHSPR_LEVEL_OBJECTS_H

#include "level/edit.h"
#include "model/object_line.h"

typedef struct {
    const ObjectLine *line;
    /* Set if the line is for every object of a program, and the level has none. */
    bool is_passed_over;
} ObjectRequest;

/* Carries the lines out by verb, and those of one verb in their order. Call it at most once, after
 * entries and scripts are put and before anything is removed. The lines must outlast the edit. */
void edit_objects(LevelEdit *edit, ObjectRequest *requests, size_t count);

#endif
