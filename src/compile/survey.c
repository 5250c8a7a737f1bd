#include "compile/survey.h"

#include "archive/geometry.h"
#include "archive/gool.h"
#include "emit/item.h"
#include "emit/texture_record.h"

static void add_doubt(UsageMap *map, DoubtKind kind, const Entry *entry, const char *reason) {
    *ARRAY_PUSH(map->arena, &map->doubts) = (Doubt){kind, entry->eid, reason, entry->bytes};
}

static void survey_program(UsageMap *map, const Entry *entry, Game game, Span where) {
    Script *script = ARENA_NEW(map->arena, Script, 1);
    *script = (Script){.span = where,
                       .game = game,
                       .eid = entry->eid,
                       .item = entry_item(entry, GOOL_ITEM_ANIMATIONS)};
    script->animations = item_decode(map->arena, game, script->item, where);
    usage_add_script(map, script);
    for (size_t i = 0; i < script->animations.count; i++) {
        if (script->animations.items[i].type == ANIMATION_RAW) {
            add_doubt(map, DOUBT_UNREAD_ANIMATIONS, entry, "has animations that cannot be read");
            return;
        }
    }
}

static void survey_geometry(UsageMap *map, const Entry *entry, Game game) {
    GeometryTextures textures = {0};
    const char *fault = geometry_textures(map->arena, entry, game, &textures);
    for (size_t i = 0; i < textures.count; i++) {
        Use use = {.texture = texture_decode(textures.items[i].record, game),
                   .kind = entry->type == GEOMETRY_MODEL ? USER_MODEL : USER_SCENERY,
                   .entry = entry->eid,
                   .animation = NO_ANIMATION};
        /* In a sprite, u from 0 to 255 can be gooc's way to write a width of 0. */
        if (!game_info(game)->has_cells && use.texture.width == 0) {
            use.texture.width = SEGMENT_REACH;
        }
        if (use.texture.width == 0 || use.texture.depth >= DEPTH_COUNT) {
            fault = "has a texture of no valid size or depth";
        }
        usage_add(map, textures.items[i].page, &use);
    }
    if (fault) {
        add_doubt(map, DOUBT_DAMAGED_GEOMETRY, entry, fault);
    }
}

/* Zones name pages too, but only to load them. */
static bool is_known_to_draw_nothing(uint32_t type, Game game) {
    /* Vertex animations, sort lists, zones, sounds, music, wavebanks, demos and speech. */
    static const uint32_t everywhere =
        1U << 1 | 1U << 4 | 1U << 7 | 1U << 12 | 1U << 13 | 1U << 14 | 1U << 19 | 1U << 20;
    /* Loading pictures and title cards, which go straight to video memory. */
    static const uint32_t in_crash1 = 1U << 15 | 1U << 17 | 1U << 18;
    return type < 32 && (everywhere | (game == GAME_CRASH1 ? in_crash1 : 0)) >> type & 1;
}

void survey_entry(UsageMap *map, const Entry *entry, Game game, Span where) {
    if (entry->type == ENTRY_TYPE_GOOL) {
        survey_program(map, entry, game, where);
    } else if (entry->type == GEOMETRY_MODEL || entry->type == GEOMETRY_SCENERY) {
        survey_geometry(map, entry, game);
    } else if (!is_known_to_draw_nothing(entry->type, game)) {
        add_doubt(map, DOUBT_UNKNOWN_TYPE, entry,
                  arena_printf(map->arena, "is of the unknown type %u", (unsigned)entry->type));
    }
}

UsageMap survey_entries(Arena *arena, const EntryList *entries, Game game) {
    UsageMap map = {.arena = arena};
    for (size_t i = 0; i < entries->count; i++) {
        survey_entry(&map, &entries->items[i], game, (Span){0});
    }
    return map;
}

UsageMap survey_level(Arena *arena, const Level *level) {
    UsageMap map = {.arena = arena};
    for (size_t i = 0; i < level->entries.count; i++) {
        survey_entry(&map, &level->entries.items[i].entry, level->game, (Span){0});
    }
    return map;
}
