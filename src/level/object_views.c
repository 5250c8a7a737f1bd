/* Keeps the viewers' draw lists and load lists in step with the objects. */
#include "level/object_table.h"

/* The camera trails the player, so an object is drawn from well before it is reached. One that is
 * far from every camera is drawn from the nearest points. */
enum { USUAL_REACH = 3000, REACH_PAST_NEAREST = 1500 };

typedef struct {
    const ObjectTable *table;
    ObjectZone *viewer;
} Viewing;

/* The game goes by slot and index alone. A value that finds no entity is not this edit's. */
static bool renumber_value(const void *context, uint32_t *word) {
    const Viewing *viewing = context;
    const WordList *neighbours = &viewing->viewer->zone.neighbours;
    DrawValue value = draw_value_unpack(*word);
    const ObjectZone *home = value.slot < neighbours->count
                                 ? object_table_zone(viewing->table, neighbours->items[value.slot])
                                 : NULL;
    if (!home || value.index >= home->old_count) {
        return true;
    }
    const Object *object = home->objects.items[value.index];
    bool stays = object_is_at(home, value.index);
    if (!viewing->viewer->line && (!stays || object->index != value.index)) {
        viewing->viewer->line = home->line;
    }
    value.index = (unsigned)object->index;
    *word = draw_value_pack(value);
    return stays;
}

static void renumber_draw_lists(const ObjectTable *table) {
    for (size_t i = 0; i < table->zone_count; i++) {
        ObjectZone *viewer = &table->zones[i];
        for (size_t k = 0; k < viewer->zone.paths.count; k++) {
            camera_filter_draws(&viewer->zone.paths.items[k], renumber_value,
                                &(Viewing){table, viewer});
        }
    }
}

/* Heights are left out, so that the crates of a stack get one stretch and follow one another in
 * their rows, as they must. */
static WorldPoint level_way(WorldPoint from, WorldPoint to) {
    WorldPoint way = world_way(from, to);
    return (WorldPoint){way.x, 0, way.z};
}

static int64_t square_to_segment(WorldPoint point, WorldPoint start, WorldPoint end) {
    enum { STEPS = 1024 };
    WorldPoint along = level_way(start, end);
    WorldPoint away = level_way(start, point);
    int64_t length = world_dot(along, along);
    int64_t step = length ? MAX(0, MIN(world_dot(away, along), length)) * STEPS / length : 0;
    WorldPoint rest =
        world_subtract(away, (WorldPoint){along.x * step / STEPS, 0, along.z * step / STEPS});
    return world_dot(rest, rest);
}

static int64_t square_to_path(WorldPoint point, const WorldPath *path) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < path->count; i++) {
        int64_t square = square_to_segment(point, path->items[i ? i - 1 : 0], path->items[i]);
        least = MIN(least, square);
    }
    return least;
}

static int64_t square_root(int64_t square) {
    int64_t root = 0;
    for (int64_t bit = 1 << 30; bit; bit /= 2) {
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    }
    return root;
}

static int64_t reach_of(const Object *object) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < object->home->viewers.count; i++) {
        const Zone *viewer = &object->home->viewers.items[i]->zone;
        /* The game does not run the lists of a zone without scenery. */
        for (size_t k = 0; viewer->scenery.count && k < viewer->cameras.count; k++) {
            for (size_t n = 0; n < viewer->cameras.items[k].count; n++) {
                int64_t square =
                    square_to_path(viewer->cameras.items[k].items[n], &object->entity.path);
                least = MIN(least, square);
            }
        }
    }
    return MAX(USUAL_REACH, least == INT64_MAX ? 0 : square_root(least) + REACH_PAST_NEAREST);
}

/* From the first point within reach to the last. False if there is none. */
static bool stretch_within(const WorldPath *camera, const WorldPath *path, int64_t reach,
                           Stretch *stretch) {
    bool found = false;
    for (unsigned i = 0; i < camera->count; i++) {
        if (square_to_path(camera->items[i], path) <= reach * reach) {
            *stretch = (Stretch){found ? stretch->first : i, i};
            found = true;
        }
    }
    return found;
}

typedef struct {
    ObjectTable *table;
    /* By program id; empty until it is asked for. */
    WordList *program_needs;
} Updater;

