/* What ties objects to one another: victim lists, the crates that trigger others, and totals. */
#include "level/object_table.h"

#include "base/text.h"

enum { CRATE_SWITCH = 7, CRATE_NITRO = 18, CRATE_NITRO_SWITCH = 24 };
enum { TRIGGER_ARGUMENT = 2, GOOL_ONE = 256 };

static bool is_counted_crate(const Entity *entity) {
    static const uint8_t subtypes[] = {0, 2, 3, 4, 6, 8, 9, 10, 11, 13, 17, 18, 20, 21, 25};
    return entity_is_crate(entity) && entity->subtype <= UINT8_MAX &&
           memchr(subtypes, (int)entity->subtype, sizeof subtypes);
}

static bool is_nitro(const Entity *entity) {
    return entity_is_crate(entity) && entity->subtype == CRATE_NITRO;
}

static bool is_nitro_switch(const Entity *entity) {
    return entity_is_crate(entity) && entity->subtype == CRATE_NITRO_SWITCH;
}

/* Both ends are included, and both are below ID_PLACES. */
typedef struct {
    int32_t first, last;
} IdRange;

static IdRange triggered_ids(const Entity *entity, Game game) {
    if (!entity_is_crate(entity) || entity->arguments.count <= TRIGGER_ARGUMENT) {
        return (IdRange){1, 0};
    }
    const int32_t *arguments = entity->arguments.items + TRIGGER_ARGUMENT;
    int32_t one = game == GAME_CRASH1 ? 1 : GOOL_ONE;
    bool has_range = entity->arguments.count > TRIGGER_ARGUMENT + 1 &&
                     (entity->subtype == CRATE_SWITCH || entity->subtype == CRATE_NITRO_SWITCH);
    int32_t last = has_range ? MAX(arguments[0], arguments[1]) : arguments[0];
    return (IdRange){MAX(arguments[0] / one, 1), MIN(last / one, ID_PLACES - 1)};
}

static Bytes victims_of(const Entity *entity) {
    Bytes victims;
    property_row(property_find(&entity->properties, PROPERTY_VICTIMS), 0, VALUE_INT16, &victims);
    return victims;
}

static void mark_victims(const Entity *entity, bool *is_victim) {
    Bytes victims = victims_of(entity);
    for (size_t at = 0; at < victims.size; at += 2) {
        is_victim[get_u16(victims.data + at) % ID_PLACES] = true;
    }
}

void links_mark_named_ids(const ObjectTable *table, bool *is_named) {
    for (size_t i = 0; i < table->objects.count; i++) {
        const Entity *entity = &table->objects.items[i]->entity;
        IdRange range = triggered_ids(entity, table->game);
        for (int32_t id = range.first; id <= range.last; id++) {
            is_named[id] = true;
        }
        mark_victims(entity, is_named);
    }
}

/* The line that deleted an object of this id, or NULL. `is_back` tells whether one has it now. */
static const ObjectLine *deletion_of(const ObjectTable *table, uint32_t id, bool *is_back) {
    const ObjectLine *line = NULL;
    *is_back = false;
    for (const Object *object = table->by_id[id % ID_PLACES]; object; object = object->next_by_id) {
        if (object->entity.id == id) {
            line = object->is_deleted ? object->line : line;
            *is_back |= !object->is_deleted;
        }
    }
    return line;
}

/* A change that follows from another object's line. */
static void follow(Object *object, const ObjectLine *cause) {
    object->entity.is_edited = true;
    object->home->line = object->home->line ? object->home->line : cause;
}

static void set_victims(const ObjectTable *table, Object *object, Bytes victims,
                        const ObjectLine *cause) {
    if (!bytes_equal(victims, victims_of(&object->entity))) {
        property_set(table->arena, &object->entity.properties, PROPERTY_VICTIMS, VALUE_INT16,
                     victims);
        follow(object, cause);
    }
}

static void drop_victims(const ObjectTable *table, Object *object) {
    Bytes victims = victims_of(&object->entity);
    Buffer kept = {.arena = table->arena};
    const ObjectLine *cause = NULL;
    for (size_t at = 0; at < victims.size; at += 2) {
        bool is_back;
        const ObjectLine *deletion = deletion_of(table, get_u16(victims.data + at), &is_back);
        if (deletion) {
            cause = deletion;
        } else {
            buffer_append(&kept, victims.data + at, 2);
        }
    }
    set_victims(table, object, buffer_bytes(&kept), cause);
}

static void warn_of_triggers(const ObjectTable *table, const Object *crate) {
    IdRange range = triggered_ids(&crate->entity, table->game);
    for (int32_t id = range.first; id <= range.last; id++) {
        bool is_back;
        const ObjectLine *deletion = deletion_of(table, (uint32_t)id, &is_back);
        if (deletion && !is_back) {
            diag_report(table->diag, CHECK_DANGLING_ID, deletion->span,
                        "object %d is deleted, but the arguments of crate %u in zone %s name it",
                        (int)id, (unsigned)crate->entity.id,
                        eid_name(crate->home->zone.entry.eid).text);
            diag_cure(table->diag,
                      "give that crate others with '#change %u args ...', or delete it too",
                      (unsigned)crate->entity.id);
        }
    }
}

