#include "level/object_fields.h"

#include "archive/gool.h"
#include "base/text.h"

static const char other_levels[] = "if the line is for other levels, put it under #iflev";

bool fields_program_id(const ObjectTable *table, Eid eid, uint32_t *id) {
    const Entry *entry = edit_find_entry(table->edit, eid);
    GoolHeader header = {0};
    bool found = entry && gool_header(entry, &header) && header.is_program;
    *id = header.id;
    return found;
}

static bool is_within(const ObjectTable *table, const GivenNumber *number, const char *what,
                      int64_t lowest, int64_t highest) {
    if (number->value >= lowest && number->value <= highest) {
        return true;
    }
    diag_report(table->diag, CHECK_RANGE, number->span, "%s cannot hold %lld as %s",
                game_info(table->game)->name, (long long)number->value, what);
    diag_cure(table->diag, "give a number from %lld to %lld", (long long)lowest,
              (long long)highest);
    return false;
}

static void refuse_program(const ObjectTable *table, const GivenName *program) {
    EidName name = eid_name(program->eid);
    Suggestion suggestion = {.word = name.text};
    size_t count = game_info(table->game)->program_count;
    EidName *names = ARENA_NEW(table->arena, EidName, count);
    for (uint32_t id = 0; id < count; id++) {
        names[id] = eid_name(draft_program(table->edit, id));
        if (draft_program(table->edit, id) != EID_NONE) {
            suggestion_offer(&suggestion, names[id].text);
        }
    }
    diag_report(table->diag, CHECK_UNKNOWN_NAME, program->span, "the level has no program %s",
                name.text);
    diag_cure(table->diag, "%s %s",
              suggestion.best ? arena_printf(table->arena, "did you mean %s? Or,", suggestion.best)
                              : "add it with #script or #entry; or,",
              other_levels);
}

static const BehaviourList *behaviours_of(const ObjectTable *table, Eid program) {
    for (size_t i = 0; i < table->edit->scripts.count; i++) {
        const Script *script = table->edit->scripts.items[i];
        if (script->has_name && script->eid == program) {
            return &script->behaviours;
        }
    }
    return NULL;
}

static bool find_behaviour(const ObjectTable *table, const ObjectLine *line, uint32_t *subtype) {
    const BehaviourList *behaviours = behaviours_of(table, line->program.eid);
    Suggestion suggestion = {.word = line->behavior};
    Buffer numbers = {.arena = table->arena};
    size_t count = 0;
    for (size_t i = 0; behaviours && i < behaviours->count; i++) {
        suggestion_offer(&suggestion, behaviours->items[i].name);
        if (strcmp(behaviours->items[i].name, line->behavior) == 0) {
            *subtype = (uint32_t)i;
            buffer_printf(&numbers, "%s%zu", count++ ? " or " : "", i);
        }
    }
    EidName name = eid_name(line->program.eid);
    if (count > 1) {
        diag_report(table->diag, CHECK_DUPLICATE_NAME, line->subtype.span,
                    "%s has %zu behaviours of %s", name.text, count, line->behavior);
        diag_cure(table->diag, "give the subtype's number: %s", buffer_text(&numbers));
    } else if (!count) {
        diag_report(table->diag, CHECK_UNKNOWN_NAME, line->subtype.span,
                    "no script of the recipe gives %s a behaviour %s", name.text, line->behavior);
        diag_cure(table->diag, "%s",
                  suggestion.best
                      ? arena_printf(table->arena, "did you mean %s?", suggestion.best)
                      : "give the subtype's number, or the NAME of one of its #behavior lines");
    }
    return count == 1;
}

static bool apply_program(const ObjectTable *table, const ObjectLine *line, Entity *entity) {
    if (!fields_program_id(table, line->program.eid, &entity->program)) {
        refuse_program(table, &line->program);
        return false;
    }
    entity->has_program = true;
    if (line->behavior) {
        return find_behaviour(table, line, &entity->subtype);
    }
    entity->subtype = (uint32_t)line->subtype.value;
    return is_within(table, &line->subtype, "a subtype", 0,
                     table->game == GAME_CRASH1 ? UINT8_MAX : INT32_MAX);
}

static bool apply_arguments(const ObjectTable *table, const ObjectLine *line, Entity *entity) {
    bool is_crash1 = table->game == GAME_CRASH1;
    if (is_crash1 && line->arguments.count > ENTITY_CRASH1_ARGUMENTS) {
        diag_report(table->diag, CHECK_RANGE, line->arguments.items[ENTITY_CRASH1_ARGUMENTS].span,
                    "an object of Crash 1 has %d arguments, not %zu", ENTITY_CRASH1_ARGUMENTS,
                    line->arguments.count);
        diag_cure(table->diag, "leave the rest out");
        return false;
    }
    bool is_sound = true;
    entity->arguments.count = 0;
    for (size_t i = 0; i < line->arguments.count; i++) {
        const GivenNumber *number = &line->arguments.items[i];
        is_sound &= is_within(table, number, "an argument", is_crash1 ? INT16_MIN : INT32_MIN,
                              is_crash1 ? INT16_MAX : (int64_t)UINT32_MAX);
        *ARRAY_PUSH(table->arena, &entity->arguments) = (int32_t)(uint32_t)number->value;
    }
    return is_sound;
}

