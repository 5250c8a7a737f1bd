/* Random object lines, one edit after another, on the populated levels. What must hold is worked
 * out here point by point, without the editor's own stretches or its search for needs. */
#include "level/objects.h"
#include "support/levels.h"

#include <stdlib.h>

enum { STEPS = 120, MOST_LINES = 4, ZONES = 5, PROGRAMS = 6, CRATES = 5 };
/* Subtypes that only the crates have. */
enum { NITRO = 18, NITRO_SWITCH = 24 };

static const char *const programs[PROGRAMS] = {"LampC", "MothC", "SignC",
                                               "KiteC", "WalkC", "CratC"};

/* Besides the program itself; from the levels' lists.tsv and textures.tsv. */
static const char *const needs[][PROGRAMS] = {
    [GAME_CRASH1] = {"Wd4cT", "Wd4cT", "Wd4cT", "Sc2cT", "Wa2cC WalcV WalcG Fx5cT Wd4cT", "Wd4cT"},
    [GAME_CRASH2] = {"Pg1pT", "Pg1pT", "Pg1pT", "Sc2pT", "Wa2pC WalpV WalpG Mx0pT Pg1pT", "Pg1pT"},
    [GAME_CRASH3] = {"Mx0eT", "Mx0eT", "Mx0eT", "Fx5eT", "Wa2eC WaleV WaleG Mx0eT Pg1eT", "Mx0eT"}};

typedef struct {
    const Zone *zone;
    const Entity *entity;
} Placed;

typedef struct {
    const Level *level;
    Zone zones[ZONES];
    /* Those with an id. */
    ARRAY_OF(Placed) objects;
} World;

typedef struct {
    Run *run;
    Random *random;
    const World *before;
    ObjectLine lines[MOST_LINES];
    size_t count;
} Step;

static World *read_world(Arena *arena, const Level *level) {
    World *world = ARENA_NEW(arena, World, 1);
    world->level = level;
    size_t count = 0;
    for (size_t i = 0; i < level->names.count; i++) {
        const LevelEntry *at = level->names.items[i].entry;
        if (!at || at->entry.type != ENTRY_TYPE_ZONE) {
            continue;
        }
        Zone *zone = &world->zones[count++];
        ck_assert_ptr_null(zone_read(arena, &at->entry, level->game, zone));
        for (size_t k = 0; k < zone->entities.count; k++) {
            if (zone->entities.items[k].has_id) {
                *ARRAY_PUSH(arena, &world->objects) = (Placed){zone, &zone->entities.items[k]};
            }
        }
    }
    return world;
}

static const Placed *find(const World *world, int64_t id) {
    for (size_t i = 0; i < world->objects.count; i++) {
        if (world->objects.items[i].entity->id == id) {
            return &world->objects.items[i];
        }
    }
    return NULL;
}

static const ObjectLine *line_for(const Step *step, uint32_t id) {
    for (size_t i = 0; i < step->count; i++) {
        const ObjectLine *line = &step->lines[i];
        if ((line->verb == OBJECT_ADD ? line->id.value : line->which_id.value) == id) {
            return line;
        }
    }
    return NULL;
}

static WorldPoint random_point(const Step *step) {
    const Zone *zone = &step->before->zones[random_between(step->random, 0, ZONES - 1)];
    WorldPoint offset;
    offset.x = random_between(step->random, 0, (unsigned)zone->size.x);
    offset.y = random_between(step->random, 0, (unsigned)zone->size.y);
    offset.z = random_between(step->random, 0, (unsigned)zone->size.z);
    return world_add(zone->origin, offset);
}

static void invent_fields(const Step *step, ObjectLine *line) {
    Random *random = step->random;
    unsigned program = random_between(random, 0, PROGRAMS - 1);
    line->program = (GivenName){true, eid_of(programs[program]), line->span};
    unsigned crate = random_between(random, 0, 3) ? NITRO : NITRO_SWITCH;
    line->subtype = (GivenNumber){true, program == CRATES ? crate : 1, line->span};
    line->has_path = random_between(random, 0, 2) == 0;
    for (unsigned n = line->has_path ? random_between(random, 0, 3) : 0; n > 0; n--) {
        ARRAY_PUSH(step->run->arena, &line->path)->point = random_point(step);
    }
    line->has_arguments = true;
    for (unsigned n = random_between(random, 0, 2); n > 0; n--) {
        ARRAY_PUSH(step->run->arena, &line->arguments)->value = random_between(random, 0, 9999);
    }
}

