/* Differences in what zones load and draw. */
#include "level/diff_parts.h"

#include <stdlib.h>

/* The points of one camera path at which a name is loaded or an object is drawn. */
typedef struct {
    uint32_t key;
    Eid zone;
    size_t path;
    unsigned first, last;
} Hold;

typedef ARRAY_OF(Hold) Holds;

/* A row's value is a hold that lacks one end. */
enum { STARTS = 0, ENDS = 1 };

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_paths(const Hold *a, const Hold *b) {
    return a->key != b->key     ? compare_numbers(a->key, b->key)
           : a->zone != b->zone ? compare_numbers(a->zone, b->zone)
                                : compare_numbers(a->path, b->path);
}

static int compare_marks(const void *left, const void *right) {
    const Hold *a = left;
    const Hold *b = right;
    int order = compare_paths(a, b);
    return order                  ? order
           : a->first != b->first ? compare_numbers(a->first, b->first)
                                  : compare_numbers(a->last, b->last);
}

/* The game goes by a draw value's place and not by its id. */
static uint32_t drawn_id(const DiffSide *side, const Zone *viewer, uint32_t word) {
    DrawValue value = draw_value_unpack(word);
    const Zone *zone = value.slot < viewer->neighbours.count
                           ? side_zone(side, viewer->neighbours.items[value.slot])
                           : NULL;
    bool is_found =
        zone && value.index < zone->entities.count && zone->entities.items[value.index].has_id;
    return is_found ? zone->entities.items[value.index].id : value.id;
}

/* With a side these are the zone's draw lists, and without one its load lists. */
static void add_marks(Arena *arena, const DiffSide *side, const Zone *zone, Holds *marks) {
    for (size_t i = 0; i < zone->paths.count; i++) {
        const CameraPath *path = &zone->paths.items[i];
        const PointRows *lists[] = {[STARTS] = side ? &path->drawn_from : &path->acquired,
                                    [ENDS] = side ? &path->drawn_until : &path->released};
        for (unsigned end = STARTS; end <= ENDS; end++) {
            for (size_t k = 0; k < lists[end]->count; k++) {
                const PointRow *row = &lists[end]->items[k];
                for (size_t n = 0; n < row->values.count; n++) {
                    uint32_t word = row->values.items[n];
                    *ARRAY_PUSH(arena, marks) = (Hold){side ? drawn_id(side, zone, word) : word,
                                                       zone->entry.eid, i, row->point, end};
                }
            }
        }
    }
}

/* The game counts holds, so those that overlap or touch are one. One without an end stays on. */
static Holds join_marks(Arena *arena, Holds marks) {
    Holds joined = {0};
    if (marks.count) {
        qsort(marks.items, marks.count, sizeof(Hold), compare_marks);
    }
    size_t holds = 0;
    for (size_t i = 0; i < marks.count; i++) {
        const Hold *mark = &marks.items[i];
        Hold *open = joined.count ? &joined.items[joined.count - 1] : NULL;
        if (!open || compare_paths(open, mark) != 0) {
            open = NULL;
            holds = 0;
        }
        if (mark->last == STARTS) {
            if (!open || (!holds && open->last + 1 < mark->first)) {
                open = ARRAY_PUSH(arena, &joined);
                *open = *mark;
            }
            open->last = UINT16_MAX;
            holds++;
        } else if (open && holds && --holds == 0) {
            open->last = mark->first;
        }
    }
    return joined;
}

/* The keys that `a` has at some point where `b` has not, in ascending order. */
static WordList keys_beyond(Arena *arena, const Holds *a, const Holds *b) {
    WordList keys = {0};
    size_t k = 0;
    for (size_t i = 0; i < a->count; i++) {
        const Hold *wanted = &a->items[i];
        int order = -1;
        for (; k < b->count; k++) {
            order = compare_paths(&b->items[k], wanted);
            if (order > 0 || (order == 0 && b->items[k].last >= wanted->last)) {
                break;
            }
        }
        bool is_covered = k < b->count && order == 0 && b->items[k].first <= wanted->first;
        if (!is_covered && (!keys.count || keys.items[keys.count - 1] != wanted->key)) {
            *ARRAY_PUSH(arena, &keys) = wanted->key;
        }
    }
    return keys;
}

