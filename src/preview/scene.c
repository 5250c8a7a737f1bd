#include "preview/scene.h"

#include "archive/program.h"
#include "preview/changes.h"
#include "preview/icons.h"

enum { MOST_KINDS = 2000 };

typedef struct {
    Writer *writer;
    Scene scene;
    bool has_box;
    Icons icons;
    Map zone_numbers;
} Survey;

static void include_point(Survey *survey, WorldPoint point) {
    Scene *scene = &survey->scene;
    WorldPoint low = survey->has_box ? scene->low : point;
    WorldPoint high = survey->has_box ? scene->high : point;
    scene->low = (WorldPoint){MIN(low.x, point.x), MIN(low.y, point.y), MIN(low.z, point.z)};
    scene->high = (WorldPoint){MAX(high.x, point.x), MAX(high.y, point.y), MAX(high.z, point.z)};
    survey->has_box = true;
}

static void include_path(Survey *survey, const WorldPath *path) {
    for (size_t i = 0; i < path->count; i++) {
        include_point(survey, path->items[i]);
    }
}

static const char *change_class(const Difference *difference) {
    return difference ? change_name(difference->change) : "";
}

static bool read_zone(Arena *arena, const Level *level, size_t entry_number, Zone *zone) {
    const Entry *entry = &level->entries.items[entry_number].entry;
    return entry->type == ENTRY_TYPE_ZONE && !zone_read(arena, entry, level->game, zone);
}

static bool is_on_map(const Entity *entity) {
    return entity->has_program && entity->path.count;
}

static SceneObject *add_object(Survey *survey, const Level *level, const Zone *zone,
                               const Entity *entity) {
    Arena *arena = survey->writer->arena;
    Eid program = nsd_program(&level->nsd, level->game, entity->program);
    bool has_program = program != EID_NONE && level_find_entry(level, program);
    SceneObject *object = ARRAY_PUSH(arena, &survey->scene.objects);
    *object = (SceneObject){.entity = entity,
                            .zone = zone->entry.eid,
                            .is_player = entity_is_player(entity, level->game)};
    object->program = has_program ? arena_string(arena, eid_name(program).text)
                                  : arena_printf(arena, "program %u", (unsigned)entity->program);
    object->is_placeable = has_program && !object->is_player;
    include_path(survey, &entity->path);
    return object;
}

static void add_zone(Survey *survey, const Level *level, const Zone *zone) {
    Writer *writer = survey->writer;
    Eid eid = zone->entry.eid;
    const Difference *whole = change_of(writer, DIFFERENCE_ENTRY, eid, 0);
    *ARRAY_PUSH(writer->arena, &survey->scene.zones) =
        (SceneZone){*zone, {.change = change_class(whole)}};
    const char *name = arena_string(writer->arena, eid_name(eid).text);
    map_keep_first(&survey->zone_numbers, name, EID_LENGTH, survey->scene.zones.count - 1);
    include_point(survey, zone->origin);
    include_point(survey, world_add(zone->origin, zone->size));
    for (size_t i = 0; i < zone->cameras.count; i++) {
        include_path(survey, &zone->cameras.items[i]);
    }
    for (size_t i = 0; i < zone->entities.count; i++) {
        const Entity *entity = &zone->entities.items[i];
        if (is_on_map(entity)) {
            SceneObject *object = add_object(survey, level, zone, entity);
            object->marks.change =
                change_class(change_of(writer, DIFFERENCE_OBJECT, 0, entity->id));
            object->icon =
                icon_of(&survey->icons, nsd_program(&level->nsd, level->game, entity->program),
                        entity->subtype);
        }
    }
}

/* `numbers` leads from keys to places among the scene's objects. NULL if it lacks this key. */
static SceneObject *find_object(Scene *scene, const Map *numbers, const void *key, size_t size) {
    size_t number;
    return scene->objects.count && map_find(numbers, key, size, &number)
               ? &scene->objects.items[number]
               : NULL;
}

static Map objects_by_id(Arena *arena, const Scene *scene) {
    Map map = {.arena = arena};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const Entity *entity = scene->objects.items[i].entity;
        map_keep_first(&map, &entity->id, sizeof entity->id, i);
    }
    return map;
}

