/* What ties objects to one another: victim lists, the crates that trigger others, and totals. */
#include "level/object_table.h"

#include "base/text.h"

enum { CRATE_PROGRAM = 34, CRATE_SWITCH = 7, CRATE_NITRO = 18, CRATE_NITRO_SWITCH = 24 };
enum { TRIGGER_ARGUMENT = 2, GOOL_ONE = 256 };

static bool is_crate(const Entity *entity) {
    return entity && entity->has_program && entity->program == CRATE_PROGRAM;
}

static bool is_counted_crate(const Entity *entity) {
    static const uint8_t subtypes[] = {0, 2, 3, 4, 6, 8, 9, 10, 11, 13, 17, 18, 20, 21, 25};
    return is_crate(entity) && entity->subtype <= UINT8_MAX &&
           memchr(subtypes, (int)entity->subtype, sizeof subtypes);
}

static bool is_nitro(const Entity *entity) {
    return is_crate(entity) && entity->subtype == CRATE_NITRO;
}

/* Both ends are included, and both are below ID_PLACES. */
typedef struct {
    int32_t first, last;
} IdRange;

static IdRange triggered_ids(const Entity *entity, Game game) {
    if (!is_crate(entity) || entity->arguments.count <= TRIGGER_ARGUMENT) {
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

void links_mark_named_ids(const ObjectTable *table, bool *is_named) {
    for (size_t i = 0; i < table->objects.count; i++) {
        const Entity *entity = &table->objects.items[i]->entity;
        IdRange range = triggered_ids(entity, table->game);
        for (int32_t id = range.first; id <= range.last; id++) {
            is_named[id] = true;
        }
        Bytes victims = victims_of(entity);
        for (size_t at = 0; at < victims.size; at += 2) {
            is_named[get_u16(victims.data + at) % ID_PLACES] = true;
        }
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

static void drop_victims(const ObjectTable *table, Object *object) {
    Bytes victims = victims_of(&object->entity);
    Buffer kept = {.arena = table->arena};
    for (size_t at = 0; at < victims.size; at += 2) {
        bool is_back;
        const ObjectLine *deletion = deletion_of(table, get_u16(victims.data + at), &is_back);
        if (deletion) {
            follow(object, deletion);
        } else {
            buffer_append(&kept, victims.data + at, 2);
        }
    }
    if (kept.size < victims.size) {
        property_set(table->arena, &object->entity.properties, PROPERTY_VICTIMS, VALUE_INT16,
                     buffer_bytes(&kept));
    }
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

static void note_new_nitro(const ObjectTable *table) {
    const Object *nitro = NULL;
    const Object *lever = NULL;
    for (size_t i = 0; i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        const Entity *entity = &object->entity;
        if (!object->is_deleted && is_nitro(entity) && !is_nitro(object->original)) {
            nitro = object;
        } else if (!object->is_deleted && is_crate(entity) &&
                   entity->subtype == CRATE_NITRO_SWITCH && victims_of(entity).size) {
            lever = object;
        }
    }
    if (nitro && lever) {
        diag_report(table->diag, CHECK_CRATES, nitro->line->span,
                    "new nitro crates are not among the victims of the switch, object %u",
                    (unsigned)lever->entity.id);
    }
}

void links_update(ObjectTable *table) {
    for (size_t i = 0; i < table->objects.count; i++) {
        Object *object = table->objects.items[i];
        if (!object->is_deleted) {
            drop_victims(table, object);
            warn_of_triggers(table, object);
        }
    }
    update_totals(table);
    note_new_nitro(table);
}
