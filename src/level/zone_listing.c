#include "level/zone_listing.h"

#include "archive/zone.h"
#include "base/map.h"
#include "base/text.h"

#include <stdlib.h>

/* Each name once, in the order of the lists. */
static WordList distinct_names(Arena *arena, const Zone *zone) {
    WordList all = zone_loaded_names(arena, zone);
    WordList names = {0};
    Map seen = {.arena = arena};
    for (size_t i = 0; i < all.count; i++) {
        if (map_keep_first(&seen, &all.items[i], sizeof(Eid), i) == i) {
            *ARRAY_PUSH(arena, &names) = all.items[i];
        }
    }
    return names;
}

void zone_loads_print(Arena *arena, const Entry *entry, Game game, const char *indent,
                      Buffer *out) {
    enum { NAMES_PER_LINE = 12 };
    Zone zone;
    if (entry->type != ENTRY_TYPE_ZONE || zone_parse(arena, entry, game, &zone)) {
        return;
    }
    WordList names = distinct_names(arena, &zone);
    buffer_printf(out, "%sloads%s", indent, names.count || zone.chunk_ids.count ? "" : " nothing");
    for (size_t i = 0; i < names.count; i++) {
        if (i && i % NAMES_PER_LINE == 0) {
            buffer_printf(out, "\n%s     ", indent);
        }
        buffer_printf(out, " %s", eid_name(names.items[i]).text);
    }
    if (zone.chunk_ids.count) {
        buffer_printf(out, "%s chunk%s", names.count ? " and" : "", plural(zone.chunk_ids.count));
    }
    for (size_t i = 0; i < zone.chunk_ids.count; i++) {
        buffer_printf(out, " %u", (unsigned)(zone.chunk_ids.items[i] / 2));
    }
    buffer_puts(out, "\n");
}

static json_t *names_json(const WordList *names) {
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++) {
        json_array_append_new(array, json_string(eid_name(names->items[i]).text));
    }
    return array;
}

json_t *zone_loads_json(Arena *arena, const Entry *entry, Game game) {
    Zone zone;
    if (entry->type != ENTRY_TYPE_ZONE || zone_parse(arena, entry, game, &zone)) {
        return NULL;
    }
    json_t *chunks = game_lists_chunks(game) ? json_array() : NULL;
    for (size_t i = 0; i < zone.chunk_ids.count; i++) {
        json_array_append_new(chunks, json_integer(zone.chunk_ids.items[i] / 2));
    }
    WordList names = distinct_names(arena, &zone);
    return json_pack("{so so*}", "names", names_json(&names), "chunks", chunks);
}

typedef ARRAY_OF(Zone) ZoneList;

static int compare_zone_names(const void *left, const void *right) {
    return strcmp(eid_name(((const Zone *)left)->entry.eid).text,
                  eid_name(((const Zone *)right)->entry.eid).text);
}

static ZoneList read_zones(Run *run, const Level *level) {
    ZoneList zones = {0};
    for (size_t i = 0; i < level->entries.count; i++) {
        const LevelEntry *at = &level->entries.items[i];
        if (at->entry.type != ENTRY_TYPE_ZONE) {
            continue;
        }
        Zone zone;
        const char *fault = zone_read(run->arena, &at->entry, level->game, &zone);
        if (fault) {
            diag_report_as(run->diag, SEVERITY_WARNING, CHECK_ARCHIVE,
                           level_span(run->arena, level, at->chunk, at->entry.eid),
                           "this zone is left out, since it is damaged: %s", fault);
            diag_cure(run->diag, "pack a sound copy of the zone");
        } else {
            *ARRAY_PUSH(run->arena, &zones) = zone;
        }
    }
    if (zones.count) {
        qsort(zones.items, zones.count, sizeof *zones.items, compare_zone_names);
    }
    return zones;
}

/* The name that an editor gave it, or NULL. */
static const char *stored_name(Arena *arena, const Entity *entity) {
    Bytes name;
    property_row(property_find(&entity->properties, PROPERTY_NAME), 0, VALUE_BYTE, &name);
    const char *text = name.size ? arena_copy(arena, name.data, name.size) : "";
    return *text ? text : NULL;
}

static bool can_be_quoted(const char *text) {
    for (; *text; text++) {
        if (*text < ' ' || *text > '~' || *text == '"' || *text == '\\') {
            return false;
        }
    }
    return true;
}

