/* Reads the zones, and looks for what a level needs to start and its zones need to exist. */
#include "level/engine_survey.h"

#include "archive/geometry.h"
#include "archive/gool.h"
#include "base/text.h"
#include "emit/item.h"

EngineView engine_view_of_level(Arena *arena, const Level *level) {
    ChunkMap *chunk_map = ARENA_NEW(arena, ChunkMap, 1);
    *chunk_map = chunk_map_of_level(arena, level);
    EngineView view = {.game = level->game, .nsd = &level->nsd, .chunk_map = chunk_map};
    ARRAY_RESERVE(arena, &view.entries, level->entries.count);
    for (size_t i = 0; i < level->entries.count; i++) {
        *ARRAY_PUSH(arena, &view.entries) = level->entries.items[i].entry;
    }
    return view;
}

static void note_unread_zone(Survey *survey, const Zone *zone, const char *fault) {
    EidName name = eid_name(zone->entry.eid);
    uint64_t counted = zone_counted_items(zone);
    size_t held = zone->entry.item_count;
    Finding *finding;
    if (counted > held) {
        finding = survey_note(survey, CHECK_ENTITY_COUNT, zone, NULL,
                              "the entity count of zone %s is %llu too high", name.text,
                              (unsigned long long)(counted - held));
    } else if (counted < held) {
        finding = survey_note(survey, CHECK_ENTITY_COUNT, zone, NULL,
                              "the entity count of zone %s is %llu too low, so its last objects "
                              "never appear",
                              name.text, (unsigned long long)(held - counted));
        finding->severity = SEVERITY_WARNING;
    } else {
        finding = survey_note(survey, CHECK_ZONE_CONTENTS, zone, NULL,
                              "zone %s cannot be played: %s", name.text, fault);
    }
    finding->cure = "correct the zone in CrashEdit, or pack a sound copy of it";
}

static void read_zone(Survey *survey, const Entry *entry) {
    Zone zone;
    /* A zone whose load lists are damaged is reported as that. */
    if (zone_parse(survey->arena, entry, survey->view->game, &zone)) {
        survey->has_unread_zone = true;
        return;
    }
    const char *fault = zone_read_contents(survey->arena, &zone);
    if (fault) {
        survey->has_unread_zone = true;
        note_unread_zone(survey, &zone, fault);
        return;
    }
    map_keep_first(&survey->zone_numbers, &entry->eid, sizeof(Eid), survey->zones.count);
    *ARRAY_PUSH(survey->arena, &survey->zones) = (SurveyedZone){
        .zone = zone, .is_drawn = ARENA_NEW(survey->arena, bool, zone.entities.count)};
    for (size_t i = 0; i < zone.entities.count; i++) {
        const Entity *entity = &zone.entities.items[i];
        survey->has_player |= entity_spawns(entity, zone.game) && entity->program == 0;
    }
}

/* Programs name pages that only some levels have. */
static WordList pages_of_program(const Survey *survey, const Entry *program) {
    Arena scratch = {0};
    AnimationList list = item_decode(&scratch, survey->view->game,
                                     entry_item(program, GOOL_ITEM_ANIMATIONS), (Span){0});
    WordList pages = {0};
    for (size_t i = 0; i < list.count; i++) {
        const Animation *animation = &list.items[i];
        if (animation_has_page(animation) && survey_has(survey, animation->eid)) {
            words_add(survey->arena, &pages, animation->eid);
        }
    }
    arena_free(&scratch);
    return pages;
}

static void read_level(Survey *survey) {
    const EngineView *view = survey->view;
    for (size_t i = 0; i < view->entries.count; i++) {
        const Entry *entry = &view->entries.items[i];
        map_keep_first(&survey->entry_numbers, &entry->eid, sizeof(Eid), i);
        if (entry->type == ENTRY_TYPE_ZONE) {
            read_zone(survey, entry);
        }
    }
    uint32_t slots = game_info(view->game)->program_count;
    bool *is_placed = ARENA_NEW(survey->arena, bool, slots);
    survey->program_pages = ARENA_NEW(survey->arena, WordList, slots);
    for (size_t i = 0; survey->has_player && i < survey->zones.count; i++) {
        const EntityList *entities = &survey->zones.items[i].zone.entities;
        for (size_t k = 0; k < entities->count; k++) {
            uint32_t slot = entities->items[k].program;
            if (slot < slots && !is_placed[slot] && survey_program(survey, slot)) {
                is_placed[slot] = true;
                survey->program_pages[slot] =
                    pages_of_program(survey, survey_program(survey, slot));
            }
        }
    }
}

static void check_start(Survey *survey) {
    const EngineView *view = survey->view;
    for (size_t i = 0; i < nsd_spawn_count(view->nsd, view->game); i++) {
        const SurveyedZone *start = survey_zone(survey, nsd_spawn_zone(view->nsd, view->game, i));
        uint32_t path = nsd_spawn_path(view->nsd, view->game, i);
        if (start && path >= start->zone.cameras.count) {
            size_t count = start->zone.cameras.count;
            survey_note(survey, CHECK_START_PATH, &start->zone, NULL,
                        "the level starts on camera path %u of zone %s, which has %zu path%s",
                        (unsigned)path, eid_name(start->zone.entry.eid).text, count, plural(count))
                ->cure = "correct the start in the NSD with CrashEdit; paths are counted from 0";
        }
    }
}

