/* What refers to entries, load lists apart: the program map, spawns, and other entries. */
#include "level/draft.h"

#include "archive/gool.h"

static bool is_program(const Entry *entry, uint32_t *id) {
    GoolHeader header = {0};
    bool found = gool_header(entry, &header) && header.is_program;
    *id = header.id;
    return found;
}

static bool keeps_slot(const Member *holder, size_t slot) {
    uint32_t id;
    return !holder->is_removed &&
           (!member_differs(holder) || (is_program(&holder->entry, &id) && id == slot));
}

static void refuse_id(const LevelEdit *edit, const Member *member, uint32_t id, size_t count) {
    Diag *diag = edit->run->diag;
    EidName name = eid_name(member->entry.eid);
    if (id >= count) {
        diag_report(diag, CHECK_PROGRAM_ID, member->where,
                    "%s is program %u, but %s has ids 0 to %zu", name.text, (unsigned)id,
                    game_info(edit->level->game)->name, count - 1);
    } else {
        diag_report(diag, CHECK_PROGRAM_ID, member->where,
                    "%s is program %u, but %s holds that id in this level", name.text, (unsigned)id,
                    eid_name(edit->programs[id]).text);
    }
    size_t spare = count;
    while (spare > 0 && edit->programs[spare - 1] != EID_NONE) {
        spare--;
    }
    if (spare) {
        diag_cure(diag, "give #gool a free id, such as %zu", spare - 1);
    } else {
        diag_cure(diag, "every id is taken: remove a program first");
    }
}

void references_map_programs(LevelEdit *edit) {
    const Level *level = edit->level;
    size_t count = game_info(level->game)->program_count;
    edit->programs = ARENA_NEW(edit->arena, Eid, count);
    for (size_t slot = 0; slot < count; slot++) {
        Eid eid = nsd_program(&level->nsd, level->game, slot);
        const Member *holder = draft_find(edit, eid);
        edit->programs[slot] = holder && !keeps_slot(holder, slot) ? EID_NONE : eid;
    }
    for (size_t i = 0; i < edit->ranked.count; i++) {
        const Member *member = edit->ranked.items[i];
        uint32_t id;
        if (member->origin == FROM_LEVEL || !is_program(&member->entry, &id)) {
            continue;
        }
        const Member *holder = id < count ? draft_find_present(edit, edit->programs[id]) : NULL;
        if (id < count && (!holder || holder == member)) {
            edit->programs[id] = member->entry.eid;
        } else if (member_differs(member)) {
            refuse_id(edit, member, id, count);
        }
    }
}

static int64_t count_ids(const Entry *entry, Game game) {
    Arena scratch = {0};
    Zone zone;
    int64_t count = 0;
    if (entry->type == ENTRY_TYPE_ZONE && !zone_read(&scratch, entry, game, &zone)) {
        for (size_t i = 0; i < zone.entities.count; i++) {
            count += zone.entities.items[i].has_id;
        }
    }
    arena_free(&scratch);
    return count;
}

/* The game does without this number, and some tools leave it 0. It stays true if it was. */
uint32_t references_entity_total(const LevelEdit *edit) {
    const Level *level = edit->level;
    uint32_t stated = nsd_entity_total(&level->nsd, level->game);
    int64_t change = 0;
    for (size_t i = 0; stated && i < edit->members.count; i++) {
        const Member *member = edit->members.items[i];
        if (member->origin != FROM_LEVEL || member->has_object_edits || member->is_removed) {
            change += member->is_removed ? 0 : count_ids(&member->entry, level->game);
            change -= count_ids(&member->old, level->game);
        }
    }
    int64_t total = 0;
    for (size_t i = 0; change && i < level->entries.count; i++) {
        total += count_ids(&level->entries.items[i].entry, level->game);
    }
    return total == stated ? (uint32_t)(total + change) : stated;
}

static void refuse_removal(const LevelEdit *edit, const Member *removed, const char *reason) {
    diag_report(edit->run->diag, CHECK_IN_USE, removed->where, "%s cannot be removed: %s",
                eid_name(removed->entry.eid).text, reason);
    diag_cure(edit->run->diag, "keep it, or replace or remove what uses it in the same run");
}

/* One flag for each remainder of a removed name, which spares most words the search. */
enum { FILTER_SIZE = 4093 };

/* Entries name one another by whole aligned words. Most formats are not known in full, so any
 * such word counts. */
static void check_mentions(const LevelEdit *edit, const Member *user, const bool *filter) {
    Bytes bytes = user->entry.bytes;
    WordList found = {0};
    size_t start = (size_t)(entry_item(&user->entry, 0).data - bytes.data);
    for (size_t at = start; at + 4 <= bytes.size; at += 4) {
        uint32_t word = get_u32(bytes.data + at);
        const Member *named = filter[word % FILTER_SIZE] ? draft_find(edit, word) : NULL;
        if (named && named->is_removed &&
            !(game_lists_chunks(edit->level->game) && zone_is_list_slot(&user->entry, at)) &&
            words_add(edit->arena, &found, word)) {
            refuse_removal(
                edit, named,
                arena_printf(edit->arena, "%s refers to it", eid_name(user->entry.eid).text));
        }
    }
}

static void check_spawns(const LevelEdit *edit, const Member *removed) {
    const Level *level = edit->level;
    for (size_t i = 0; i < nsd_spawn_count(&level->nsd, level->game); i++) {
        if (nsd_spawn_zone(&level->nsd, level->game, i) == removed->entry.eid) {
            refuse_removal(edit, removed, "the level starts in it");
            return;
        }
    }
    uint32_t id;
    if (!is_program(&removed->entry, &id) || id >= game_info(level->game)->program_count ||
        edit->programs[id] != EID_NONE) {
        return;
    }
    for (size_t i = 0; i < edit->zones.count; i++) {
        const Zone *zone = &edit->zones.items[i].zone;
        if (zone_spawns(zone, id)) {
            refuse_removal(edit, removed,
                           arena_printf(edit->arena, "zone %s has an object of program %u",
                                        eid_name(zone->entry.eid).text, (unsigned)id));
            return;
        }
    }
}

void references_check_removals(LevelEdit *edit) {
    bool filter[FILTER_SIZE] = {0};
    bool has_removals = false;
    for (size_t i = 0; i < edit->members.count; i++) {
        const Member *member = edit->members.items[i];
        if (member->is_removed) {
            has_removals = filter[member->entry.eid % FILTER_SIZE] = true;
            check_spawns(edit, member);
        }
    }
    for (size_t i = 0; has_removals && i < edit->ranked.count; i++) {
        const Member *user = edit->ranked.items[i];
        bool holds_samples = user->old_chunk != NO_CHUNK &&
                             edit->level->chunks.items[user->old_chunk].type != CHUNK_NORMAL;
        if (!user->is_page && !holds_samples) {
            check_mentions(edit, user, filter);
        }
    }
}