static bool apply_flags(const ObjectTable *table, const GivenNumber *flags, Entity *entity) {
    if (table->game != GAME_CRASH1) {
        diag_report(table->diag, CHECK_GAME, flags->span, "the objects of %s have no flags",
                    game_info(table->game)->name);
        diag_cure(table->diag, "leave 'flags' out, which only Crash 1 has");
        return false;
    }
    entity->flags = (uint16_t)flags->value;
    return is_within(table, flags, "flags", 0, UINT16_MAX);
}

bool fields_apply(const ObjectTable *table, const ObjectLine *line, Entity *entity) {
    bool is_sound = !line->program.is_given || apply_program(table, line, entity);
    is_sound &= !line->has_arguments || apply_arguments(table, line, entity);
    is_sound &= !line->flags.is_given || apply_flags(table, &line->flags, entity);
    for (size_t i = 0; i < line->loads.count; i++) {
        const GivenName *name = &line->loads.items[i];
        if (!draft_find_present(table->edit, name->eid)) {
            draft_refuse_name(table->edit, name->eid, false, name->span);
            is_sound = false;
        }
    }
    return is_sound;
}

static bool is_in_world(const ObjectTable *table, WorldPoint point, Span where) {
    if (MIN(point.x, MIN(point.y, point.z)) >= WORLD_LOWEST &&
        MAX(point.x, MAX(point.y, point.z)) <= WORLD_HIGHEST) {
        return true;
    }
    diag_report(table->diag, CHECK_OBJECT_PLACE, where, "the point %s is out of the game's range",
                world_text(table->arena, point));
    diag_cure(table->diag, "give world units, from %d to %d, not GOOL's 256ths of them; %s",
              WORLD_LOWEST, WORLD_HIGHEST, other_levels);
    return false;
}

static const Zone *nearest_zone(const ObjectTable *table, WorldPoint point) {
    const Zone *nearest = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < table->zone_count; i++) {
        const Zone *zone = &table->zones[i].zone;
        WorldPoint end = world_add(zone->origin, zone->size);
        WorldPoint inside = {MAX(zone->origin.x, MIN(point.x, end.x)),
                             MAX(zone->origin.y, MIN(point.y, end.y)),
                             MAX(zone->origin.z, MIN(point.z, end.z))};
        WorldPoint way = world_way(point, inside);
        if (world_dot(way, way) < least) {
            least = world_dot(way, way);
            nearest = zone;
        }
    }
    return nearest;
}

static void refuse_point(const ObjectTable *table, WorldPoint point, Span where) {
    Arena *arena = table->arena;
    diag_report(table->diag, CHECK_OBJECT_PLACE, where, "no zone of the level holds the point %s",
                world_text(arena, point));
    diag_cure(table->diag, "'crashspr list LEVEL --objects' shows the zones; or, %s", other_levels);
    const Zone *zone = nearest_zone(table, point);
    if (zone) {
        diag_note(table->diag, (Span){0}, "the nearest, %s, reaches from %s to %s",
                  eid_name(zone->entry.eid).text, world_text(arena, zone->origin),
                  world_text(arena, world_add(zone->origin, zone->size)));
    }
}

ObjectZone *fields_zone(const ObjectTable *table, const ObjectLine *line, WorldPoint point) {
    if (!is_in_world(table, point, line->place.span)) {
        return NULL;
    }
    ObjectZone *zone = line->zone.is_given ? object_table_zone(table, line->zone.eid)
                                           : object_table_zone_at(table, point);
    if (!zone && line->zone.is_given) {
        draft_refuse_name(table->edit, line->zone.eid, true, line->zone.span);
        diag_note(table->diag, (Span){0}, "%s", other_levels);
    } else if (!zone) {
        refuse_point(table, point, line->place.span);
    }
    return zone;
}

static bool add_point(const ObjectTable *table, const Zone *zone, GivenPoint given,
                      Entity *entity) {
    WorldPoint point = given.point;
    if (!is_in_world(table, point, given.span)) {
        return false;
    }
    if (!entity_snap(entity, zone->origin, &point)) {
        diag_report(table->diag, CHECK_OBJECT_PLACE, given.span,
                    "the point %s is too far from zone %s, whose origin is %s",
                    world_text(table->arena, point), eid_name(zone->entry.eid).text,
                    world_text(table->arena, zone->origin));
        diag_cure(table->diag, "keep within %lld units of that on each axis; or, %s",
                  (long long)INT16_MAX << entity->shift, other_levels);
        return false;
    }
    *ARRAY_PUSH(table->arena, &entity->path) = point;
    return true;
}

bool fields_place(const ObjectTable *table, const ObjectLine *line, const Zone *zone,
                  WorldPoint start, Entity *entity) {
    WorldPath old = entity->path;
    Span where = line->verb == OBJECT_CHANGE ? line->span : line->place.span;
    entity->path = (WorldPath){0};
    bool is_sound = add_point(table, zone, (GivenPoint){start, where}, entity);
    for (size_t i = 0; is_sound && i < line->path.count; i++) {
        is_sound = add_point(table, zone, line->path.items[i], entity);
    }
    for (size_t i = 1; is_sound && !line->has_path && i < old.count; i++) {
        WorldPoint point = world_add(start, world_subtract(old.items[i], old.items[0]));
        is_sound = add_point(table, zone, (GivenPoint){point, where}, entity);
    }
    return is_sound;
}
