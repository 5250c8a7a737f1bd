/* A level's zones and objects while they are edited, for the files that carry out the steps. */
#ifndef CRASHSPR_LEVEL_OBJECT_TABLE_H
#define CRASHSPR_LEVEL_OBJECT_TABLE_H

#include "level/draft.h"
#include "model/object_line.h"

/* No game is known to hold more, so this many places cover every id that a line may ask for. */
enum { ID_PLACES = 1024 };

typedef struct ObjectZone ObjectZone;

/* Any entity, in fact: those without a program take up an index too. */
typedef struct Object {
    Entity entity;
    /* Before any line; NULL for a new one. */
    const Entity *original;
    ObjectZone *home;
    /* Its place in its home's `objects`, and in the end its index among the entities. */
    size_t place, index;
    bool is_deleted;
    /* It stands or goes somewhere new; it may need what its viewers do not load. */
    bool needs_drawing, needs_loading;
    /* The last line that touched it, and the last that said what it loads. Either may be NULL. */
    const ObjectLine *line, *loads_line;
    struct Object *next_by_id;
} Object;

typedef ARRAY_OF(Object *) ObjectList;

struct ObjectZone {
    Member *member;
    Zone zone;
    /* What it had, by index, and then what came. Those that have left are still here. */
    ObjectList objects;
    size_t old_count;
    /* The zones that have a camera and list this one. */
    ARRAY_OF(ObjectZone *) viewers;
    /* The last line that changed it; NULL if none did. */
    const ObjectLine *line;
};

typedef struct {
    LevelEdit *edit;
    Arena *arena;
    Diag *diag;
    Game game;
    ObjectZone *zones;
    size_t zone_count;
    /* The zones' numbers by EID. */
    Map zone_numbers;
    /* The level's in the order of the zones, then the new ones. The deleted are included. */
    ObjectList objects;
    /* Chains of the objects whose ids leave the same remainder. */
    Object *by_id[ID_PLACES];
    /* For each id, an #object line that asks for it, or NULL. */
    const ObjectLine *asking[ID_PLACES];
} ObjectTable;

/* Whether the object at this place of a zone's `objects` has neither left nor been deleted. */
static inline bool object_is_at(const ObjectZone *zone, size_t place) {
    const Object *object = zone->objects.items[place];
    return !object->is_deleted && object->home == zone && object->place == place;
}

/* object_table.c */
/* NULL after reporting a zone that cannot be read. */
ObjectTable *object_table_read(LevelEdit *edit, Span where);
/* NULL if the level has no such zone. */
ObjectZone *object_table_zone(const ObjectTable *table, Eid eid);
/* Of the zones that hold the point, the one with the nearest camera; NULL if none does. */
ObjectZone *object_table_zone_at(const ObjectTable *table, WorldPoint point);
/* The objects that have this id, deleted or not. */
ObjectList object_table_with_id(const ObjectTable *table, uint32_t id);
Object *object_table_add(ObjectTable *table, const Entity *entity, ObjectZone *home);
/* Puts the object last in another zone. */
void object_table_rehome(ObjectTable *table, Object *object, ObjectZone *home);
/* Notes that a line changes the object, and so its zone. */
void object_touch(Object *object, const ObjectLine *line);
/* Gives every object its index. False after reporting a zone in which that cannot be done. */
bool object_table_number(ObjectTable *table);
/* Makes the changed zones the edit's entries. */
void object_table_write(ObjectTable *table);

/* object_links.c: what ties objects to one another */
/* Sets a flag for each id, of ID_PLACES, that an object is known to name. */
void links_mark_named_ids(const ObjectTable *table, bool *is_named);
/* Keeps victim lists and crate totals true, and reports what cannot be kept so. */
void links_update(ObjectTable *table);

/* object_views.c */
/* Has the viewers draw the objects that need it, and load what those need. */
void views_update(ObjectTable *table);

/* object_stacks.c */
/* Reports each new or moved crate that is in a stack but out of its order of spawning. */
void stacks_check(const ObjectTable *table);

/* object_needs.c */
/* The program, and those of its modules, animations, models and pages that the level has. */
WordList needs_of_program(const LevelEdit *edit, Eid program);

#endif
