#include "level/diff_parts.h"

#include "archive/gool.h"

#include <stdlib.h>

static void read_zones(Arena *arena, DiffSide *side) {
    const Level *level = side->level;
    side->zones = ARENA_NEW(arena, const Zone *, level->names.count);
    for (size_t i = 0; i < level->names.count; i++) {
        const LevelEntry *held = level->names.items[i].entry;
        if (!held || held->entry.type != ENTRY_TYPE_ZONE) {
            continue;
        }
        Zone *zone = ARENA_NEW(arena, Zone, 1);
        if (!zone_parse(arena, &held->entry, level->game, zone)) {
            zone_read_contents(arena, zone);
            side->zones[i] = zone;
        }
    }
}

/* The NSD without all that follows from the entries. */
static Bytes bare_header(Arena *arena, const Level *level) {
    enum { OBJECT_COUNT_AT = 0x0C };
    Nsd nsd = level->nsd;
    if (level->game != GAME_CRASH1) {
        uint8_t *header = arena_copy(arena, nsd.header.data, nsd.header.size);
        put_u32(header + OBJECT_COUNT_AT, 0);
        nsd.header.data = header;
    }
    NsdChanges changes = {.programs = ARENA_NEW(arena, Eid, game_info(level->game)->program_count),
                          .first_spawn_zone = nsd_spawn_zone(&nsd, level->game, 0)};
    return nsd_write(arena, &nsd, level->game, &changes);
}

static void diff_header(Differ *differ) {
    Arena *arena = differ->arena;
    const Level *a = differ->sides[BEFORE].level;
    const Level *b = differ->sides[AFTER].level;
    uint32_t old_id = nsd_level_id(&a->nsd, a->game);
    uint32_t new_id = nsd_level_id(&b->nsd, b->game);
    const char *detail = NULL;
    if (a->game != b->game) {
        detail =
            arena_printf(arena, "%s to %s", game_info(a->game)->name, game_info(b->game)->name);
    } else if (old_id != new_id) {
        detail = arena_printf(arena, "level id %u to %u", (unsigned)old_id, (unsigned)new_id);
    } else if (!bytes_equal(bare_header(arena, a), bare_header(arena, b))) {
        detail = "starting points, view or loading picture";
    }
    if (detail) {
        add_difference(differ, DIFFERENCE_HEADER, CHANGE_MODIFIED, 0, detail);
    }
}

static bool has_program(const Level *level, Eid eid, size_t id) {
    const LevelEntry *held = level_find_entry(level, eid);
    GoolHeader header;
    return held && gool_header(&held->entry, &header) && header.is_program && header.id == id;
}

/* Whether the slot's change is told by the entry that `here` has in it. */
static bool follows_entry(const Level *here, const Level *there, Eid eid, size_t id) {
    return eid == EID_NONE || (has_program(here, eid, id) && !has_program(there, eid, id));
}

static void diff_program_map(Differ *differ) {
    const Level *a = differ->sides[BEFORE].level;
    const Level *b = differ->sides[AFTER].level;
    for (size_t id = 0; id < game_info(a->game)->program_count; id++) {
        Eid old = nsd_program(&a->nsd, a->game, id);
        Eid now = nsd_program(&b->nsd, b->game, id);
        if (old != now && !(follows_entry(a, b, old, id) && follows_entry(b, a, now, id))) {
            const char *detail =
                arena_printf(differ->arena, "%s to %s", eid_name(old).text, eid_name(now).text);
            add_difference(differ, DIFFERENCE_PROGRAM, CHANGE_MODIFIED, 0, detail)->number =
                (uint32_t)id;
        }
    }
}

static bool item_differs(const Entry *a, const Entry *b, size_t number) {
    return !bytes_equal(entry_item(a, number), entry_item(b, number));
}

static void diff_items(Arena *arena, const Entry *a, const Entry *b, size_t first, Buffer *detail) {
    size_t count = 0;
    size_t lowest = 0;
    for (size_t i = MAX(a->item_count, b->item_count); i-- > first;) {
        if (item_differs(a, b, i) || (i >= a->item_count) != (i >= b->item_count)) {
            count++;
            lowest = i;
        }
    }
    mention(detail, count == 1, arena_printf(arena, "item %zu", lowest));
    mention(detail, count > 1, arena_printf(arena, "%zu items", count));
}

static void diff_program(Differ *differ, const Entry *a, const Entry *b, Buffer *detail) {
    static const char *const parts[] = {"header", "code", "constants", "event map", "states"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        mention(detail, item_differs(a, b, i), parts[i]);
    }
    diff_items(differ->arena, a, b, GOOL_ITEM_COUNT, detail);
    diff_animations(differ, a, b);
}

