#include "level/load_peak.h"

#include <stdlib.h>

enum { CRASH1_CHUNK_BUDGET = 22, LATER_CHUNK_BUDGET = 21 };

/* Ordinary Crash 1 levels hold the chunks of these programs throughout. */
static const uint8_t resident_programs[] = {0, 3, 4, 5, 29, 34};

static int chunk_in_level(const void *level, Eid eid) {
    const LevelName *name = level_find(level, eid);
    return name ? name->chunk : NO_CHUNK;
}

static size_t rank_in_level(const void *level, Eid eid) {
    const LevelName *name = level_find(level, eid);
    return name && name->record != NO_RECORD ? name->record + 1 : 0;
}

ChunkMap chunk_map_of_level(Arena *arena, const Level *level) {
    uint8_t *types = arena_alloc(arena, level->chunks.count, 1);
    for (size_t i = 0; i < level->chunks.count; i++) {
        types[i] = (uint8_t)level->chunks.items[i].type;
    }
    size_t program_count = game_info(level->game)->program_count;
    Eid *programs = ARENA_NEW(arena, Eid, program_count);
    for (size_t id = 0; id < program_count; id++) {
        programs[id] = nsd_program(&level->nsd, level->game, id);
    }
    return chunk_map_prepare(arena, (ChunkMap){level, chunk_in_level, rank_in_level, types,
                                               level->chunks.count, programs, NULL});
}

/* One name acquired or released. */
typedef struct {
    Eid eid;
    unsigned point;
    bool releases;
} Event;

typedef ARRAY_OF(Event) EventList;

typedef struct Workspace {
    Arena *arena;
    EventList events;
    /* For each chunk, how many holds there are on it. Each zone leaves none behind. */
    int *holds;
} Workspace;

ChunkMap chunk_map_prepare(Arena *arena, ChunkMap chunk_map) {
    chunk_map.workspace = ARENA_NEW(arena, Workspace, 1);
    *chunk_map.workspace =
        (Workspace){.arena = arena, .holds = ARENA_NEW(arena, int, chunk_map.chunk_count)};
    return chunk_map;
}

static size_t rows_size(const PointRows *rows) {
    size_t size = rows->count;
    for (size_t i = 0; i < rows->count; i++) {
        size += rows->items[i].values.count;
    }
    return size;
}

bool zone_count_lists(Run *run, const Level *level, const Zone *zone, size_t *total) {
    *total += zone->eids.count + zone->chunk_ids.count + zone->paths.count;
    for (size_t i = 0; i < zone->paths.count; i++) {
        *total +=
            rows_size(&zone->paths.items[i].acquired) + rows_size(&zone->paths.items[i].released);
    }
    if (*total > LIMIT_LOAD_LIST_ITEMS) {
        diag_report(run->diag, CHECK_LIMIT, span_of_file(run->arena, level->path),
                    "the load lists have more than %d items", LIMIT_LOAD_LIST_ITEMS);
        diag_cure(run->diag, "real levels have far fewer; check that this is one");
    }
    return *total <= LIMIT_LOAD_LIST_ITEMS;
}

/* At one point the acquiring comes first, so both names of an exchange count as held. */
static int compare_times(const void *left, const void *right) {
    const Event *a = left;
    const Event *b = right;
    if (a->point != b->point) {
        return a->point < b->point ? -1 : 1;
    }
    return a->releases - b->releases;
}

static int compare_names_then_times(const void *left, const void *right) {
    const Event *a = left;
    const Event *b = right;
    return a->eid == b->eid ? compare_times(a, b) : a->eid < b->eid ? -1 : 1;
}

/* The list holds until the next call. */
static EventList events_of(const ChunkMap *chunk_map, const CameraPath *path,
                           int (*compare)(const void *, const void *)) {
    Arena *arena = chunk_map->workspace->arena;
    EventList events = chunk_map->workspace->events;
    events.count = 0;
    for (int releases = 0; releases < 2; releases++) {
        const PointRows *rows = releases ? &path->released : &path->acquired;
        for (size_t i = 0; i < rows->count; i++) {
            for (size_t k = 0; k < rows->items[i].values.count; k++) {
                *ARRAY_PUSH(arena, &events) =
                    (Event){rows->items[i].values.items[k], rows->items[i].point, releases};
            }
        }
    }
    if (events.count) {
        qsort(events.items, events.count, sizeof(Event), compare);
    }
    chunk_map->workspace->events = events;
    return events;
}

typedef struct {
    const ChunkMap *chunk_map;
    int *holds;
    size_t held[CHUNK_TYPE_COUNT];
} Tally;