static void adjust_total(const ObjectTable *table, Object *object, int64_t difference,
                         const ObjectLine *cause) {
    PropertyList *properties = &object->entity.properties;
    Bytes total;
    property_row(property_find(properties, PROPERTY_CRATE_TOTAL), 0, VALUE_GOOL_NUMBER, &total);
    if (total.size) {
        uint8_t *adjusted = arena_copy(table->arena, total.data, total.size);
        int64_t value = (int32_t)get_u32(total.data) + difference * GOOL_ONE;
        put_u32(adjusted, (uint32_t)MAX(0, MIN(value, INT32_MAX)));
        property_set(table->arena, properties, PROPERTY_CRATE_TOTAL, VALUE_GOOL_NUMBER,
                     (Bytes){adjusted, total.size});
        follow(object, cause);
    }
}

/* By the difference, since a recount would miss the crates of other programs. */
static void update_totals(const ObjectTable *table) {
    int64_t difference = 0;
    const ObjectLine *cause = NULL;
    for (size_t i = 0; i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        int change = (!object->is_deleted && is_counted_crate(&object->entity)) -
                     is_counted_crate(object->original);
        difference += change;
        cause = change ? object->line : cause;
    }
    if (!difference || !cause) {
        return;
    }
    if (table->game == GAME_CRASH1) {
        size_t count = (size_t)(difference < 0 ? -difference : difference);
        diag_report(
            table->diag, CHECK_CRATES, cause->span,
            "the level has %zu crate%s %s, but its crate total cannot follow: Crash 1 keeps "
            "that in the code of GamOC",
            count, plural(count), difference < 0 ? "fewer" : "more");
    }
    for (size_t i = 0; i < table->objects.count; i++) {
        if (!table->objects.items[i]->is_deleted) {
            adjust_total(table, table->objects.items[i], difference, cause);
        }
    }
}

/* By id. */
typedef struct {
    bool before[ID_PLACES], now[ID_PLACES];
    /* The last object that has become a nitro crate, and the last that has or is one no more. */
    const Object *added, *changed;
} Nitros;

static void find_nitros(const ObjectTable *table, Nitros *nitros) {
    for (size_t i = 0; i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        bool before = is_nitro(object->original);
        bool now = !object->is_deleted && is_nitro(&object->entity);
        if (object->entity.has_id && object->entity.id < ID_PLACES) {
            nitros->before[object->entity.id] |= before;
            nitros->now[object->entity.id] |= now;
            nitros->added = now && !before ? object : nitros->added;
            nitros->changed = now != before ? object : nitros->changed;
        }
    }
}

/* A switch that leaves some nitro crates out, as in a bonus round, has a choice that only its
 * maker knows. */
static bool is_for_all(const Object *lever, const Nitros *nitros) {
    if (!is_nitro_switch(lever->original) && !victims_of(&lever->entity).size) {
        return true;
    }
    bool is_victim[ID_PLACES] = {0};
    mark_victims(&lever->entity, is_victim);
    for (size_t id = 0; id < ID_PLACES; id++) {
        if (nitros->before[id] && !is_victim[id]) {
            return false;
        }
    }
    return true;
}

/* New nitro crates count towards the total, and only the switch breaks them safely. */
static void rewire_switch(const ObjectTable *table, Object *lever, const Nitros *nitros,
                          bool takes_all) {
    Bytes old = victims_of(&lever->entity);
    Buffer victims = {.arena = table->arena};
    for (size_t at = 0; at < old.size; at += 2) {
        uint16_t id = get_u16(old.data + at);
        if (id >= ID_PLACES || nitros->now[id] || !nitros->before[id]) {
            buffer_u16(&victims, id);
        }
    }
    bool is_victim[ID_PLACES] = {0};
    mark_victims(&lever->entity, is_victim);
    for (size_t id = 0; takes_all && id < ID_PLACES; id++) {
        if (nitros->now[id] && !is_victim[id]) {
            buffer_u16(&victims, (uint16_t)id);
        }
    }
    set_victims(table, lever, buffer_bytes(&victims),
                nitros->changed ? nitros->changed->line : lever->line);
}

static void update_victims(const ObjectTable *table) {
    Nitros nitros = {0};
    find_nitros(table, &nitros);
    const Object *choosy = NULL;
    bool are_all_set_off = false;
    for (size_t i = 0; i < table->objects.count; i++) {
        Object *object = table->objects.items[i];
        if (object->is_deleted) {
            continue;
        }
        Bytes old = victims_of(&object->entity);
        bool is_switch = is_nitro_switch(&object->entity);
        bool takes_all = is_switch && is_for_all(object, &nitros);
        drop_victims(table, object);
        if (is_switch) {
            rewire_switch(table, object, &nitros, takes_all);
            are_all_set_off |= takes_all;
            choosy = takes_all ? choosy : object;
        }
        Bytes now = victims_of(&object->entity);
        if (!bytes_equal(old, now)) {
            buffer_printf(&table->edit->object_plan, "  rewire   object %u, to %zu victim%s\n",
                          (unsigned)object->entity.id, now.size / 2, plural(now.size / 2));
        }
    }
    if (nitros.added && choosy && !are_all_set_off) {
        diag_report(table->diag, CHECK_CRATES, nitros.added->line->span,
                    "no switch sets off the new nitro crates: object %u lists only some of the "
                    "level's, so it gets no more",
                    (unsigned)choosy->entity.id);
        diag_cure(table->diag, "add them to a switch's victims in CrashEdit");
    }
}

void links_update(ObjectTable *table) {
    if (table->game != GAME_CRASH1) {
        update_victims(table);
    }
    for (size_t i = 0; i < table->objects.count; i++) {
        if (!table->objects.items[i]->is_deleted) {
            warn_of_triggers(table, table->objects.items[i]);
        }
    }
    update_totals(table);
}