/* Marks where an object stood before the recipe deleted or moved it. */
static void add_former_objects(Survey *survey, const Level *before) {
    Writer *writer = survey->writer;
    Map present = objects_by_id(writer->arena, &survey->scene);
    Zone zone;
    for (size_t z = 0; z < before->entries.count; z++) {
        size_t count = read_zone(writer->arena, before, z, &zone) ? zone.entities.count : 0;
        for (size_t i = 0; i < count; i++) {
            const Entity *entity = &zone.entities.items[i];
            const SceneObject *now =
                find_object(&survey->scene, &present, &entity->id, sizeof entity->id);
            if (!is_on_map(entity) || !change_of(writer, DIFFERENCE_OBJECT, 0, entity->id) ||
                (now &&
                 memcmp(now->entity->path.items, entity->path.items, sizeof(WorldPoint)) == 0)) {
                continue;
            }
            SceneObject *object = add_object(survey, before, &zone, entity);
            object->is_former = true;
            object->marks.change = change_name(CHANGE_REMOVED);
        }
    }
}

static void mark_fault(Arena *arena, Marks *marks, Severity severity, const char *text) {
    marks->severity = MAX(marks->severity, severity);
    *ARRAY_PUSH(arena, &marks->faults) = text;
}

static void mark_zone(Survey *survey, const char *name, Severity severity, const char *text) {
    size_t zone;
    if (name && map_find(&survey->zone_numbers, name, strlen(name), &zone)) {
        mark_fault(survey->writer->arena, &survey->scene.zones.items[zone].marks, severity, text);
    }
}

/* An id may be used twice, which is one of the faults, so its zone is part of an object's key. */
static Map objects_by_zone_and_id(Arena *arena, const Scene *scene) {
    Map map = {.arena = arena};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const uint32_t key[] = {scene->objects.items[i].zone, scene->objects.items[i].entity->id};
        map_keep_first(&map, arena_copy(arena, key, sizeof key), sizeof key, i);
    }
    return map;
}

static void add_faults(Survey *survey) {
    Arena *arena = survey->writer->arena;
    const ReportSubject *subject = survey->writer->subject;
    const Diag *faults = subject->faults;
    Map objects = objects_by_zone_and_id(arena, &survey->scene);
    CheckSet marked = {0};
    for (size_t i = 0; i < subject->findings.count; i++) {
        const Finding *finding = &subject->findings.items[i];
        const uint32_t key[] = {finding->zone, finding->id};
        SceneObject *object =
            finding->has_object ? find_object(&survey->scene, &objects, key, sizeof key) : NULL;
        if (diag_allows(faults, finding->check)) {
            continue;
        }
        if (object) {
            mark_fault(arena, &object->marks, finding->severity, finding->text);
        } else {
            mark_zone(survey, eid_name(finding->zone).text, finding->severity, finding->text);
        }
        check_set_add(&marked, finding->check);
    }
    for (size_t i = 0; i < faults->messages.count; i++) {
        const Message *message = &faults->messages.items[i];
        if (!check_set_has(marked, message->check)) {
            mark_zone(survey, message->place.entry, message->severity, message->text);
        }
    }
}

static void add_kinds(Survey *survey, const Level *level) {
    Arena *arena = survey->writer->arena;
    StringList *kinds = &survey->scene.kinds;
    for (uint32_t id = 0; id < game_info(level->game)->program_count; id++) {
        const LevelEntry *program =
            level_find_entry(level, nsd_program(&level->nsd, level->game, id));
        size_t count = program ? program_subtype_count(&program->entry) : 0;
        for (uint32_t subtype = 0; subtype < count && kinds->count < MOST_KINDS; subtype++) {
            Entity entity = {.id = ENTITY_LOWEST_ID,
                             .program = id,
                             .subtype = subtype,
                             .has_id = true,
                             .has_program = true};
            if (program_first_state(&program->entry, subtype) != PROGRAM_NO_STATE &&
                !entity_is_player(&entity, level->game)) {
                *ARRAY_PUSH(arena, kinds) = arena_printf(
                    arena, "[%s] %u", eid_name(program->entry.eid).text, (unsigned)subtype);
            }
        }
    }
}

Scene scene_of(Writer *writer) {
    const Level *level = writer->subject->level;
    Survey survey = {
        .writer = writer, .icons = icons_start(writer), .zone_numbers.arena = writer->arena};
    Zone zone;
    for (size_t i = 0; i < level->entries.count; i++) {
        if (read_zone(writer->arena, level, i, &zone)) {
            add_zone(&survey, level, &zone);
        }
    }
    if (survey.scene.zones.count == 0) {
        return survey.scene;
    }
    add_faults(&survey);
    add_kinds(&survey, level);
    if (writer->subject->before) {
        add_former_objects(&survey, writer->subject->before);
    }
    return survey.scene;
}
