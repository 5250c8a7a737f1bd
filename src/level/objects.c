#include "level/objects.h"

#include "archive/gool.h"
#include "base/text.h"
#include "level/object_fields.h"

typedef struct {
    ObjectTable *table;
    /* For each id: an entity has it as its second; an object names it. */
    bool is_second[ID_PLACES], is_named[ID_PLACES];
    /* No id below this one is free and without a past. */
    uint32_t next_fresh_id;
} Editor;

static WorldPoint start_of(const Object *object) {
    const WorldPath *path = &object->entity.path;
    return path->count ? path->items[0] : object->home->zone.origin;
}

static void add_to_plan(const ObjectTable *table, const char *verb, const Object *object) {
    const Entity *entity = &object->entity;
    const char *label = object->line->label;
    buffer_printf(
        &table->edit->object_plan, "  %-8s object %u%s%s, %s %u at %s in %s\n", verb,
        (unsigned)entity->id, label ? ", " : "", label ? text_printable(table->arena, label) : "",
        eid_name(draft_program(table->edit, entity->program)).text, (unsigned)entity->subtype,
        world_text(table->arena, start_of(object)), eid_name(object->home->zone.entry.eid).text);
}

/* The one object that has the id now, or that had it before any line. */
static Object *find_by_id(const ObjectTable *table, const GivenNumber *id, bool as_it_was) {
    ObjectList found =
        id->value < 0 ? (ObjectList){0} : object_table_with_id(table, (uint32_t)id->value);
    Object *object = NULL;
    const Object *deleted = NULL;
    for (size_t i = 0; i < found.count; i++) {
        Object *next = found.items[i];
        if (as_it_was ? !next->original : next->is_deleted) {
            deleted = next->is_deleted ? next : deleted;
        } else if (object) {
            diag_report(table->diag, CHECK_WHICH_OBJECT, id->span,
                        "objects in zones %s and %s both have the id %lld",
                        eid_name(next->home->zone.entry.eid).text,
                        eid_name(object->home->zone.entry.eid).text, (long long)id->value);
            diag_cure(table->diag, "name their [PROGRAM], or give one another id in CrashEdit");
            return NULL;
        } else {
            object = next;
        }
    }
    if (!object) {
        diag_report(table->diag, CHECK_WHICH_OBJECT, id->span,
                    "the level has no object with the id %lld", (long long)id->value);
        diag_cure(table->diag, "'crashspr list LEVEL --objects' shows the ids; or, if the line is "
                               "for other levels, put it under #iflev");
    }
    if (!object && deleted) {
        diag_note(table->diag, deleted->line->span, "it is deleted here, and deletions come first");
    } else if (!object && id->value >= 0 && id->value < ID_PLACES && table->asking[id->value]) {
        diag_note(table->diag, table->asking[id->value]->span,
                  "it is added here, but other lines see only the objects that the level had");
    }
    return object;
}

/* The id by which the level's objects know a program, even if the edit gives it another. */
static bool known_program_id(const ObjectTable *table, Eid eid, uint32_t *id) {
    const Member *member = draft_find(table->edit, eid);
    GoolHeader old;
    if (member && gool_header(&member->old, &old) && old.is_program) {
        *id = old.id;
        return true;
    }
    return fields_program_id(table, eid, id);
}

static ObjectList select_objects(const ObjectTable *table, ObjectRequest *request) {
    const ObjectLine *line = request->line;
    ObjectList chosen = {0};
    uint32_t program;
    if (line->which_id.is_given) {
        Object *object = find_by_id(table, &line->which_id, false);
        if (object) {
            *ARRAY_PUSH(table->arena, &chosen) = object;
        }
        return chosen;
    }
    bool has_program = known_program_id(table, line->which_program.eid, &program);
    for (size_t i = 0; has_program && i < table->objects.count; i++) {
        Object *object = table->objects.items[i];
        if (!object->is_deleted && object->entity.has_program &&
            object->entity.program == program) {
            *ARRAY_PUSH(table->arena, &chosen) = object;
        }
    }
    request->is_passed_over = !chosen.count;
    return chosen;
}

