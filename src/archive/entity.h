/* The entities of a zone, in one form for all three games. An object is an entity that names a
 * program. */
#ifndef CRASHSPR_ARCHIVE_ENTITY_H
#define CRASHSPR_ARCHIVE_ENTITY_H

#include "archive/property.h"
#include "model/game.h"
#include "model/world.h"

enum {
    /* A Crash 1 entity of any other group never spawns. */
    ENTITY_SPAWNED_GROUP = 3,
    ENTITY_CRASH1_ARGUMENTS = 3,
    /* Without this flag a Crash 1 object is turned by its arguments. */
    ENTITY_USUAL_FLAGS = 1,
    ENTITY_USUAL_SHIFT = 2,
    /* Lower ids are the player's, or mean no entity. */
    ENTITY_LOWEST_ID = 5,
};

typedef struct {
    /* As it was read. That is what is written, unless the entity is edited. */
    Bytes item;
    bool is_edited;

    /* Both always hold in Crash 1. The engine reads a missing number as 0. */
    bool has_id, has_program;
    uint32_t id, program, subtype;
    /* As stored. Crash 1 has three. */
    ARRAY_OF(int32_t) arguments;
    WorldPath path;
    /* Points are stored in steps of 2 to this power, which only Crash 3 varies. */
    unsigned shift;

    /* Crash 1. */
    uint16_t flags, group;
    /* Crash 2 and 3: every property. Writing puts the fields above into them. */
    PropertyList properties;
} Entity;

typedef ARRAY_OF(Entity) EntityList;

/* `origin` is that of its zone. Returns what is wrong, or NULL. */
const char *entity_parse(Arena *arena, Bytes item, Game game, WorldPoint origin, Entity *entity);
/* Every point must be one that entity_snap() gives. */
Bytes entity_write(Arena *arena, const Entity *entity, Game game, WorldPoint origin);
/* A copy whose lists may be changed. */
Entity entity_copy(Arena *arena, const Entity *entity);

/* Moves a point to the nearest that the entity can store. False if it is too far from `origin`. */
bool entity_snap(const Entity *entity, WorldPoint origin, WorldPoint *point);
/* Some entities of Crash 2 and 3 have one, of unknown use. */
bool entity_second_id(const Entity *entity, uint32_t *id);
/* The last id that the game's table of objects has room for. Crash 3's is taken to be Crash 2's. */
uint32_t entity_highest_id(Game game);
bool entity_is_player(const Entity *entity, Game game);
/* False for NULL. */
bool entity_is_crate(const Entity *entity);

#endif
