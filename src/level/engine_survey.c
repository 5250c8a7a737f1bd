#include "level/engine_survey.h"

const Entry *surveyed_entry(const Survey *survey, Eid eid) {
    size_t number;
    return map_find(&survey->entry_numbers, &eid, sizeof eid, &number)
               ? &survey->view->entries.items[number]
               : NULL;
}

SurveyedZone *survey_zone(const Survey *survey, Eid eid) {
    size_t number;
    return map_find(&survey->zone_numbers, &eid, sizeof eid, &number) ? &survey->zones.items[number]
                                                                      : NULL;
}

bool survey_has(const Survey *survey, Eid eid) {
    const ChunkMap *chunk_map = survey->view->chunk_map;
    return chunk_map->chunk_of(chunk_map->context, eid) != NO_CHUNK;
}

const Entry *survey_program(const Survey *survey, uint32_t slot) {
    return slot < game_info(survey->view->game)->program_count
               ? surveyed_entry(survey, survey->view->chunk_map->programs[slot])
               : NULL;
}

Finding *survey_note(Survey *survey, CheckId check, const Zone *zone, const Entity *object,
                     const char *format, ...) {
    bool is_of_program = check == CHECK_NO_CODE || check == CHECK_SUBTYPE ||
                         check == CHECK_MISSING_MODULE || check == CHECK_CATEGORY ||
                         check == CHECK_UNLISTED_PAGE;
    const Entry *program = object && is_of_program ? survey_program(survey, object->program) : NULL;
    Finding *finding = ARRAY_PUSH(survey->arena, &survey->findings);
    va_list arguments;
    va_start(arguments, format);
    *finding = (Finding){.check = check,
                         .severity = check_info(check)->severity,
                         .zone = zone ? zone->entry.eid : 0,
                         .has_object = object != NULL,
                         .id = object ? object->id : 0,
                         .entry = program ? program->eid : 0,
                         .text = arena_vprintf(survey->arena, format, arguments)};
    va_end(arguments);
    return finding;
}