/* Crash 1 creates the counters on screen itself, except on the title, the tally and the films. */
static void check_counters(Survey *survey) {
    enum { SLOT = 4 };
    const EngineView *view = survey->view;
    uint32_t level = nsd_level_id(view->nsd, view->game);
    if (view->game != GAME_CRASH1 || level == 0x19 || level == 0x2D || level == 0x38 ||
        level == 0x39) {
        return;
    }
    const Entry *program = survey_program(survey, SLOT);
    if (!program) {
        survey_note(survey, CHECK_MISSING_PROGRAM, NULL, NULL,
                    "the engine starts program 4, which the level lacks")
            ->cure = "pack the program that shows the counters on screen";
    } else if (!gool_has_code(program)) {
        Finding *finding = survey_note(survey, CHECK_NO_CODE, NULL, NULL,
                                       "the engine starts program 4, but %s has no code",
                                       eid_name(program->eid).text);
        finding->entry = program->eid;
        finding->cure = "pack the entry with its code";
    }
}

static void need_entry(Survey *survey, const Zone *zone, const char *what, Eid eid) {
    if (!survey_has(survey, eid)) {
        Finding *finding = survey_note(survey, CHECK_MISSING_ENTRY, zone, NULL,
                                       "zone %s names the %s %s, which the level lacks",
                                       eid_name(zone->entry.eid).text, what, eid_name(eid).text);
        finding->entry = eid;
        finding->cure = "pack it too, or correct the zone in CrashEdit";
    }
}

static void check_zone_names(Survey *survey, const Zone *zone) {
    for (size_t i = 0; i < zone->neighbours.count; i++) {
        need_entry(survey, zone, "neighbour", zone->neighbours.items[i]);
    }
    for (size_t i = 0; i < zone->scenery.count; i++) {
        need_entry(survey, zone, "scenery", zone->scenery.items[i]);
    }
    for (size_t i = 0; i < zone->cameras.count; i++) {
        if (zone_sort_list(zone, i) != EID_NONE) {
            need_entry(survey, zone, "sort list", zone_sort_list(zone, i));
        }
    }
}

/* The list in its header, all of which the engine looks up, whatever the polygons use. */
static WordList scenery_pages(Arena *arena, const Entry *scenery, Game game) {
    enum { ROOM = 8 };
    Reader header = {entry_item(scenery, 0), game == GAME_CRASH1 ? 0x18 : 0x28, false};
    size_t count = scenery->type == GEOMETRY_SCENERY ? read_u32(&header) : 0;
    header.offset = game == GAME_CRASH1 ? 0x20 : 0x2C;
    WordList pages = {0};
    for (size_t i = 0; i < MIN(count, (size_t)ROOM); i++) {
        Eid page = read_u32(&header);
        if (!header.overrun) {
            words_add(arena, &pages, page);
        }
    }
    return pages;
}

/* Each piece once, since many zones may show it. */
static void check_scenery_pages(Survey *survey, const Zone *zone, bool *is_checked) {
    for (size_t i = 0; i < zone->scenery.count; i++) {
        const Entry *scenery = surveyed_entry(survey, zone->scenery.items[i]);
        if (!scenery || is_checked[scenery - survey->view->entries.items]) {
            continue;
        }
        is_checked[scenery - survey->view->entries.items] = true;
        WordList pages = scenery_pages(survey->arena, scenery, zone->game);
        for (size_t k = 0; k < pages.count; k++) {
            if (!survey_has(survey, pages.items[k])) {
                Finding *finding =
                    survey_note(survey, CHECK_MISSING_ENTRY, zone, NULL,
                                "scenery %s of zone %s names the page %s, which the level lacks",
                                eid_name(scenery->eid).text, eid_name(zone->entry.eid).text,
                                eid_name(pages.items[k]).text);
                finding->entry = scenery->eid;
                finding->cure = "pack that page too";
            }
        }
    }
}

FindingList engine_find(Arena *arena, const EngineView *view) {
    Survey survey = {
        .arena = arena, .view = view, .entry_numbers.arena = arena, .zone_numbers.arena = arena};
    read_level(&survey);
    if (survey.has_player) {
        check_start(&survey);
        check_counters(&survey);
    }
    bool *is_checked = ARENA_NEW(arena, bool, view->entries.count);
    for (size_t i = 0; i < survey.zones.count; i++) {
        check_zone_names(&survey, &survey.zones.items[i].zone);
        check_scenery_pages(&survey, &survey.zones.items[i].zone, is_checked);
    }
    survey_views(&survey);
    survey_objects(&survey);
    return survey.findings;
}