static const char *property_name(Arena *arena, uint16_t id) {
    static const struct {
        uint16_t id;
        const char *name;
    } names[] = {{PROPERTY_NAME, "name"},
                 {PROPERTY_VICTIMS, "victims"},
                 {PROPERTY_CRATE_TOTAL, "crate total"},
                 {PROPERTY_BONUS_CRATE_TOTAL, "bonus crate total"},
                 {PROPERTY_SHIFT, "scale of its points"},
                 {PROPERTY_ID, "second id"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].id == id) {
            return arena_printf(arena, "0x%X (%s)", (unsigned)id, names[i].name);
        }
    }
    return arena_printf(arena, "0x%X", (unsigned)id);
}

/* The properties that an #object line would not give the entity. */
static WordList unsaid_properties(Arena *arena, const Entity *entity, Game game) {
    WordList ids = {0};
    for (size_t i = 0; i < entity->properties.count; i++) {
        const Property *property = &entity->properties.items[i];
        uint16_t id = property->id;
        bool is_said =
            id == PROPERTY_POINTS || id == PROPERTY_ID || id == PROPERTY_ARGUMENTS ||
            id == PROPERTY_PROGRAM || id == PROPERTY_SUBTYPE ||
            (id == PROPERTY_SHIFT && game == GAME_CRASH3 && entity->shift == ENTITY_USUAL_SHIFT);
        if (!is_said || property->row_count > 1) {
            *ARRAY_PUSH(arena, &ids) = id;
        }
    }
    return ids;
}

static void print_remarks(Arena *arena, const Entity *entity, Game game, Buffer *out) {
    const char *lead = " // ";
    if (entity_is_player(entity, game)) {
        buffer_printf(out, "%sthe player", lead);
        lead = "; ";
    }
    if (game == GAME_CRASH1 && entity->group != ENTITY_SPAWNED_GROUP) {
        buffer_printf(out, "%sin group %u, so it never appears", lead, (unsigned)entity->group);
    }
    WordList ids = unsaid_properties(arena, entity, game);
    for (size_t i = 0; i < ids.count; i++) {
        buffer_printf(out, "%s%s%s", i ? ", " : lead, i ? "" : "also has ",
                      property_name(arena, (uint16_t)ids.items[i]));
    }
}

static void print_options(Arena *arena, const Zone *zone, const Entity *entity, Buffer *out) {
    buffer_printf(out, " in [%s]", eid_name(zone->entry.eid).text);
    if (entity->has_id) {
        buffer_printf(out, " id %u", (unsigned)entity->id);
    }
    for (size_t i = 1; i < entity->path.count; i++) {
        buffer_printf(out, "%s %s", i == 1 ? " path" : " ",
                      world_text(arena, entity->path.items[i]));
    }
    bool has_arguments = zone->game != GAME_CRASH1;
    for (size_t i = 0; i < entity->arguments.count; i++) {
        has_arguments |= entity->arguments.items[i] != 0;
    }
    for (size_t i = 0; has_arguments && i < entity->arguments.count; i++) {
        buffer_printf(out, "%s %ld", i ? "" : " args", (long)entity->arguments.items[i]);
    }
    if (zone->game == GAME_CRASH1 && entity->flags != ENTITY_USUAL_FLAGS) {
        buffer_printf(out, " flags 0x%X", (unsigned)entity->flags);
    }
}

static void print_entity(Arena *arena, const Level *level, const Zone *zone, const Entity *entity,
                         Buffer *out) {
    Eid program = nsd_program(&level->nsd, level->game, entity->program);
    const char *place =
        entity->path.count ? world_text(arena, entity->path.items[0]) : "no position";
    const char *name = stored_name(arena, entity);
    if (!entity->has_program) {
        buffer_printf(out, "// an entity without a program, at %s", place);
    } else if (program == EID_NONE || !entity->path.count) {
        buffer_printf(out, "// an object of %sprogram %u, subtype %u, at %s",
                      program == EID_NONE ? "the missing " : "", (unsigned)entity->program,
                      (unsigned)entity->subtype, place);
    } else {
        buffer_printf(out, "#object %s [%s] %u at %s",
                      name && can_be_quoted(name)
                          ? arena_printf(arena, "\"%s\"", name)
                          : arena_printf(arena, "object%u", (unsigned)entity->id),
                      eid_name(program).text, (unsigned)entity->subtype, place);
    }
    print_options(arena, zone, entity, out);
    print_remarks(arena, entity, level->game, out);
    buffer_puts(out, "\n");
}