static bool delete_object(ObjectTable *table, Object *object, const ObjectLine *line) {
    if (entity_is_player(&object->entity, table->game)) {
        diag_report(table->diag, CHECK_PLAYER, line->span, "this deletes the player, object %u",
                    (unsigned)object->entity.id);
        diag_cure(table->diag, "keep it, unless the level is not meant to be played");
    }
    object_touch(object, line);
    object->is_deleted = true;
    add_to_plan(table, "delete", object);
    return true;
}

static bool change_object(ObjectTable *table, Object *object, const ObjectLine *line) {
    Entity entity = entity_copy(table->arena, &object->entity);
    if (!fields_apply(table, line, &entity) ||
        (line->has_path &&
         !fields_place(table, line, &object->home->zone, start_of(object), &entity))) {
        return false;
    }
    if (line->has_loads || entity.program != object->entity.program) {
        object->loads_line = line->has_loads ? line : NULL;
    }
    object->entity = entity;
    object->needs_drawing |= line->has_path;
    object->needs_loading |= line->has_loads || line->program.is_given;
    object_touch(object, line);
    add_to_plan(table, "change", object);
    return true;
}

static void warn_of_moved_player(const ObjectTable *table, const Object *player) {
    const Level *level = table->edit->level;
    const ObjectZone *start = object_table_zone(table, nsd_spawn_zone(&level->nsd, level->game, 0));
    if (table->game != GAME_CRASH1) {
        diag_report(table->diag, CHECK_PLAYER, player->line->span,
                    "%s starts the player at the level's spawn point, wherever its object stands",
                    game_info(table->game)->name);
        diag_cure(table->diag, "move the spawn point in CrashEdit");
    } else if (start && !words_hold(&start->zone.neighbours, player->home->zone.entry.eid)) {
        diag_report(table->diag, CHECK_PLAYER, player->line->span,
                    "the player never appears in zone %s, since the level starts in %s, which does "
                    "not list it",
                    eid_name(player->home->zone.entry.eid).text,
                    eid_name(start->zone.entry.eid).text);
        diag_cure(table->diag, "keep the player in a neighbour of that zone");
    }
}

static bool move_object(ObjectTable *table, Object *object, const ObjectLine *line) {
    WorldPoint old = start_of(object);
    WorldPoint start = line->is_relative ? world_add(old, line->place.point) : line->place.point;
    ObjectZone *home = object->home;
    /* An object may stand outside its zone, and need not find another one to be nudged. */
    bool stays = zone_holds(&home->zone, start) ||
                 (!zone_holds(&home->zone, old) && !object_table_zone_at(table, start));
    home = stays && !line->zone.is_given ? home : fields_zone(table, line, start);
    Entity entity = entity_copy(table->arena, &object->entity);
    if (!home || !fields_place(table, line, &home->zone, start, &entity)) {
        return false;
    }
    object->entity = entity;
    object->needs_drawing = true;
    if (home != object->home) {
        object_touch(object, line);
        object_table_rehome(table, object, home);
        object->needs_loading = true;
    }
    object_touch(object, line);
    if (entity_is_player(&entity, table->game)) {
        warn_of_moved_player(table, object);
    }
    add_to_plan(table, "move", object);
    return true;
}

static const Object *holder_of(const ObjectTable *table, uint32_t id) {
    const Object *object = table->by_id[id];
    while (object && (object->is_deleted || object->entity.id != id)) {
        object = object->next_by_id;
    }
    return object;
}

static bool is_free(const Editor *editor, uint32_t id) {
    return !editor->is_second[id] && !editor->table->asking[id] && !holder_of(editor->table, id);
}

/* An id that was deleted or is named would draw what was meant for another object, so those go
 * last. 0 if there is none. */