static void diff_entry(Differ *differ, const Entry *a, const Entry *b) {
    bool is_same_game = differ->sides[BEFORE].level->game == differ->sides[AFTER].level->game;
    const Zone *old_zone = side_zone(&differ->sides[BEFORE], a->eid);
    const Zone *new_zone = side_zone(&differ->sides[AFTER], a->eid);
    Buffer detail = {.arena = differ->arena};
    if (a->type != b->type) {
        buffer_printf(&detail, "type %u to %u", (unsigned)a->type, (unsigned)b->type);
    } else if (is_same_game && a->type == ENTRY_TYPE_GOOL) {
        diff_program(differ, a, b, &detail);
    } else if (is_same_game && old_zone && new_zone) {
        diff_zone(old_zone, new_zone, &detail);
        diff_load_lists(differ, old_zone, new_zone);
    } else if (!bytes_equal(a->bytes, b->bytes)) {
        diff_items(differ->arena, a, b, 0, &detail);
    }
    if (detail.size) {
        add_difference(differ, DIFFERENCE_ENTRY, CHANGE_MODIFIED, a->eid, buffer_text(&detail));
    }
}

/* The name in this level, if it is of the kind asked for. */
static const LevelName *find_kind(const Level *level, Eid eid, DifferenceKind kind) {
    const LevelName *name = level_find(level, eid);
    return name && (name->entry != NULL) == (kind == DIFFERENCE_ENTRY) ? name : NULL;
}

static void diff_names(Differ *differ, DifferenceKind kind) {
    for (int side = BEFORE; side < SIDES; side++) {
        const Level *here = differ->sides[side].level;
        const Level *there = differ->sides[!side].level;
        for (size_t i = 0; i < here->names.count; i++) {
            const LevelName *name = &here->names.items[i];
            const LevelName *other = find_kind(there, name->eid, kind);
            if (find_kind(here, name->eid, kind) != name || (other && side == AFTER)) {
                continue;
            }
            if (!other) {
                add_difference(differ, kind, side == AFTER ? CHANGE_ADDED : CHANGE_REMOVED,
                               name->eid, "");
            } else if (kind == DIFFERENCE_ENTRY) {
                diff_entry(differ, &name->entry->entry, &other->entry->entry);
            } else {
                diff_page(differ, name->eid, here->chunks.items[name->chunk].bytes,
                          there->chunks.items[other->chunk].bytes);
            }
        }
    }
}

static int compare_differences(const void *left, const void *right) {
    const Difference *a = left;
    const Difference *b = right;
    if (a->kind != b->kind) {
        return (int)a->kind - (int)b->kind;
    }
    int by_name = strcmp(eid_name(a->eid).text, eid_name(b->eid).text);
    int by_number = (a->number > b->number) - (a->number < b->number);
    if (by_number && (!by_name || a->kind == DIFFERENCE_OBJECT)) {
        return by_number;
    }
    return by_name                  ? by_name
           : a->change != b->change ? (int)a->change - (int)b->change
                                    : strcmp(a->detail, b->detail);
}

DifferenceList level_diff(Arena *arena, const Level *before, const Level *after) {
    Arena scratch = {0};
    Differ differ = {.keep = arena,
                     .arena = &scratch,
                     .sides = {{before, NULL}, {after, NULL}},
                     .changed_pages.arena = &scratch};
    read_zones(&scratch, &differ.sides[BEFORE]);
    read_zones(&scratch, &differ.sides[AFTER]);
    diff_header(&differ);
    diff_names(&differ, DIFFERENCE_PAGE);
    diff_names(&differ, DIFFERENCE_ENTRY);
    if (before->game == after->game) {
        diff_program_map(&differ);
        diff_objects(&differ);
    }
    arena_free(&scratch);
    if (differ.differences.count) {
        qsort(differ.differences.items, differ.differences.count, sizeof(Difference),
              compare_differences);
    }
    return differ.differences;
}

const char *difference_kind_name(DifferenceKind kind) {
    static const char *const names[] = {"header", "program slot", "entry",    "animation",
                                        "page",   "object",       "load list"};
    return names[kind];
}

const char *change_name(Change change) {
    static const char *const names[] = {"added", "removed", "changed"};
    return names[change];
}

const char *difference_text(Arena *arena, const Difference *difference) {
    DifferenceKind kind = difference->kind;
    Buffer out = {.arena = arena};
    buffer_printf(&out, "%s %s", change_name(difference->change), difference_kind_name(kind));
    if (kind == DIFFERENCE_OBJECT || kind == DIFFERENCE_PROGRAM) {
        buffer_printf(&out, " %u", (unsigned)difference->number);
    }
    if (difference->eid) {
        buffer_printf(&out, " %s%s", kind == DIFFERENCE_OBJECT ? "in " : "",
                      eid_name(difference->eid).text);
    }
    if (kind == DIFFERENCE_ANIMATION) {
        buffer_printf(&out, " %u", (unsigned)difference->number);
    }
    buffer_printf(&out, "%s%s", *difference->detail ? ": " : "", difference->detail);
    return buffer_text(&out);
}
