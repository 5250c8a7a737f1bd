/* Turns the parts of an object line into an entity's fields. Each function reports what does not
 * suit the level, and then returns false or NULL. */
#ifndef CRASHSPR_LEVEL_OBJECT_FIELDS_H
#define CRASHSPR_LEVEL_OBJECT_FIELDS_H

#include "level/object_table.h"

/* The id of a program of the level. Reports nothing. */
bool fields_program_id(const ObjectTable *table, Eid eid, uint32_t *id);
/* Sets what the line gives of the program, subtype, arguments and flags, and checks its `loads`. */
bool fields_apply(const ObjectTable *table, const ObjectLine *line, Entity *entity);
/* The zone that the line names, or else one that holds the point. */
ObjectZone *fields_zone(const ObjectTable *table, const ObjectLine *line, WorldPoint point);
/* Shifts the path to `start`, gives it the line's further points if there are any, and rounds it to
 * what the zone can store. */
bool fields_place(const ObjectTable *table, const ObjectLine *line, const Zone *zone,
                  WorldPoint start, Entity *entity);

#endif
