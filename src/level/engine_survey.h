/* Shared by the files that look for the engine's faults. */
#ifndef CRASHSPR_LEVEL_ENGINE_SURVEY_H
#define CRASHSPR_LEVEL_ENGINE_SURVEY_H

#include "base/map.h"
#include "level/engine.h"

typedef struct {
    Zone zone;
    /* Crash 1: the zones that have a camera and list this one. */
    ARRAY_OF(const Zone *) viewers;
    /* Crash 2 and 3: for each entity, whether a draw list names it. */
    bool *is_drawn;
} SurveyedZone;

typedef struct {
    Arena *arena;
    const EngineView *view;
    /* From a name to its place in view->entries, and in `zones`. */
    Map entry_numbers, zone_numbers;
    /* Those that can be read. */
    ARRAY_OF(SurveyedZone) zones;
    /* Then it is unknown what that zone would show. */
    bool has_unread_zone;
    /* Without one the level is a container: it need not start, and draws no object. */
    bool has_player;
    /* For each slot of the program map, the level's pages that its animations name. Empty
     * if none of its objects is ever drawn. */
    WordList *program_pages;
    FindingList findings;
} Survey;

/* Both give NULL if the level has no such thing. */
const Entry *surveyed_entry(const Survey *survey, Eid eid);
SurveyedZone *survey_zone(const Survey *survey, Eid eid);
bool survey_has(const Survey *survey, Eid eid);
/* The entry in a slot of the map, or NULL. */
const Entry *survey_program(const Survey *survey, uint32_t slot);

/* Adds a finding of the check's usual severity, for the caller to complete. `zone` and `object`
 * may be NULL. */
Finding *survey_note(Survey *survey, CheckId check, const Zone *zone, const Entity *object,
                     const char *format, ...) PRINTF_LIKE(5, 6);

/* Whether the engine would try to spawn it. */
static inline bool entity_spawns(const Entity *entity, Game game) {
    return entity->has_program && (game != GAME_CRASH1 || entity->group == ENTITY_SPAWNED_GROUP);
}

/* engine_views.c: what each camera has alive, and has loaded for that. */
void survey_views(Survey *survey);
/* engine_objects.c, after the above. */
void survey_objects(Survey *survey);

#endif
