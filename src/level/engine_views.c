/* What is alive under each camera: whether there is room for it, and whether its pages are loaded.
 * In Crash 1 that is all that a zone's neighbours hold; later, what a path's draw lists name. */
#include "level/engine_survey.h"

#include "level/stretches.h"

enum {
    /* Crash 1's pool of 96, less the three counters on screen. The player has a place apart. */
    CRASH1_ROOM = 93,
    /* At most; the size of Crash 2's queue is known only from what follows it in memory. */
    LATER_ROOM = 88,
};

static WordList pages_of(const Survey *survey, const Entity *object) {
    return object->program < game_info(survey->view->game)->program_count
               ? survey->program_pages[object->program]
               : (WordList){0};
}

/* Which of a program's pages a subtype shows is up to its code. It surely needs one of them, and
 * presumably those that its own zone loads. */
static bool needs_page(const Zone *home, const WordList *pages, Eid page, bool has_another) {
    return zone_lists(home, page) || (!has_another && page == pages->items[0]);
}

static void note_unlisted(Survey *survey, const Zone *home, const Entity *object,
                          const Zone *viewer, Eid page) {
    EidName name = eid_name(page);
    EidName zone = eid_name(viewer->entry.eid);
    survey_note(survey, CHECK_UNLISTED_PAGE, home, object,
                "is seen from zone %s, which does not load its page %s%s", zone.text, name.text,
                viewer->game == GAME_CRASH1 ? "" : " all the while")
        ->cure = arena_printf(survey->arena, "add --load %s:%s; in a recipe, #load [%s]", name.text,
                              zone.text, name.text);
}

static void check_listed_pages(Survey *survey, const Zone *home, const Entity *object,
                               const Zone *viewer) {
    WordList pages = pages_of(survey, object);
    bool has_one = false;
    for (size_t i = 0; i < pages.count; i++) {
        has_one |= zone_lists(viewer, pages.items[i]);
    }
    for (size_t i = 0; i < pages.count; i++) {
        if (!zone_lists(viewer, pages.items[i]) &&
            needs_page(home, &pages, pages.items[i], has_one)) {
            note_unlisted(survey, home, object, viewer, pages.items[i]);
        }
    }
}

static void survey_crash1_viewer(Survey *survey, const Zone *viewer) {
    size_t alive = 0;
    for (size_t i = 0; i < viewer->neighbours.count; i++) {
        SurveyedZone *home = survey_zone(survey, viewer->neighbours.items[i]);
        if (!home ||
            (home->viewers.count && home->viewers.items[home->viewers.count - 1] == viewer)) {
            continue;
        }
        *ARRAY_PUSH(survey->arena, &home->viewers) = viewer;
        for (size_t k = 0; k < home->zone.entities.count; k++) {
            const Entity *object = &home->zone.entities.items[k];
            bool spawns = entity_spawns(object, GAME_CRASH1);
            alive += spawns && !entity_is_player(object, GAME_CRASH1);
            /* Those that wait for room need no page yet. */
            if (spawns && alive <= CRASH1_ROOM) {
                check_listed_pages(survey, &home->zone, object, viewer);
            }
        }
    }
    if (alive > CRASH1_ROOM) {
        Finding *finding = survey_note(survey, CHECK_OBJECT_ROOM, viewer, NULL,
                                       "zone %s has %zu objects alive at once, and the engine has "
                                       "room for %d, so the rest wait",
                                       eid_name(viewer->entry.eid).text, alive, CRASH1_ROOM);
        finding->amount = alive;
        finding->cure = "have fewer in the zones that it lists; objects that code spawns count too";
    }
}

static void check_held_pages(Survey *survey, const Zone *home, const Entity *object,
                             const Zone *viewer, const PathStretches *loaded, Stretch drawn) {
    WordList pages = pages_of(survey, object);
    bool has_one = false;
    for (size_t i = 0; i < pages.count; i++) {
        has_one |= stretches_cover(loaded, pages.items[i], drawn);
    }
    if (pages.count && !has_one) {
        note_unlisted(survey, home, object, viewer, pages.items[0]);
    }
}

/* The engine trusts the slot and the index, and never compares the id. */
static void check_drawn(Survey *survey, const Zone *viewer, const PathStretches *loaded,
                        const PathStretch *drawn) {
    DrawValue value = draw_value_unpack(drawn->key);
    bool has_slot = value.slot < viewer->neighbours.count;
    SurveyedZone *home =
        has_slot ? survey_zone(survey, viewer->neighbours.items[value.slot]) : NULL;
    if (has_slot && !home) {
        return;
    }
    const Entity *object = home && value.index < home->zone.entities.count
                               ? &home->zone.entities.items[value.index]
                               : NULL;
    if (object && object->has_program && object->id == value.id) {
        home->is_drawn[value.index] = true;
        unsigned last = MIN(drawn->last, viewer->paths.items[drawn->path].last_point);
        check_held_pages(survey, &home->zone, object, viewer, loaded,
                         (Stretch){drawn->first, last});
        return;
    }
    Finding *finding = survey_note(
        survey, CHECK_DRAW_LIST, viewer, NULL, "camera path %u of zone %s draws id %u, but %s",
        (unsigned)drawn->path, eid_name(viewer->entry.eid).text, value.id,
        object ? "finds another entity in its place"
        : home ? "its index is past the entities of its zone"
               : "its slot is past the zone's neighbours");
    finding->severity = object ? SEVERITY_WARNING : SEVERITY_ERROR;
    finding->cure = "take it out of the path's draw lists in CrashEdit, and put it in again";
}

static void survey_path(Survey *survey, const Zone *viewer, size_t number) {
    Arena scratch = {0};
    PathStretches drawn = {0};
    PathStretches loaded = {0};
    stretches_of_path(&scratch, viewer, number, STRETCH_OF_DRAW_VALUE, &drawn);
    if (drawn.count) {
        stretches_of_path(&scratch, viewer, number, STRETCH_OF_LOADED_NAME, &loaded);
    }
    for (size_t i = 0; i < drawn.count; i++) {
        check_drawn(survey, viewer, &loaded, &drawn.items[i]);
    }
    size_t most = drawn.count > LATER_ROOM ? stretches_most_at_once(&scratch, &drawn) : 0;
    if (most > LATER_ROOM) {
        Finding *finding = survey_note(
            survey, CHECK_OBJECT_ROOM, viewer, NULL,
            "camera path %zu of zone %s draws %zu objects at once, and the queue holds %d at most",
            number, eid_name(viewer->entry.eid).text, most, LATER_ROOM);
        finding->amount = most;
        finding->cure = "place fewer objects near that path";
    }
    arena_free(&scratch);
}

void survey_views(Survey *survey) {
    for (size_t i = 0; i < survey->zones.count; i++) {
        const Zone *viewer = &survey->zones.items[i].zone;
        if (viewer->game == GAME_CRASH1 && viewer->cameras.count) {
            survey_crash1_viewer(survey, viewer);
        }
        for (size_t k = 0; k < viewer->paths.count; k++) {
            survey_path(survey, viewer, k);
        }
    }
}