static uint32_t free_id(Editor *editor) {
    uint32_t highest = entity_highest_id(editor->table->game);
    for (; editor->next_fresh_id <= highest; editor->next_fresh_id++) {
        uint32_t id = editor->next_fresh_id;
        if (is_free(editor, id) && !editor->is_named[id] && !editor->table->by_id[id]) {
            return id;
        }
    }
    for (uint32_t id = ENTITY_LOWEST_ID; id <= highest; id++) {
        if (is_free(editor, id)) {
            return id;
        }
    }
    return 0;
}

static bool check_asked_id(const Editor *editor, const GivenNumber *id) {
    const ObjectTable *table = editor->table;
    uint32_t highest = entity_highest_id(table->game);
    bool is_in_range = id->value >= ENTITY_LOWEST_ID && id->value <= highest;
    const Object *holder = is_in_range ? holder_of(table, (uint32_t)id->value) : NULL;
    if (!is_in_range) {
        diag_report(table->diag, CHECK_NEW_ID, id->span,
                    "%s %s the id %lld: ordinary objects have %d to %u",
                    game_info(table->game)->name,
                    id->value >= 0 && id->value < ENTITY_LOWEST_ID ? "reserves" : "cannot hold",
                    (long long)id->value, ENTITY_LOWEST_ID, (unsigned)highest);
    } else if (holder) {
        diag_report(table->diag, CHECK_NEW_ID, id->span, "the id %lld is taken in zone %s",
                    (long long)id->value, eid_name(holder->home->zone.entry.eid).text);
    } else if (editor->is_second[id->value]) {
        diag_report(table->diag, CHECK_NEW_ID, id->span,
                    "the id %lld is taken, as the second id of an object", (long long)id->value);
    } else {
        return true;
    }
    diag_cure(table->diag, "leave 'id' out to get a free one; or, if the line is for other levels, "
                           "put it under #iflev");
    if (holder && !holder->original) {
        diag_note(table->diag, holder->line->id.span, "this line has it");
    }
    return false;
}

static bool choose_id(Editor *editor, const ObjectLine *line, uint32_t *id) {
    const ObjectTable *table = editor->table;
    if (line->id.is_given) {
        *id = (uint32_t)line->id.value;
        return check_asked_id(editor, &line->id);
    }
    *id = free_id(editor);
    if (!*id) {
        diag_report(table->diag, CHECK_NEW_ID, line->span, "every id from %d to %u is taken",
                    ENTITY_LOWEST_ID, (unsigned)entity_highest_id(table->game));
        diag_cure(table->diag, "add fewer objects, or #delete some");
    }
    return *id;
}

static void add_object(Editor *editor, const ObjectLine *line) {
    ObjectTable *table = editor->table;
    Entity entity = {
        .shift = ENTITY_USUAL_SHIFT, .flags = ENTITY_USUAL_FLAGS, .group = ENTITY_SPAWNED_GROUP};
    const Object *model = line->like.is_given ? find_by_id(table, &line->like, true) : NULL;
    if (model) {
        entity = entity_copy(table->arena, model->original);
        entity.item = (Bytes){0};
        /* A second id and the level's totals can each be in one place only. */
        property_drop(&entity.properties, PROPERTY_ID);
        property_drop(&entity.properties, PROPERTY_CRATE_TOTAL);
        property_drop(&entity.properties, PROPERTY_BONUS_CRATE_TOTAL);
    }
    entity.has_id = true;
    bool is_sound = fields_apply(table, line, &entity) && (model || !line->like.is_given);
    ObjectZone *home = fields_zone(table, line, line->place.point);
    is_sound &= home && fields_place(table, line, &home->zone, line->place.point, &entity);
    if (choose_id(editor, line, &entity.id) && is_sound && home) {
        Object *object = object_table_add(table, &entity, home);
        object->needs_drawing = object->needs_loading = true;
        object->loads_line = line->has_loads ? line : NULL;
        object_touch(object, line);
        add_to_plan(table, "add", object);
    }
}

