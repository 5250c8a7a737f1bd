/* Collects the pictures of any number of levels as the files of a texture pack. */
#ifndef CRASHSPR_LEVEL_TEXTURE_PACK_H
#define CRASHSPR_LEVEL_TEXTURE_PACK_H

#include "archive/level.h"
#include "art/page_pictures.h"

/* One picture, wherever it lies. */
typedef struct {
    /* Relative to the pack's folder, and safe in a recipe or a link. */
    const char *name;
    UserKind kind;
    /* Its places; the page holds it at the first. */
    ARRAY_OF(const PictureLine *) lines;
    const uint8_t *page;
    /* Without repeats. The levels are those that have one of the pages. */
    StringList users, levels;
} PackFile;

/* Start with `arena` set. */
typedef struct {
    Arena *arena;
    /* Levels whose copies of a page are equal count as one, so that their uses join. */
    ARRAY_OF(struct PackPage *) pages;
    Map page_numbers;
    size_t level_count;

    /* From pack_finish() on, by name. */
    ARRAY_OF(PackFile) files;
} TexturePack;

/* Keeps nothing of the level or the run. Warns of entries whose pictures cannot be known. */
void pack_add_level(TexturePack *pack, Run *run, const Level *level, const char *name);
void pack_finish(TexturePack *pack);

/* The recipe that puts the files back. */
Bytes pack_recipe(Arena *arena, const TexturePack *pack);

#endif