static void tally_chunk(Tally *tally, int chunk, bool releases) {
    if (chunk == NO_CHUNK || (size_t)chunk >= tally->chunk_map->chunk_count) {
        return;
    }
    size_t *held = &tally->held[tally->chunk_map->chunk_types[chunk]];
    if (!releases) {
        *held += tally->holds[chunk]++ == 0;
    } else if (tally->holds[chunk]) {
        *held -= --tally->holds[chunk] == 0;
    }
}

static void tally_name(Tally *tally, Eid eid, bool releases) {
    tally_chunk(tally, tally->chunk_map->chunk_of(tally->chunk_map->context, eid), releases);
}

static void raise_peak(Peak *peak, size_t count, size_t path, unsigned point) {
    if (count > peak->count) {
        *peak = (Peak){count, path, point};
    }
}

static void tally_header(Tally *tally, const Zone *zone, bool releases) {
    for (size_t i = 0; i < zone->eids.count; i++) {
        tally_name(tally, zone->eids.items[i], releases);
    }
    for (size_t i = 0; i < zone->chunk_ids.count; i++) {
        tally_chunk(tally, (int)(zone->chunk_ids.items[i] / 2), releases);
    }
    for (size_t i = 0; i < COUNT_OF(resident_programs); i++) {
        tally_name(tally, tally->chunk_map->programs[resident_programs[i]], releases);
    }
}

LoadPeak zone_load_peak(const Zone *zone, const ChunkMap *chunk_map) {
    Tally tally = {.chunk_map = chunk_map, .holds = chunk_map->workspace->holds};
    LoadPeak holding = {0};
    if (game_lists_chunks(zone->game)) {
        tally_header(&tally, zone, false);
        holding.pages.count = MAX(tally.held[CHUNK_TEXTURE], zone->eids.count);
        holding.chunks.count = tally.held[CHUNK_NORMAL];
        tally_header(&tally, zone, true);
    }
    for (size_t path = 0; path < zone->paths.count; path++) {
        EventList events = events_of(chunk_map, &zone->paths.items[path], compare_times);
        for (size_t i = 0; i < events.count; i++) {
            Event event = events.items[i];
            tally_name(&tally, event.eid, event.releases);
            raise_peak(&holding.pages, tally.held[CHUNK_TEXTURE], path, event.point);
            raise_peak(&holding.chunks, tally.held[CHUNK_NORMAL], path, event.point);
        }
        /* What an unbalanced path never releases does not count against the next. */
        for (size_t i = 0; i < events.count; i++) {
            tally_name(&tally, events.items[i].eid, true);
        }
    }
    return holding;
}

static const char *peak_place(Arena *arena, const Zone *zone, Peak peak) {
    return zone->paths.count
               ? arena_printf(arena, " at point %u of camera path %zu", peak.point, peak.path)
               : "";
}

static const char *pages_held(Arena *arena, const Zone *zone, Peak peak,
                              const ChunkMap *chunk_map) {
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < zone->eids.count; i++) {
        buffer_printf(&text, " %s", eid_name(zone->eids.items[i]).text);
    }
    EventList events = {0};
    if (zone->paths.count) {
        events = events_of(chunk_map, &zone->paths.items[peak.path], compare_names_then_times);
    }
    int holds = 0;
    for (size_t i = 0; i < events.count; i++) {
        Event event = events.items[i];
        holds += event.releases ? -(event.point < peak.point) : event.point <= peak.point;
        if (i + 1 == events.count || events.items[i + 1].eid != event.eid) {
            int chunk = chunk_map->chunk_of(chunk_map->context, event.eid);
            if (holds > 0 && chunk != NO_CHUNK && chunk_map->chunk_types[chunk] == CHUNK_TEXTURE) {
                buffer_printf(&text, " %s", eid_name(event.eid).text);
            }
            holds = 0;
        }
    }
    return buffer_text(&text);
}

