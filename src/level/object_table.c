#include "level/object_table.h"

static bool is_present_zone(const Member *member) {
    return !member->is_removed && member->entry.type == ENTRY_TYPE_ZONE;
}

void object_table_rehome(ObjectTable *table, Object *object, ObjectZone *home) {
    object->home = home;
    object->place = home->objects.count;
    *ARRAY_PUSH(table->arena, &home->objects) = object;
}

Object *object_table_add(ObjectTable *table, const Entity *entity, ObjectZone *home) {
    Object *object = ARENA_NEW(table->arena, Object, 1);
    object->entity = entity_copy(table->arena, entity);
    if (entity->has_id) {
        object->next_by_id = table->by_id[entity->id % ID_PLACES];
        table->by_id[entity->id % ID_PLACES] = object;
    }
    object_table_rehome(table, object, home);
    *ARRAY_PUSH(table->arena, &table->objects) = object;
    return object;
}

static bool read_zone(ObjectTable *table, Member *member, Span where) {
    ObjectZone *zone = &table->zones[table->zone_count];
    const char *fault = zone_parse(table->arena, &member->entry, table->game, &zone->zone);
    fault = fault ? fault : zone_read_all_items(table->arena, &zone->zone);
    if (fault) {
        diag_report(table->diag, CHECK_ARCHIVE, where,
                    "no object can be edited while zone %s is damaged: %s",
                    eid_name(member->entry.eid).text, fault);
        diag_cure(table->diag, "put a sound copy of the zone in with #entry");
        return false;
    }
    zone->member = member;
    zone->old_count = zone->zone.entities.count;
    map_keep_first(&table->zone_numbers, &member->entry.eid, sizeof(Eid), table->zone_count++);
    for (size_t i = 0; i < zone->old_count; i++) {
        const Entity *entity = &zone->zone.entities.items[i];
        object_table_add(table, entity, zone)->original = entity;
    }
    return true;
}

static void find_viewers(const ObjectTable *table) {
    for (size_t i = 0; i < table->zone_count; i++) {
        ObjectZone *viewer = &table->zones[i];
        for (size_t k = 0; viewer->zone.cameras.count && k < viewer->zone.neighbours.count; k++) {
            ObjectZone *seen = object_table_zone(table, viewer->zone.neighbours.items[k]);
            if (seen &&
                !(seen->viewers.count && seen->viewers.items[seen->viewers.count - 1] == viewer)) {
                *ARRAY_PUSH(table->arena, &seen->viewers) = viewer;
            }
        }
    }
}

ObjectTable *object_table_read(LevelEdit *edit, Span where) {
    MemberList members = draft_select(edit, is_present_zone);
    ObjectTable *table = ARENA_NEW(edit->arena, ObjectTable, 1);
    table->edit = edit;
    table->arena = table->zone_numbers.arena = edit->arena;
    table->diag = edit->run->diag;
    table->game = edit->level->game;
    table->zones = ARENA_NEW(edit->arena, ObjectZone, members.count);
    for (size_t i = 0; i < members.count; i++) {
        if (!read_zone(table, members.items[i], where)) {
            return NULL;
        }
    }
    find_viewers(table);
    return table;
}

ObjectZone *object_table_zone(const ObjectTable *table, Eid eid) {
    size_t number;
    return map_find(&table->zone_numbers, &eid, sizeof eid, &number) ? &table->zones[number] : NULL;
}

static int64_t square_to_cameras(const Zone *zone, WorldPoint point) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < zone->cameras.count; i++) {
        const WorldPath *camera = &zone->cameras.items[i];
        for (size_t k = 0; k < camera->count; k++) {
            WorldPoint way = world_way(point, camera->items[k]);
            least = MIN(least, world_dot(way, way));
        }
    }
    return least;
}

ObjectZone *object_table_zone_at(const ObjectTable *table, WorldPoint point) {
    ObjectZone *best = NULL;
    for (size_t i = 0; i < table->zone_count; i++) {
        const Zone *zone = &table->zones[i].zone;
        if (zone_holds(zone, point) &&
            (!best || square_to_cameras(zone, point) < square_to_cameras(&best->zone, point))) {
            best = &table->zones[i];
        }
    }
    return best;
}

ObjectList object_table_with_id(const ObjectTable *table, uint32_t id) {
    ObjectList found = {0};
    for (Object *object = table->by_id[id % ID_PLACES]; object; object = object->next_by_id) {
        if (object->entity.id == id) {
            *ARRAY_PUSH(table->arena, &found) = object;
        }
    }
    return found;
}

void object_touch(Object *object, const ObjectLine *line) {
    object->entity.is_edited = true;
    object->line = object->home->line = line;
}

static bool number_zone(ObjectTable *table, ObjectZone *zone) {
    bool is_miscounted = zone_counted_items(&zone->zone) != zone->zone.entry.item_count;
    if (is_miscounted && zone->line) {
        diag_report(table->diag, CHECK_ARCHIVE, zone->line->span,
                    "the objects of zone %s cannot be edited, since its header miscounts them",
                    eid_name(zone->zone.entry.eid).text);
        diag_cure(table->diag, "put a sound copy of the zone in with #entry");
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < zone->objects.count; i++) {
        Object *object = zone->objects.items[i];
        if (!object_is_at(zone, i)) {
            continue;
        }
        object->index = count++;
        if (object->needs_drawing && table->game != GAME_CRASH1 && count > DRAW_MOST_ENTITIES) {
            diag_report(table->diag, CHECK_LIMIT, object->line->span,
                        "zone %s would have more than %d entities, and draw lists cannot name the "
                        "rest",
                        eid_name(zone->zone.entry.eid).text, DRAW_MOST_ENTITIES);
            diag_cure(table->diag, "give some to a neighbouring zone with 'in [ZONE]'");
            return false;
        }
    }
    return true;
}

bool object_table_number(ObjectTable *table) {
    bool is_sound = true;
    for (size_t i = 0; i < table->zone_count; i++) {
        is_sound &= number_zone(table, &table->zones[i]);
    }
    return is_sound;
}

static void write_zone(ObjectTable *table, const ObjectZone *zone) {
    Zone result = zone->zone;
    result.entities = (EntityList){0};
    for (size_t i = 0; i < zone->objects.count; i++) {
        const Object *object = zone->objects.items[i];
        if (!object_is_at(zone, i)) {
            continue;
        }
        *ARRAY_PUSH(table->arena, &result.entities) = object->entity;
        if (object->line) {
            *ARRAY_PUSH(table->arena, &zone->member->object_lines) =
                (ObjectBlame){object->entity.id, object->line->span};
        }
    }
    Entry entry = zone_write(table->arena, &result);
    if (entry.bytes.size > ENTRY_LARGEST) {
        diag_report(table->diag, CHECK_ENTRY_SIZE, zone->line->span,
                    "zone %s would take %zu bytes, and a chunk holds %d", eid_name(entry.eid).text,
                    entry.bytes.size, ENTRY_LARGEST);
        diag_cure(table->diag, "give it and its neighbours fewer objects, or shorter paths");
        return;
    }
    zone->member->entry = entry;
    zone->member->where = zone->line->span;
    zone->member->has_object_edits = true;
}

void object_table_write(ObjectTable *table) {
    for (size_t i = 0; i < table->zone_count; i++) {
        if (table->zones[i].line) {
            write_zone(table, &table->zones[i]);
        }
    }
}