static void mark_asked_ids(ObjectTable *table, const ObjectRequest *requests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const GivenNumber *id = &requests[i].line->id;
        if (id->is_given && id->value >= 0 && id->value < ID_PLACES) {
            table->asking[id->value] = requests[i].line;
        }
    }
}

static void mark_used_ids(Editor *editor) {
    const ObjectTable *table = editor->table;
    for (size_t i = 0; i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        uint32_t id;
        if (!object->is_deleted && entity_second_id(&object->entity, &id) && id < ID_PLACES) {
            editor->is_second[id] = true;
        }
    }
    links_mark_named_ids(table, editor->is_named);
}

static void edit_existing(ObjectTable *table, ObjectRequest *request) {
    const ObjectLine *line = request->line;
    ObjectList chosen = select_objects(table, request);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < chosen.count; i++) {
        is_sound = line->verb == OBJECT_DELETE   ? delete_object(table, chosen.items[i], line)
                   : line->verb == OBJECT_CHANGE ? change_object(table, chosen.items[i], line)
                                                 : move_object(table, chosen.items[i], line);
    }
}

/* Objects that come to a zone keep the order that they had, whatever that of their lines is. A
 * stack of crates depends on it. */
static void order_arrivals(ObjectTable *table) {
    for (size_t i = 0; i < table->objects.count; i++) {
        Object *object = table->objects.items[i];
        if (object->place >= object->home->old_count) {
            object_table_rehome(table, object, object->home);
        }
    }
}

/* The engine checks let these pass, since levels may be made so. */
static void warn_of_other_players(const ObjectTable *table) {
    const Object *player = NULL;
    for (size_t i = 0; i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        if (object->is_deleted || !object->entity.has_program) {
            continue;
        }
        bool was_player = object->original && entity_is_player(object->original, table->game);
        if (was_player && object->entity.program != object->original->program) {
            diag_report(table->diag, CHECK_PLAYER, object->line->span,
                        "this gives the player, object %u, another program",
                        (unsigned)object->entity.id);
            diag_cure(table->diag, "keep its program, unless the new one is made to be played");
        }
        player = was_player ? object : player;
    }
    for (size_t i = 0; player && i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        if (!object->is_deleted && object->entity.has_program && !object->entity.program &&
            !(object->original && entity_is_player(object->original, table->game))) {
            diag_report(table->diag, CHECK_PLAYER, object->line->span,
                        "every object of program 0 is the player, and the level has one already");
            diag_cure(table->diag, "give it another program, or #move object %u",
                      (unsigned)player->entity.id);
        }
    }
}

static void count_edits(const ObjectTable *table) {
    ObjectCounts *counts = &table->edit->object_counts;
    for (size_t i = 0; i < table->objects.count; i++) {
        const Object *object = table->objects.items[i];
        counts->added += !object->original;
        counts->deleted += object->is_deleted;
        counts->changed += object->line && object->original && !object->is_deleted;
    }
}

void edit_objects(LevelEdit *edit, ObjectRequest *requests, size_t count) {
    /* After a script that failed, its objects would only draw more errors. */
    ObjectTable *table =
        count && !draft_failed(edit) ? object_table_read(edit, requests[0].line->span) : NULL;
    if (!table) {
        return;
    }
    mark_asked_ids(table, requests, count);
    for (ObjectVerb verb = OBJECT_DELETE; verb < OBJECT_ADD; verb++) {
        for (size_t i = 0; i < count; i++) {
            if (requests[i].line->verb == verb) {
                edit_existing(table, &requests[i]);
            }
        }
    }
    order_arrivals(table);
    Editor editor = {.table = table, .next_fresh_id = ENTITY_LOWEST_ID};
    mark_used_ids(&editor);
    for (size_t i = 0; i < count; i++) {
        if (requests[i].line->verb == OBJECT_ADD) {
            add_object(&editor, requests[i].line);
        }
    }
    if (!draft_failed(edit) && object_table_number(table)) {
        warn_of_other_players(table);
        links_update(table);
        views_update(table);
        stacks_check(table);
        object_table_write(table);
        count_edits(table);
    }
}
