/* What the populated levels show, by the lists that CrashEdit's library wrote of them. */
#ifndef CRASHSPR_TESTS_TEXTURES_H
#define CRASHSPR_TESTS_TEXTURES_H

#include "level/texture_pack.h"
#include "support/levels.h"

typedef struct {
    Eid entry, page;
    Texture texture;
} ListedTexture;

typedef ARRAY_OF(ListedTexture) ListedTextures;

ListedTextures listed_textures(Game game);
/* The colours, row by row, read from the page's bytes as the format describes. */
Picture colours_in(Arena *arena, const Level *level, const ListedTexture *listed);

/* Builds the recipe's text onto the level. NULL after an error, which is left in `in`. */
const Level *built_from(Run *in, const char *recipe, const Level *level);

TexturePack pack_of(Run *in, const Level *level);
Image image_of(Arena *arena, const PackFile *file);
/* Saves the pack's pictures in the scratch folder, and returns its recipe. */
const char *save_pack(Arena *arena, TexturePack *pack);

#endif