static int by_value(const void *left, const void *right) {
    return compare_numbers(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void sort_words(WordList *words, int (*order)(const void *, const void *)) {
    if (words->count) {
        qsort(words->items, words->count, sizeof *words->items, order);
    }
}

WordList diff_draw_lists(Differ *differ) {
    Arena *arena = differ->arena;
    Holds drawn[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        const DiffSide *here = &differ->sides[side];
        Holds marks = {0};
        for (size_t i = 0; i < here->level->names.count; i++) {
            if (here->zones[i]) {
                add_marks(arena, here, here->zones[i], &marks);
            }
        }
        drawn[side] = join_marks(arena, marks);
    }
    WordList ids = keys_beyond(arena, &drawn[BEFORE], &drawn[AFTER]);
    WordList more = keys_beyond(arena, &drawn[AFTER], &drawn[BEFORE]);
    for (size_t i = 0; i < more.count; i++) {
        *ARRAY_PUSH(arena, &ids) = more.items[i];
    }
    sort_words(&ids, by_value);
    return ids;
}

/* A Crash 1 zone and its level. The zone loads pages by name and all else by the chunk. */
typedef struct {
    const Level *level;
    const Zone *zone;
} Loader;

static bool loads(Loader loader, Eid eid) {
    const LevelName *name = level_find(loader.level, eid);
    return words_hold(&loader.zone->eids, eid) ||
           (name && words_hold(&loader.zone->chunk_ids, chunk_id((size_t)name->chunk)));
}

static WordList chunk_names(Arena *arena, const Level *level, uint32_t id) {
    WordList names = {0};
    const Chunk *chunk = id / 2 < level->chunks.count ? &level->chunks.items[id / 2] : NULL;
    if (chunk && chunk->page) {
        *ARRAY_PUSH(arena, &names) = chunk->page;
    }
    for (size_t i = 0; chunk && i < chunk->entry_count; i++) {
        *ARRAY_PUSH(arena, &names) = level->entries.items[chunk->first_entry + i].entry.eid;
    }
    return names;
}

/* What shares a chunk comes and goes with it, and is no difference: a chunk counts only if the
 * other zone loads nothing of it, and then for what the other level lacks, if there is any such.
 * But an entry that stays in the level and is no longer loaded always counts. */
static void add_chunk_beyond(Arena *arena, WordList names, Loader other, bool is_loss,
                             WordList *beyond) {
    bool is_known = false;
    bool has_own = false;
    for (size_t i = 0; i < names.count; i++) {
        is_known |= loads(other, names.items[i]);
        has_own |= !level_find(other.level, names.items[i]);
    }
    for (size_t i = 0; i < names.count; i++) {
        bool is_own = !level_find(other.level, names.items[i]);
        bool counts = is_own ? !is_known : is_loss || (!is_known && !has_own);
        if (counts && !loads(other, names.items[i])) {
            *ARRAY_PUSH(arena, beyond) = names.items[i];
        }
    }
}

static WordList names_beyond(Arena *arena, Loader loader, Loader other, bool is_loss) {
    WordList beyond = {0};
    for (size_t i = 0; i < loader.zone->eids.count; i++) {
        if (!loads(other, loader.zone->eids.items[i])) {
            *ARRAY_PUSH(arena, &beyond) = loader.zone->eids.items[i];
        }
    }
    for (size_t i = 0; i < loader.zone->chunk_ids.count; i++) {
        add_chunk_beyond(arena, chunk_names(arena, loader.level, loader.zone->chunk_ids.items[i]),
                         other, is_loss, &beyond);
    }
    return beyond;
}

static Holds load_holds(Arena *arena, const Zone *zone) {
    Holds marks = {0};
    add_marks(arena, NULL, zone, &marks);
    return join_marks(arena, marks);
}

static int by_name(const void *left, const void *right) {
    return strcmp(eid_name(*(const Eid *)left).text, eid_name(*(const Eid *)right).text);
}

/* Gives the names once each and in order, and enters them in the detail. */
static WordList keep_names(Arena *keep, WordList names, const char *verb, Buffer *detail) {
    WordList kept = {0};
    sort_words(&names, by_name);
    mention(detail, names.count > 0, verb);
    for (size_t i = 0; i < names.count; i++) {
        if (!i || names.items[i] != names.items[i - 1]) {
            *ARRAY_PUSH(keep, &kept) = names.items[i];
            buffer_printf(detail, " %s", eid_name(names.items[i]).text);
        }
    }
    return kept;
}

void diff_load_lists(Differ *differ, const Zone *before, const Zone *after) {
    Arena scratch = {0};
    WordList gained = {0};
    WordList lost = {0};
    if (game_lists_chunks(before->game)) {
        Loader old = {differ->sides[BEFORE].level, before};
        Loader now = {differ->sides[AFTER].level, after};
        gained = names_beyond(&scratch, now, old, false);
        lost = names_beyond(&scratch, old, now, true);
    } else if (!bytes_equal(before->entry.bytes, after->entry.bytes)) {
        Holds old = load_holds(&scratch, before);
        Holds now = load_holds(&scratch, after);
        gained = keys_beyond(&scratch, &now, &old);
        lost = keys_beyond(&scratch, &old, &now);
    }
    Buffer detail = {.arena = &scratch};
    gained = keep_names(differ->keep, gained, "gains", &detail);
    lost = keep_names(differ->keep, lost, "loses", &detail);
    if (detail.size) {
        Difference *difference = add_difference(differ, DIFFERENCE_LOAD_LIST, CHANGE_MODIFIED,
                                                before->entry.eid, buffer_text(&detail));
        difference->gained = gained;
        difference->lost = lost;
    }
    arena_free(&scratch);
}