void load_peak_report(Run *run, const Zone *zone, LoadPeak now, LoadPeak before,
                      const ChunkMap *chunk_map, Span where) {
    Arena *arena = run->arena;
    EidName name = eid_name(zone->entry.eid);
    if (now.pages.count > MAX(before.pages.count, (size_t)ZONE_MOST_PAGES)) {
        diag_report(run->diag, CHECK_LOAD_LIST, where,
                    "zone %s needs %zu pages%s, and the game has room for %d:%s", name.text,
                    now.pages.count, peak_place(arena, zone, now.pages), ZONE_MOST_PAGES,
                    pages_held(arena, zone, now.pages, chunk_map));
        diag_cure(run->diag, "put the art in a page that the zone has already, or load it only in "
                             "other zones");
    }
    if (zone->chunk_ids.count > ZONE_MOST_CHUNK_IDS) {
        Buffer chunks = {.arena = arena};
        for (size_t i = 0; i < zone->chunk_ids.count; i++) {
            buffer_printf(&chunks, " %u", (unsigned)(zone->chunk_ids.items[i] / 2));
        }
        diag_report(run->diag, CHECK_LOAD_LIST, where,
                    "zone %s needs %zu chunks, and its list has room for %d: chunks%s", name.text,
                    zone->chunk_ids.count, ZONE_MOST_CHUNK_IDS, buffer_text(&chunks));
        diag_cure(run->diag, "make room in one of those chunks, or leave this zone out");
        return;
    }
    size_t budget = game_lists_chunks(zone->game) ? CRASH1_CHUNK_BUDGET : LATER_CHUNK_BUDGET;
    if (now.chunks.count > MAX(before.chunks.count, budget)) {
        diag_report(run->diag, CHECK_CHUNK_BUDGET, where,
                    "zone %s holds %zu chunks%s, and the game has memory for about %zu", name.text,
                    now.chunks.count, peak_place(arena, zone, now.chunks), budget);
        diag_cure(run->diag, "the game may hang there; load less in this zone");
    }
}

typedef struct {
    Run *run;
    const ChunkMap *chunk_map;
    Severity severity;
    CheckId check;
    Span where;
    EidName zone;
} ListCheck;

static void check_name(const ListCheck *check, Eid eid) {
    if (check->chunk_map->chunk_of(check->chunk_map->context, eid) == NO_CHUNK) {
        diag_report_as(check->run->diag, check->severity, check->check, check->where,
                       "zone %s loads %s, which is not in the level", check->zone.text,
                       eid_name(eid).text);
        diag_cure(check->run->diag, "pack it too, or take it out of the zone's load list");
    }
}

static void check_path(const ListCheck *check, const EventList *events, size_t number,
                       unsigned last_point) {
    int holds = 0;
    const char *fault = NULL;
    for (size_t i = 0; i < events->count; i++) {
        Event event = events->items[i];
        holds += event.releases ? -1 : 1;
        if (!fault && (holds < 0 || event.point > last_point)) {
            fault = holds < 0 ? "is released without being held" : "is listed past the last point";
        }
        if (i + 1 < events->count && events->items[i + 1].eid == event.eid) {
            continue;
        }
        check_name(check, event.eid);
        if (fault || holds > 0) {
            diag_report_as(check->run->diag, check->severity, check->check, check->where,
                           "on camera path %zu of zone %s, %s %s", number, check->zone.text,
                           eid_name(event.eid).text, fault ? fault : "is never released");
            diag_cure(check->run->diag, "pack with --load %s:%s to hold it along the whole path",
                      eid_name(event.eid).text, check->zone.text);
        }
        holds = 0;
        fault = NULL;
    }
}

static void check_order(const ListCheck *check, const Zone *zone, size_t number) {
    const ChunkMap *chunk_map = check->chunk_map;
    Eid name =
        camera_misplaced_name(&zone->paths.items[number], chunk_map->rank_of, chunk_map->context);
    if (name != EID_NONE) {
        /* Crash 2's decompilation searches for each name onward from the one before. */
        diag_report_as(
            check->run->diag, SEVERITY_WARNING, CHECK_LOAD_LIST, check->where,
            "on camera path %zu of zone %s, %s is out of the index's order, and the game "
            "may crash looking for it",
            number, check->zone.text, eid_name(name).text);
        diag_cure(check->run->diag, "unpack the level and pack that zone again, which sorts it");
    }
}

void zone_check_lists(Run *run, const Zone *zone, const ChunkMap *chunk_map, Severity severity,
                      CheckId check, Span where) {
    ListCheck context = {run, chunk_map, severity, check, where, eid_name(zone->entry.eid)};
    for (size_t i = 0; i < zone->eids.count; i++) {
        check_name(&context, zone->eids.items[i]);
    }
    for (size_t i = 0; i < zone->chunk_ids.count; i++) {
        uint32_t id = zone->chunk_ids.items[i];
        if (id % 2 == 0 || id / 2 >= chunk_map->chunk_count) {
            diag_report_as(run->diag, severity, check, where,
                           "zone %s loads chunk id %u, which no chunk has", context.zone.text,
                           (unsigned)id);
            diag_cure(run->diag, "a Crash 1 zone only suits the level that it came from");
        }
    }
    for (size_t i = 0; i < zone->paths.count; i++) {
        const CameraPath *path = &zone->paths.items[i];
        EventList events = events_of(chunk_map, path, compare_names_then_times);
        check_path(&context, &events, i, path->last_point);
        check_order(&context, zone, i);
    }
}
