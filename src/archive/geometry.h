/* The texture records of models and scenery. */
#ifndef CRASHSPR_ARCHIVE_GEOMETRY_H
#define CRASHSPR_ARCHIVE_GEOMETRY_H

#include "archive/entry.h"
#include "model/game.h"
#include "model/texture.h"

enum { GEOMETRY_MODEL = 2, GEOMETRY_SCENERY = 3 };

typedef struct {
    Eid page;
    /* Laid out as a sprite's record of the same game, without a tint. */
    uint8_t record[LARGEST_TEXTURE_RECORD];
} GeometryTexture;

typedef ARRAY_OF(GeometryTexture) GeometryTextures;

/* Adds each different texture that a model or piece of scenery can show, every frame of an animated
 * one included. Returns what is wrong with the entry, or NULL; what could be read is added anyway.
 */
const char *geometry_textures(Arena *arena, const Entry *entry, Game game,
                              GeometryTextures *textures);

#endif
