/* What is alive under each camera: whether there is room for it, and whether its pages are loaded.
 * In Crash 1 that is all that a zone's neighbours hold; later, what a path's draw lists name. */
#include "level/engine_survey.h"

#include <stdlib.h>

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

/* A name or draw value is on from one point to another, both included. */
typedef struct {
    uint32_t word;
    unsigned from, until;
} Listing;

typedef ARRAY_OF(Listing) Listings;

static int compare_listings(const void *left, const void *right) {
    const Listing *a = left;
    const Listing *b = right;
    if (a->word != b->word) {
        return a->word < b->word ? -1 : 1;
    }
    return (a->from > b->from) - (a->from < b->from);
}

/* Each value of the rows as a listing of one point, sorted. */
static Listings marks_of(Arena *arena, const PointRows *rows) {
    Listings marks = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const PointRow *row = &rows->items[i];
        for (size_t k = 0; k < row->values.count; k++) {
            *ARRAY_PUSH(arena, &marks) = (Listing){row->values.items[k], row->point, row->point};
        }
    }
    if (marks.count) {
        qsort(marks.items, marks.count, sizeof(Listing), compare_listings);
    }
    return marks;
}

/* Sorted, and merged where they touch. What is never ended lasts to the last point. */
static Listings listings_of(Arena *arena, const PointRows *starts, const PointRows *ends,
                            unsigned last_point) {
    Listings all = marks_of(arena, starts);
    Listings stops = marks_of(arena, ends);
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < all.count; i++) {
        Listing listing = all.items[i];
        while (next < stops.count && compare_listings(&stops.items[next], &listing) < 0) {
            next++;
        }
        bool is_ended = next < stops.count && stops.items[next].word == listing.word;
        listing.until = is_ended ? stops.items[next++].until : MAX(last_point, listing.from);
        if (kept && all.items[kept - 1].word == listing.word &&
            listing.from <= all.items[kept - 1].until + 1) {
            all.items[kept - 1].until = MAX(all.items[kept - 1].until, listing.until);
        } else {
            all.items[kept++] = listing;
        }
    }
    all.count = kept;
    return all;
}

static int compare_with_start(const void *key, const void *item) {
    const Listing *wanted = key;
    const Listing *listing = item;
    bool holds = wanted->word == listing->word && wanted->from >= listing->from &&
                 wanted->from <= listing->until;
    return holds ? 0 : compare_listings(wanted, listing);
}

static bool is_loaded_during(const Listings *loaded, Eid eid, Listing drawn) {
    drawn.word = eid;
    const Listing *found = loaded->count ? bsearch(&drawn, loaded->items, loaded->count,
                                                   sizeof(Listing), compare_with_start)
                                         : NULL;
    return found && found->until >= drawn.until;
}

static void check_held_pages(Survey *survey, const Zone *home, const Entity *object,
                             const Zone *viewer, const Listings *loaded, Listing drawn) {
    WordList pages = pages_of(survey, object);
    bool has_one = false;
    for (size_t i = 0; i < pages.count; i++) {
        has_one |= is_loaded_during(loaded, pages.items[i], drawn);
    }
    if (pages.count && !has_one) {
        note_unlisted(survey, home, object, viewer, pages.items[0]);
    }
}

/* The engine trusts the slot and the index, and never compares the id. */
static void check_drawn(Survey *survey, const Zone *viewer, size_t path, const Listings *loaded,
                        Listing drawn) {
    DrawValue value = draw_value_unpack(drawn.word);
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
        check_held_pages(survey, &home->zone, object, viewer, loaded, drawn);
        return;
    }
    Finding *finding = survey_note(survey, CHECK_DRAW_LIST, viewer, NULL,
                                   "camera path %zu of zone %s draws id %u, but %s", path,
                                   eid_name(viewer->entry.eid).text, value.id,
                                   object ? "finds another entity in its place"
                                   : home ? "its index is past the entities of its zone"
                                          : "its slot is past the zone's neighbours");
    finding->severity = object ? SEVERITY_WARNING : SEVERITY_ERROR;
    finding->cure = "take it out of the path's draw lists in CrashEdit, and put it in again";
}

static size_t most_at_once(Arena *arena, const Listings *listings) {
    /* Twice a point for a start, and one more for an end, which so comes after the starts. */
    Listings changes = {ARENA_NEW(arena, Listing, 2 * listings->count), 2 * listings->count, 0};
    for (size_t i = 0; i < listings->count; i++) {
        changes.items[2 * i].word = 2 * listings->items[i].from;
        changes.items[2 * i + 1].word = 2 * listings->items[i].until + 1;
    }
    qsort(changes.items, changes.count, sizeof(Listing), compare_listings);
    size_t most = 0;
    for (size_t i = 0, count = 0; i < changes.count; i++) {
        count = changes.items[i].word % 2 ? count - 1 : count + 1;
        most = MAX(most, count);
    }
    return most;
}

static void survey_path(Survey *survey, const Zone *viewer, size_t number) {
    const CameraPath *path = &viewer->paths.items[number];
    Arena scratch = {0};
    Listings drawn = listings_of(&scratch, &path->drawn_from, &path->drawn_until, path->last_point);
    Listings loaded = {0};
    if (drawn.count) {
        loaded = listings_of(&scratch, &path->acquired, &path->released, path->last_point);
    }
    for (size_t i = 0; i < drawn.count; i++) {
        check_drawn(survey, viewer, number, &loaded, drawn.items[i]);
    }
    size_t most = drawn.count > LATER_ROOM ? most_at_once(&scratch, &drawn) : 0;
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