static void print_zone(Arena *arena, const Zone *zone, Buffer *out) {
    buffer_printf(out, "\n// zone %s, from %s to %s", eid_name(zone->entry.eid).text,
                  world_text(arena, zone->origin),
                  world_text(arena, world_add(zone->origin, zone->size)));
    for (size_t i = 0; i < zone->neighbours.count; i++) {
        buffer_printf(out, "%s %s", i ? "" : "; sees", eid_name(zone->neighbours.items[i]).text);
    }
    buffer_puts(out, "\n");
    for (size_t i = 0; i < zone->cameras.count; i++) {
        const WorldPath *camera = &zone->cameras.items[i];
        if (camera->count) {
            buffer_printf(out, "//   camera path %zu, from %s to %s\n", i,
                          world_text(arena, camera->items[0]),
                          world_text(arena, camera->items[camera->count - 1]));
        }
    }
}

void level_objects_print(Run *run, const Level *level, Buffer *out) {
    ZoneList zones = read_zones(run, level);
    buffer_printf(out, "// %s: %s, %zu zone%s\n", text_printable(run->arena, level->path),
                  game_info(level->game)->name, zones.count, plural(zones.count));
    for (size_t i = 0; i < zones.count; i++) {
        const Zone *zone = &zones.items[i];
        print_zone(run->arena, zone, out);
        for (size_t k = 0; k < zone->entities.count; k++) {
            print_entity(run->arena, level, zone, &zone->entities.items[k], out);
        }
    }
}

static json_t *point_json(WorldPoint point) {
    return json_pack("[III]", (json_int_t)point.x, (json_int_t)point.y, (json_int_t)point.z);
}

static json_t *path_json(const WorldPath *path) {
    json_t *points = json_array();
    for (size_t i = 0; i < path->count; i++) {
        json_array_append_new(points, point_json(path->items[i]));
    }
    return points;
}

static json_t *object_json(Arena *arena, const Level *level, const Zone *zone, size_t index) {
    const Entity *entity = &zone->entities.items[index];
    json_t *arguments = json_array();
    for (size_t i = 0; i < entity->arguments.count; i++) {
        json_array_append_new(arguments, json_integer(entity->arguments.items[i]));
    }
    json_t *others = json_array();
    WordList ids = unsaid_properties(arena, entity, level->game);
    for (size_t i = 0; i < ids.count; i++) {
        json_array_append_new(others, json_integer(ids.items[i]));
    }
    Eid program = nsd_program(&level->nsd, level->game, entity->program);
    const char *name = stored_name(arena, entity);
    bool is_crash1 = level->game == GAME_CRASH1;
    return json_pack("{so? so* ss sI ss? sI sI so so so* so* sb so}", "id",
                     entity->has_id ? json_integer(entity->id) : NULL, "name",
                     name ? json_text(arena, name) : NULL, "zone", eid_name(zone->entry.eid).text,
                     "index", (json_int_t)index, "program",
                     program == EID_NONE ? NULL : eid_name(program).text, "program_id",
                     (json_int_t)entity->program, "subtype", (json_int_t)entity->subtype, "path",
                     path_json(&entity->path), "args", arguments, "flags",
                     is_crash1 ? json_integer(entity->flags) : NULL, "group",
                     is_crash1 ? json_integer(entity->group) : NULL, "player",
                     entity_is_player(entity, level->game), "other_properties", others);
}

static json_t *zone_json(const Zone *zone) {
    json_t *cameras = json_array();
    for (size_t i = 0; i < zone->cameras.count; i++) {
        json_array_append_new(cameras, path_json(&zone->cameras.items[i]));
    }
    return json_pack("{ss so so so so}", "name", eid_name(zone->entry.eid).text, "origin",
                     point_json(zone->origin), "size", point_json(zone->size), "neighbours",
                     names_json(&zone->neighbours), "cameras", cameras);
}

json_t *level_objects_json(Run *run, const Level *level) {
    ZoneList zones = read_zones(run, level);
    json_t *zone_array = json_array();
    json_t *objects = json_array();
    for (size_t i = 0; i < zones.count; i++) {
        const Zone *zone = &zones.items[i];
        json_array_append_new(zone_array, zone_json(zone));
        for (size_t k = 0; k < zone->entities.count; k++) {
            if (zone->entities.items[k].has_program) {
                json_array_append_new(objects, object_json(run->arena, level, zone, k));
            }
        }
    }
    return json_pack("{si so so}", "game", (int)level->game, "zones", zone_array, "objects",
                     objects);
}
