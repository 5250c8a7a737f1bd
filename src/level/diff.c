#include "level/diff_parts.h"

#include <stdlib.h>

static void diff_page(Comparison *comparison, const LevelName *before, const LevelName *after) {
    const uint8_t *old = comparison->levels[BEFORE]->chunks.items[before->chunk].bytes;
    const uint8_t *now = comparison->levels[AFTER]->chunks.items[after->chunk].bytes;
    if (memcmp(old + CHUNK_HEADER_BYTES, now + CHUNK_HEADER_BYTES,
               PAGE_BYTES - CHUNK_HEADER_BYTES) == 0) {
        return;
    }
    Point low = {PAGE_ROW_WORDS, PAGE_ROWS};
    Point high = {0};
    for (size_t word = PAGE_HEADER_WORDS; word < PAGE_BYTES / 2; word++) {
        if (get_u16(old + 2 * word) != get_u16(now + 2 * word)) {
            Point at = {(uint16_t)(word % PAGE_ROW_WORDS), (uint16_t)(word / PAGE_ROW_WORDS)};
            low = (Point){MIN(low.x, at.x), MIN(low.y, at.y)};
            high = (Point){MAX(high.x, at.x), at.y};
        }
    }
    Area box = {low.x, low.y, high.x - low.x + 1U, high.y - low.y + 1U};
    const char *detail = arena_printf(comparison->scratch, "within %u x %u words at %u, %u",
                                      box.width, box.height, box.x, box.y);
    add_difference(comparison, DIFFERENCE_PAGE, CHANGE_MODIFIED, after->eid, 0, detail)->box = box;
}

static void diff_entry(Comparison *comparison, const Entry *before, const Entry *after) {
    bool is_alike = before->type == after->type &&
                    comparison->levels[BEFORE]->game == comparison->levels[AFTER]->game;
    if (is_alike && after->type == ENTRY_TYPE_GOOL) {
        diff_program(comparison, before, after);
    } else if (is_alike && after->type == ENTRY_TYPE_ZONE) {
        diff_zone(comparison, before, after);
    } else if (!bytes_equal(before->bytes, after->bytes)) {
        add_difference(comparison, DIFFERENCE_ENTRY, CHANGE_MODIFIED, after->eid, 0,
                       before->type == after->type ? "content" : "type");
    }
}

/* The same name as the same kind of thing, or NULL. */
static const LevelName *counterpart(const Level *level, const LevelName *name) {
    const LevelName *found = level_find(level, name->eid);
    return found && !found->entry == !name->entry ? found : NULL;
}

static void diff_names(Comparison *comparison, size_t side) {
    const Level *level = comparison->levels[side];
    for (size_t i = 0; i < level->names.count; i++) {
        const LevelName *name = &level->names.items[i];
        const LevelName *other = counterpart(comparison->levels[!side], name);
        /* Of a name that a damaged level has twice, one copy is compared. */
        if (name != level_find(level, name->eid)) {
            continue;
        }
        if (!other) {
            add_difference(comparison, name->entry ? DIFFERENCE_ENTRY : DIFFERENCE_PAGE,
                           side == AFTER ? CHANGE_ADDED : CHANGE_REMOVED, name->eid, 0, "");
        } else if (side == AFTER && name->entry) {
            diff_entry(comparison, &other->entry->entry, &name->entry->entry);
        } else if (side == AFTER) {
            diff_page(comparison, other, name);
        }
    }
}

/* Whether a slot's coming or going follows from its entry's. */
static bool follows_entry(const Comparison *comparison, Eid eid) {
    bool follows = eid == EID_NONE;
    for (size_t i = 0; !follows && i < comparison->found.count; i++) {
        const Difference *found = &comparison->found.items[i];
        follows = found->kind == DIFFERENCE_ENTRY && found->eid == eid;
    }
    return follows;
}

static void diff_program_map(Comparison *comparison, Game game) {
    for (uint32_t id = 0; id < game_info(game)->program_count; id++) {
        Eid old = nsd_program(&comparison->levels[BEFORE]->nsd, game, id);
        Eid now = nsd_program(&comparison->levels[AFTER]->nsd, game, id);
        if (old != now && !(follows_entry(comparison, old) && follows_entry(comparison, now))) {
            add_difference(comparison, DIFFERENCE_PROGRAM, CHANGE_MODIFIED, 0, id,
                           arena_printf(comparison->scratch, "from %s to %s", eid_name(old).text,
                                        eid_name(now).text));
        }
    }
}

/* Without the program map, and without the count of objects that the later games do not read. */
static Bytes bare_header(Arena *arena, const Level *level) {
    NsdChanges changes = {.programs = ARENA_NEW(arena, Eid, game_info(level->game)->program_count),
                          .first_spawn_zone = nsd_spawn_zone(&level->nsd, level->game, 0)};
    Bytes file = nsd_write(arena, &level->nsd, level->game, &changes);
    size_t size = level->nsd.header.size;
    return (Bytes){file.data + file.size - size, size};
}

static void diff_header(Comparison *comparison) {
    const Level *before = comparison->levels[BEFORE];
    const Level *after = comparison->levels[AFTER];
    const char *detail = NULL;
    if (before->game != after->game) {
        detail = "game";
    } else if (nsd_level_id(&before->nsd, before->game) != nsd_level_id(&after->nsd, after->game)) {
        detail = "level id";
    } else if (!bytes_equal(bare_header(comparison->scratch, before),
                            bare_header(comparison->scratch, after))) {
        detail = "starting place or settings";
    }
    if (detail) {
        add_difference(comparison, DIFFERENCE_HEADER, CHANGE_MODIFIED, 0, 0, detail);
    }
    if (before->game == after->game) {
        diff_program_map(comparison, after->game);
    }
}

/* Objects go by id, and all else by name. */
static int compare_differences(const void *first, const void *second) {
    const Difference *a = first;
    const Difference *b = second;
    int order = (int)a->kind - (int)b->kind;
    if (!order && (a->kind != DIFFERENCE_OBJECT || a->number == b->number)) {
        order = strcmp(eid_name(a->eid).text, eid_name(b->eid).text);
    }
    order = order ? order : (a->number > b->number) - (a->number < b->number);
    order = order ? order : (int)a->change - (int)b->change;
    return order ? order : strcmp(a->detail, b->detail);
}

DifferenceList level_diff(Arena *arena, const Level *before, const Level *after) {
    Arena scratch = {0};
    Comparison comparison = {.arena = arena, .scratch = &scratch, .levels = {before, after}};
    diff_names(&comparison, BEFORE);
    diff_names(&comparison, AFTER);
    diff_header(&comparison);
    if (before->game == after->game) {
        diff_objects(&comparison);
    }
    if (comparison.found.count) {
        qsort(comparison.found.items, comparison.found.count, sizeof(Difference),
              compare_differences);
    }
    arena_free(&scratch);
    return comparison.found;
}

const char *difference_kind_name(DifferenceKind kind) {
    static const char *const names[] = {"header", "program", "entry",    "animation",
                                        "page",   "object",  "load list"};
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
        buffer_printf(&out, " %s%s",
                      kind == DIFFERENCE_OBJECT      ? "in "
                      : kind == DIFFERENCE_LOAD_LIST ? "of "
                                                     : "",
                      eid_name(difference->eid).text);
    }
    if (kind == DIFFERENCE_ANIMATION) {
        buffer_printf(&out, " %u", (unsigned)difference->number);
    }
    buffer_printf(&out, "%s%s", *difference->detail ? ": " : "", difference->detail);
    return buffer_text(&out);
}