static void invent_line(Step *step) {
    const World *world = step->before;
    unsigned last = (unsigned)world->objects.count - 1;
    const Entity *old = world->objects.items[random_between(step->random, 0, last)].entity;
    ObjectLine line = {.verb = (ObjectVerb)random_between(step->random, OBJECT_DELETE, OBJECT_ADD),
                       .span = span_of_file(step->run->arena, "mod.level")};
    line.verb = line.verb == OBJECT_DELETE && last < 40 ? OBJECT_ADD : line.verb;
    GivenNumber old_id = {true, old->id, line.span};
    int64_t id = line.verb == OBJECT_ADD ? random_between(step->random, 5, 303) : old->id;
    if (old->id == 1 || line_for(step, (uint32_t)id) ||
        (line.verb == OBJECT_ADD && find(world, id))) {
        return;
    }
    line.place = (GivenPoint){random_point(step), line.span};
    if (line.verb == OBJECT_ADD) {
        line.id = (GivenNumber){true, id, line.span};
        line.like = random_between(step->random, 0, 2) ? line.like : old_id;
    } else {
        line.which_id = old_id;
    }
    if (line.verb == OBJECT_ADD || line.verb == OBJECT_CHANGE) {
        invent_fields(step, &line);
    }
    step->lines[step->count++] = line;
}

static bool is_on(const PointRows *from, const PointRows *until, uint32_t value, unsigned point) {
    size_t on = 0;
    size_t off = 0;
    for (size_t i = 0; i < from->count; i++) {
        on += from->items[i].point <= point ? words_count(&from->items[i].values, value) : 0;
    }
    for (size_t i = 0; i < until->count; i++) {
        off += until->items[i].point < point ? words_count(&until->items[i].values, value) : 0;
    }
    return on > off;
}

/* A camera point; in Crash 1 only the zone matters. */
typedef struct {
    size_t zone, path;
    unsigned point;
} View;

static bool is_alive(const World *world, View view, const Placed *object) {
    const Zone *viewer = &world->zones[view.zone];
    for (unsigned slot = 0; object && slot < viewer->neighbours.count; slot++) {
        if (viewer->neighbours.items[slot] != object->zone->entry.eid) {
            continue;
        }
        if (viewer->game == GAME_CRASH1) {
            return true;
        }
        uint32_t index = (uint32_t)(object->entity - object->zone->entities.items);
        const CameraPath *path = &viewer->paths.items[view.path];
        return is_on(&path->drawn_from, &path->drawn_until,
                     slot | object->entity->id << 8 | index << 24, view.point);
    }
    return false;
}

static bool is_loaded(const World *world, View view, Eid eid) {
    const Zone *viewer = &world->zones[view.zone];
    if (viewer->game != GAME_CRASH1) {
        const CameraPath *path = &viewer->paths.items[view.path];
        return is_on(&path->acquired, &path->released, eid, view.point);
    }
    return words_hold(&viewer->eids, eid) ||
           words_hold(&viewer->chunk_ids, chunk_id((size_t)level_find(world->level, eid)->chunk));
}

static void add_needs(Arena *arena, const World *world, const Placed *object, WordList *names) {
    Game game = world->level->game;
    EidName program = eid_name(nsd_program(&world->level->nsd, game, object->entity->program));
    for (size_t i = 0; i < PROGRAMS; i++) {
        const char *text = needs[game][i];
        for (size_t at = 0; strcmp(program.text, programs[i]) == 0 && at < strlen(text); at += 6) {
            Eid eid = 0;
            eid_parse(text + at, EID_LENGTH, &eid);
            words_add(arena, names, eid);
        }
    }
    words_add(arena, names, nsd_program(&world->level->nsd, game, object->entity->program));
    if (game != GAME_CRASH1) {
        words_add(arena, names, object->zone->entry.eid);
    }
}

static bool is_near(WorldPoint camera, const WorldPath *path) {
    bool near = false;
    for (size_t i = 0; i < path->count; i++) {
        WorldPoint way = world_subtract(path->items[i], camera);
        near |= world_dot(way, way) <= (int64_t)1500 * 1500;
    }
    return near;
}