static WordList needs_of(const Updater *updater, const Object *object) {
    const ObjectTable *table = updater->table;
    uint32_t id = object->entity.program;
    Eid program = draft_program(table->edit, id);
    WordList names = {0};
    if (program != EID_NONE && object->loads_line) {
        *ARRAY_PUSH(table->arena, &names) = program;
        for (size_t i = 0; i < object->loads_line->loads.count; i++) {
            *ARRAY_PUSH(table->arena, &names) = object->loads_line->loads.items[i].eid;
        }
    } else if (program != EID_NONE) {
        if (!updater->program_needs[id].count) {
            updater->program_needs[id] = needs_of_program(table->edit, program);
        }
        names = updater->program_needs[id];
    }
    return names;
}

static void ask_to_load(const Updater *updater, const Object *object, const ObjectZone *viewer,
                        size_t path, Stretch stretch) {
    const ObjectTable *table = updater->table;
    /* The player goes everywhere, so what it needs does not depend on where it starts. */
    bool is_only_moved = object->original && object->original->program == object->entity.program &&
                         !object->loads_line;
    bool is_loaded = is_only_moved && entity_is_player(&object->entity, table->game);
    *ARRAY_PUSH(table->arena, &table->edit->object_loads) =
        (ObjectLoad){.zone = viewer->member,
                     .path = path,
                     .stretch = stretch,
                     .names = is_loaded ? (WordList){0} : needs_of(updater, object),
                     .home = object->home->member,
                     .where = object->line->span};
}

static void update_path(const Updater *updater, const Object *object, ObjectZone *viewer,
                        size_t number, int64_t reach) {
    Arena *arena = updater->table->arena;
    CameraPath *path = &viewer->zone.paths.items[number];
    const WordList *neighbours = &viewer->zone.neighbours;
    /* A viewer may list a zone twice. A slot that draws the object already is kept. */
    uint32_t value = 0;
    bool is_drawn = false;
    for (size_t slot = neighbours->count; slot-- > 0;) {
        if (neighbours->items[slot] != object->home->zone.entry.eid) {
            continue;
        }
        uint32_t candidate = draw_value_pack(
            (DrawValue){(unsigned)slot, object->entity.id & 0xFFFF, (unsigned)object->index});
        StretchList drawn;
        camera_stretches(arena, &path->drawn_from, &path->drawn_until, candidate, &drawn);
        for (size_t i = 0; object->needs_loading && i < drawn.count; i++) {
            ask_to_load(updater, object, viewer, number, drawn.items[i]);
        }
        value = is_drawn ? value : candidate;
        is_drawn |= drawn.count > 0;
    }
    Stretch near = {0};
    if (object->needs_drawing &&
        stretch_within(&viewer->zone.cameras.items[number], &object->entity.path, reach, &near) &&
        camera_draw(arena, path, value, near)) {
        viewer->line = viewer->line ? viewer->line : object->line;
        ask_to_load(updater, object, viewer, number, near);
    }
}

static void update_object(const Updater *updater, const Object *object) {
    bool is_crash1 = updater->table->game == GAME_CRASH1;
    if (!is_crash1 && object->index >= DRAW_MOST_ENTITIES) {
        return;
    }
    int64_t reach = !is_crash1 && object->needs_drawing ? reach_of(object) : 0;
    for (size_t i = 0; i < object->home->viewers.count; i++) {
        ObjectZone *viewer = object->home->viewers.items[i];
        if (is_crash1 && object->needs_loading) {
            ask_to_load(updater, object, viewer, 0, (Stretch){0});
        }
        for (size_t k = 0; k < viewer->zone.paths.count; k++) {
            update_path(updater, object, viewer, k, reach);
        }
    }
}

void views_update(ObjectTable *table) {
    renumber_draw_lists(table);
    Updater updater = {table,
                       ARENA_NEW(table->arena, WordList, game_info(table->game)->program_count)};
    /* In the order of the entities, which is then also the order of spawning. */
    for (size_t i = 0; i < table->zone_count; i++) {
        const ObjectZone *zone = &table->zones[i];
        for (size_t k = 0; k < zone->objects.count; k++) {
            const Object *object = zone->objects.items[k];
            if (object_is_at(zone, k) && object->entity.has_program &&
                (object->needs_drawing || object->needs_loading)) {
                update_object(&updater, object);
            }
        }
    }
}
