#include "level/draft.h"

#include "archive/gool.h"
#include "base/text.h"

#include <stdlib.h>

bool draft_failed(const LevelEdit *edit) {
    return edit->run->diag->error_count > edit->earlier_errors;
}

Member *draft_find(const LevelEdit *edit, Eid eid) {
    size_t number;
    return map_find(&edit->numbers, &eid, sizeof eid, &number) ? edit->members.items[number] : NULL;
}

Member *draft_find_present(const LevelEdit *edit, Eid eid) {
    Member *member = draft_find(edit, eid);
    return member && !member->is_removed ? member : NULL;
}

Member *draft_add(LevelEdit *edit, Eid eid) {
    Member *member = ARENA_NEW(edit->arena, Member, 1);
    *member = (Member){.entry.eid = eid, .old_chunk = NO_CHUNK, .chunk = NO_CHUNK};
    map_keep_first(&edit->numbers, &member->entry.eid, sizeof eid, edit->members.count);
    *ARRAY_PUSH(edit->arena, &edit->members) = member;
    return member;
}

static int compare_by_name(const void *left, const void *right) {
    Eid a = (*(Member *const *)left)->entry.eid;
    Eid b = (*(Member *const *)right)->entry.eid;
    return (a > b) - (a < b);
}

MemberList draft_select(const LevelEdit *edit, bool (*test)(const Member *)) {
    MemberList chosen = {0};
    for (size_t i = 0; i < edit->members.count; i++) {
        if (test(edit->members.items[i])) {
            *ARRAY_PUSH(edit->arena, &chosen) = edit->members.items[i];
        }
    }
    if (chosen.count) {
        qsort(chosen.items, chosen.count, sizeof *chosen.items, compare_by_name);
    }
    return chosen;
}

static uint64_t bucket_order(Eid eid) {
    return (uint64_t)nsd_bucket(eid) << 32 | eid;
}

static int compare_by_bucket(const void *left, const void *right) {
    uint64_t a = bucket_order((*(Member *const *)left)->entry.eid);
    uint64_t b = bucket_order((*(Member *const *)right)->entry.eid);
    return (a > b) - (a < b);
}

static void give_rank(LevelEdit *edit, Member *member) {
    if (!member->is_removed) {
        member->rank = edit->ranked.count;
        *ARRAY_PUSH(edit->arena, &edit->ranked) = member;
    }
}

void draft_rank(LevelEdit *edit) {
    MemberList added = {0};
    for (size_t i = 0; i < edit->members.count; i++) {
        if (member_is_new(edit->members.items[i])) {
            *ARRAY_PUSH(edit->arena, &added) = edit->members.items[i];
        }
    }
    if (added.count) {
        qsort(added.items, added.count, sizeof *added.items, compare_by_bucket);
    }
    const Nsd *nsd = &edit->level->nsd;
    size_t next = 0;
    for (size_t i = 0; i < nsd->record_count; i++) {
        Eid eid = nsd_record(nsd, i).eid;
        while (next < added.count &&
               bucket_order(added.items[next]->entry.eid) < bucket_order(eid)) {
            give_rank(edit, added.items[next++]);
        }
        give_rank(edit, draft_find(edit, eid));
    }
    while (next < added.count) {
        give_rank(edit, added.items[next++]);
    }
}

Eid draft_program(const LevelEdit *edit, uint32_t id) {
    const Level *level = edit->level;
    if (id >= game_info(level->game)->program_count) {
        return EID_NONE;
    }
    const Member *member = edit->put_programs[id]
                               ? edit->put_programs[id]
                               : draft_find(edit, nsd_program(&level->nsd, level->game, id));
    GoolHeader header;
    return member && gool_header(&member->entry, &header) && header.id == id ? member->entry.eid
                                                                             : EID_NONE;
}

static int chunk_in_draft(const void *edit, Eid eid) {
    const Member *member = draft_find_present(edit, eid);
    return member ? member->chunk : NO_CHUNK;
}

size_t draft_rank_of(const void *edit, Eid eid) {
    const Member *member = draft_find_present(edit, eid);
    return member ? member->rank + 1 : 0;
}

ChunkMap draft_chunk_map(const LevelEdit *edit) {
    uint8_t *types = arena_alloc(edit->arena, edit->chunks.count, 1);
    for (size_t i = 0; i < edit->chunks.count; i++) {
        types[i] = (uint8_t)edit->chunks.items[i].type;
    }
    return chunk_map_prepare(edit->arena, (ChunkMap){edit, chunk_in_draft, draft_rank_of, types,
                                                     edit->chunks.count, edit->programs, NULL});
}

Span draft_span(const LevelEdit *edit, const Member *member) {
    return member->where.source
               ? member->where
               : level_span(edit->arena, edit->level, member->old_chunk, member->entry.eid);
}

Span draft_object_line(const LevelEdit *edit, Eid zone, uint32_t id) {
    const Member *member = draft_find(edit, zone);
    for (size_t i = 0; member && i < member->object_lines.count; i++) {
        if (member->object_lines.items[i].id == id) {
            return member->object_lines.items[i].line;
        }
    }
    return (Span){0};
}

void draft_refuse_name(const LevelEdit *edit, Eid eid, bool wants_zone, Span where) {
    EidName name = eid_name(eid);
    Suggestion suggestion = {.word = name.text};
    Diag *diag = edit->run->diag;
    diag_report(diag, CHECK_UNKNOWN_NAME, where, "the level has no %s %s",
                wants_zone ? "zone" : "entry or page", name.text);
    /* The search is long, and a message past the limit is not shown. */
    if (!diag->latest) {
        return;
    }
    EidName *names = ARENA_NEW(edit->arena, EidName, edit->members.count);
    for (size_t i = 0; i < edit->members.count; i++) {
        const Member *member = edit->members.items[i];
        names[i] = eid_name(member->entry.eid);
        if (!member->is_removed && (!wants_zone || member->entry.type == ENTRY_TYPE_ZONE)) {
            suggestion_offer(&suggestion, names[i].text);
        }
    }
    if (suggestion.best) {
        diag_cure(diag, "did you mean %s?", suggestion.best);
    } else {
        diag_cure(diag, "'crashspr list %s' shows what it has", edit->level->path);
    }
}

static bool is_present_entry(const Member *member) {
    return !member->is_page && !member->is_removed;
}

EntryList edit_entries(const LevelEdit *edit) {
    MemberList members = draft_select(edit, is_present_entry);
    EntryList entries = {0};
    for (size_t i = 0; i < members.count; i++) {
        *ARRAY_PUSH(edit->arena, &entries) = members.items[i]->entry;
    }
    return entries;
}