#define EXPECT(promise, id)                                                                        \
    ((promise) ? (void)0 : ck_abort_msg("%s, for %u", #promise, (unsigned)(id)))

static void check_view(const Step *step, const World *after, View view) {
    const Zone *viewer = &after->zones[view.zone];
    WordList needed = {0};
    for (size_t i = 0; i < after->objects.count; i++) {
        const Placed *object = &after->objects.items[i];
        uint32_t id = object->entity->id;
        const ObjectLine *line = line_for(step, id);
        bool alive = is_alive(after, view, object);
        if (!line || (line->verb == OBJECT_CHANGE && !line->has_path)) {
            EXPECT(alive == is_alive(step->before, view, find(step->before, id)), id);
        } else if (words_hold(&viewer->neighbours, object->zone->entry.eid) &&
                   is_near(viewer->cameras.items[view.path].items[view.point],
                           &object->entity->path)) {
            EXPECT(alive, id);
        }
        if (alive) {
            add_needs(step->run->arena, after, object, &needed);
        }
    }
    for (size_t i = 0; i < after->level->names.count; i++) {
        const LevelName *name = &after->level->names.items[i];
        bool must = words_hold(&needed, name->eid) || is_loaded(step->before, view, name->eid);
        /* Crash 1 loads an entry with all the others of its chunk. */
        bool may = must || (viewer->game == GAME_CRASH1 && name->entry);
        EXPECT(is_loaded(after, view, name->eid) ? may : !must, name->eid);
    }
}

static void check_rows(const World *world, const Zone *viewer, const CameraPath *path) {
    const PointRows *lists[] = {&path->drawn_from, &path->drawn_until, &path->acquired,
                                &path->released};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            const PointRow *row = &lists[list]->items[i];
            EXPECT(row->values.count && (!i || row[-1].point < row->point), row->point);
            for (const uint32_t *at = row->values.items; at < row->values.items + row->values.count;
                 at++) {
                if (list >= 2) {
                    EXPECT(at == row->values.items || level_find(world->level, at[-1])->record <
                                                          level_find(world->level, *at)->record,
                           *at);
                    continue;
                }
                const Placed *object = find(world, *at >> 8 & 0xFFFF);
                EXPECT(object && object->zone->entry.eid == viewer->neighbours.items[*at & 0xFF] &&
                           object->entity == object->zone->entities.items + (*at >> 24),
                       *at);
            }
        }
    }
}

static bool lies_at(WorldPoint got, WorldPoint wanted) {
    WorldPoint way = world_subtract(got, wanted);
    return llabs(way.x) <= 8 && llabs(way.y) <= 8 && llabs(way.z) <= 8;
}

static void check_line(const Step *step, const World *after, const ObjectLine *line) {
    int64_t id = line->verb == OBJECT_ADD ? line->id.value : line->which_id.value;
    const Placed *object = find(after, id);
    EXPECT(!object == (line->verb == OBJECT_DELETE), id);
    if (!object) {
        return;
    }
    const Entity *now = object->entity;
    const Placed *old = find(step->before, line->like.is_given ? line->like.value : id);
    const WorldPath *shape = old ? &old->entity->path : &(WorldPath){&(WorldPoint){0}, 1, 1};
    WorldPoint start = line->verb == OBJECT_CHANGE ? shape->items[0] : line->place.point;
    EXPECT(lies_at(now->path.items[0], start), id);
    EXPECT(line->verb != OBJECT_ADD || zone_holds(object->zone, start), id);
    EXPECT(now->path.count == (line->has_path ? line->path.count + 1 : shape->count), id);
    for (size_t i = 1; i < now->path.count; i++) {
        WorldPoint wanted =
            line->has_path ? line->path.items[i - 1].point
                           : world_add(start, world_subtract(shape->items[i], shape->items[0]));
        EXPECT(lies_at(now->path.items[i], wanted), id);
    }
    for (size_t i = 0; i < line->arguments.count; i++) {
        EXPECT(now->arguments.items[i] == line->arguments.items[i].value, id);
    }
    EXPECT(!line->program.is_given || (now->subtype == line->subtype.value &&
                                       nsd_program(&after->level->nsd, after->level->game,
                                                   now->program) == line->program.eid),
           id);
}

