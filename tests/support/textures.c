#include "support/textures.h"

#include "base/path.h"
#include "image/png_write.h"
#include "io/file.h"
#include "recipe/build.h"

#include <stdlib.h>

ListedTextures listed_textures(Game game) {
    Bytes table;
    ck_assert(file_read(run, sample_path(populated_sample(game), "textures.tsv"), 1 << 16,
                        (Span){0}, &table));
    ListedTextures list = {0};
    for (const char *line = strchr((const char *)table.data, '\n') + 1; *line;
         line = strchr(line, '\n') + 1) {
        ListedTexture *listed = ARRAY_PUSH(run->arena, &list);
        ck_assert(eid_parse(line, EID_LENGTH, &listed->entry));
        ck_assert(eid_parse(line + EID_LENGTH + 1, EID_LENGTH, &listed->page));
        const char *at = line + EID_LENGTH + 1 + EID_LENGTH;
        uint16_t fields[7];
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            char *end;
            fields[i] = (uint16_t)strtoul(at, &end, 10);
            at = end;
        }
        listed->texture = (Texture){.depth = (uint8_t)(fields[0] / 8),
                                    .x = fields[1],
                                    .y = fields[2],
                                    .width = fields[3],
                                    .height = fields[4],
                                    .clut_x = (uint8_t)fields[5],
                                    .clut_y = (uint8_t)fields[6]};
    }
    ck_assert_uint_gt(list.count, 40);
    return list;
}

Picture colours_in(Arena *arena, const Level *level, const ListedTexture *listed) {
    const Texture *texture = &listed->texture;
    const uint8_t *page = page_find(&level->pages, listed->page)->bytes;
    const uint8_t *palette = page + (size_t)512 * texture->clut_y + (size_t)32 * texture->clut_x;
    Picture picture = picture_new(arena, texture->width, texture->height);
    for (unsigned y = 0; y < texture->height; y++) {
        const uint8_t *row = page + (size_t)512 * (texture->y + y);
        for (size_t x = texture->x; x < (size_t)texture->x + texture->width; x++) {
            size_t index =
                texture->depth == DEPTH_4_BIT ? (unsigned)row[x / 2] >> x % 2 * 4 & 15U : row[x];
            *picture_at(&picture, (unsigned)x - texture->x, y) =
                get_u16(texture->depth == DEPTH_16_BIT ? row + 2 * x : palette + 2 * index);
        }
    }
    return picture;
}

typedef struct {
    Run *keeper;
    const Level *level;
} Outcome;

static void keep(void *context, Run *own, const BuiltLevel *result, const Level *before,
                 const Level *after) {
    Outcome *outcome = context;
    Arena *arena = outcome->keeper->arena;
    (void)own, (void)result, (void)before;
    Bytes nsf = {arena_copy(arena, after->nsf.data, after->nsf.size), after->nsf.size};
    Bytes nsd = after->nsd.bytes;
    nsd.data = arena_copy(arena, nsd.data, nsd.size);
    outcome->level = level_read(outcome->keeper, "a.NSF", nsf, "a.NSD", nsd, &(GameChoice){0});
}

const Level *built_from(Run *in, const char *recipe, const Level *level) {
    Outcome outcome = {in, NULL};
    scratch_file("from.NSD", level->nsd.bytes);
    BuildOptions options = {.recipe = scratch_text("a.level", recipe),
                            .from = scratch_file("from.NSF", level->nsf),
                            .inspect = keep,
                            .context = &outcome};
    build_levels(in, &options);
    return in->diag->error_count ? NULL : outcome.level;
}

TexturePack pack_of(Run *in, const Level *level) {
    TexturePack pack = {.arena = in->arena};
    pack_add_level(&pack, in, level, "level");
    pack_finish(&pack);
    return pack;
}

Image image_of(Arena *arena, const PackFile *file) {
    return picture_image(arena, file->lines.items[0], file->page);
}

const char *save_pack(Arena *arena, TexturePack *pack) {
    for (size_t i = 0; i < pack->files.count; i++) {
        PackFile *file = &pack->files.items[i];
        Image image = image_of(arena, file);
        file->name = path_name(file->name);
        scratch_file(file->name, png_encode(arena, &image));
    }
    Bytes recipe = pack_recipe(arena, pack);
    return arena_copy(arena, recipe.data, recipe.size);
}
