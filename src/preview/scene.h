/* What a level's map shows: its zones and objects, with their changes and faults. */
#ifndef CRASHSPR_PREVIEW_SCENE_H
#define CRASHSPR_PREVIEW_SCENE_H

#include "archive/zone.h"
#include "preview/writer.h"

typedef struct {
    /* "added", "changed", "removed" or "". */
    const char *change;
    /* What the checks say of it, and the worst of that. */
    StringList faults;
    Severity severity;
} Marks;

typedef struct {
    Zone zone;
    Marks marks;
} SceneZone;

typedef struct {
    /* It has at least one point. */
    const Entity *entity;
    Eid zone;
    /* Its program's name, or its number if the level has none such. */
    const char *program;
    bool is_placeable, is_player;
    /* It is where the recipe takes an object away from. */
    bool is_former;
    /* The first frame of its sprite, or NULL. */
    const char *icon;
    Marks marks;
} SceneObject;

typedef struct {
    ARRAY_OF(SceneZone) zones;
    ARRAY_OF(SceneObject) objects;
    /* What an #object line can place, as "[CoinC] 0". */
    StringList kinds;
    /* The box round all of it. */
    WorldPoint low, high;
} Scene;

/* Of the writer's level. Zones that cannot be read are left out; the messages name them. */
Scene scene_of(Writer *writer);

#endif