/* The level's crate total, less the crates that it has. */
static int64_t uncounted_crates(const World *world) {
    Bytes total;
    ck_assert(property_row(property_find(&find(world, 1)->entity->properties, PROPERTY_CRATE_TOTAL),
                           0, VALUE_GOOL_NUMBER, &total));
    int64_t count = total.size ? get_u32(total.data) / 256 : 0;
    for (size_t i = 0; total.size && i < world->objects.count; i++) {
        count -= world->objects.items[i].entity->subtype == NITRO;
    }
    return count;
}

/* Each switch of these levels sets off every nitro crate, and nothing else. */
static void check_victims(const World *world, const Entity *entity) {
    Bytes victims;
    property_row(property_find(&entity->properties, PROPERTY_VICTIMS), 0, VALUE_INT16, &victims);
    for (size_t at = 0; at < victims.size; at += 2) {
        EXPECT(find(world, get_u16(victims.data + at)), entity->id);
    }
    if (entity->subtype != NITRO_SWITCH || world->level->game == GAME_CRASH1) {
        return;
    }
    for (size_t i = 0; i < world->objects.count; i++) {
        const Entity *other = world->objects.items[i].entity;
        unsigned mentions = 0;
        for (size_t at = 0; at < victims.size; at += 2) {
            mentions += get_u16(victims.data + at) == other->id;
        }
        EXPECT(mentions == (other->subtype == NITRO), other->id);
    }
}

static void check_others(const Step *step, const World *after) {
    const Placed *previous = NULL;
    for (size_t i = 0; i < step->before->objects.count; i++) {
        const Entity *old = step->before->objects.items[i].entity;
        const Placed *now = find(after, old->id);
        if (line_for(step, old->id)) {
            continue;
        }
        EXPECT(now && (!previous || previous < now), old->id);
        previous = now;
        EXPECT(old->id == 1 || old->subtype == NITRO_SWITCH ||
                   property_find(&old->properties, PROPERTY_VICTIMS) ||
                   bytes_equal(old->item, now->entity->item),
               old->id);
    }
    for (size_t i = 0; i < after->objects.count; i++) {
        check_victims(after, after->objects.items[i].entity);
    }
    ck_assert_int_eq(uncounted_crates(after), uncounted_crates(step->before));
    Game game = after->level->game;
    ck_assert_uint_eq(nsd_entity_total(&after->level->nsd, game),
                      game == GAME_CRASH1 ? 0 : after->objects.count);
}

static void check_step(const Step *step, const World *after) {
    for (size_t i = 0; i < step->count; i++) {
        check_line(step, after, &step->lines[i]);
    }
    check_others(step, after);
    for (View view = {0}; view.zone < ZONES; view.zone++) {
        const Zone *viewer = &after->zones[view.zone];
        for (size_t i = 0; i < viewer->paths.count; i++) {
            check_rows(after, viewer, &viewer->paths.items[i]);
        }
        for (view.path = 0; view.path < viewer->cameras.count; view.path++) {
            for (view.point = 0; view.point < viewer->cameras.items[view.path].count;
                 view.point++) {
                check_view(step, after, view);
            }
        }
    }
}

START_TEST(random_lines_keep_the_level_sound) {
    Random random = {(uint64_t)_i};
    const World *world = read_world(run->arena, sample_level(populated_sample((Game)_i)));
    Run *owner = run_new(run);
    size_t moved_entries = 0;
    for (size_t done = 0; done < STEPS; done++) {
        Step step = {.run = run_new(run), .random = &random, .before = world};
        ObjectRequest requests[MOST_LINES];
        for (size_t wanted = random_between(&random, 1, MOST_LINES); step.count < wanted;) {
            invent_line(&step);
        }
        for (size_t i = 0; i < step.count; i++) {
            requests[i] = (ObjectRequest){.line = &step.lines[i]};
        }
        LevelEdit *edit = edit_begin(step.run, world->level);
        edit_objects(edit, requests, step.count);
        const Level *result = finish_and_verify(step.run, edit, false);
        ck_assert_msg(step.run->diag->warning_count == reported(step.run, CHECK_DANGLING_ID),
                      "%.900s", messages_of(step.run));
        world = read_world(step.run->arena, result);
        check_step(&step, world);
        moved_entries += edit_summary(edit).moved;
        run_free(owner);
        owner = step.run;
    }
    run_free(owner);
    ck_assert_msg(moved_entries > 0, "no zone outgrew its chunk");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_lines_keep_the_level_sound, GAME_CRASH1, GAME_CRASH3 + 1);
}
