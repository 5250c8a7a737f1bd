/* Keeps the zones' load lists in step with an edit. */
#include "level/draft.h"

static bool lists_chunks(const LevelEdit *edit) {
    return game_lists_chunks(edit->level->game);
}

static void refuse_damaged_zone(const LevelEdit *edit, const Member *zone, const char *fault) {
    diag_report(edit->run->diag, CHECK_ARCHIVE, draft_span(edit, zone), "zone %s is damaged: %s",
                eid_name(zone->entry.eid).text, fault);
    diag_cure(edit->run->diag, "pack a sound copy of the zone");
}

void loads_read(LevelEdit *edit) {
    ChunkMap old_chunk_map = chunk_map_of_level(edit->arena, edit->level);
    Game game = edit->level->game;
    size_t list_items = 0;
    for (size_t i = 0; i < edit->ranked.count; i++) {
        Member *member = edit->ranked.items[i];
        if (member->entry.type != ENTRY_TYPE_ZONE) {
            continue;
        }
        DraftZone draft = {.member = member};
        bool differs = member_differs(member);
        const char *fault = zone_parse(edit->arena, &member->entry, game, &draft.zone);
        if (!zone_count_lists(edit->run, edit->level, &draft.zone, &list_items)) {
            return;
        }
        if (fault && differs) {
            refuse_damaged_zone(edit, member, fault);
        } else if (fault) {
            edit->damaged_zone = member;
            edit->zone_fault = fault;
        } else {
            Zone old = draft.zone;
            if (!differs ||
                (!member_is_new(member) && !zone_parse(edit->arena, &member->old, game, &old))) {
                draft.before = zone_load_peak(&old, &old_chunk_map);
            }
            *ARRAY_PUSH(edit->arena, &edit->zones) = draft;
        }
    }
}

static bool request_covers(const LoadRequest *request, const DraftZone *zone) {
    return !request->zones.count || words_hold(&request->zones, zone->member->entry.eid);
}

static bool check_request(const LevelEdit *edit, const LoadRequest *request) {
    bool is_sound = draft_find_present(edit, request->eid);
    if (!is_sound) {
        draft_refuse_name(edit, request->eid, false, request->where);
    }
    for (size_t i = 0; i < request->zones.count; i++) {
        const Member *zone = draft_find_present(edit, request->zones.items[i]);
        if (!zone || zone->entry.type != ENTRY_TYPE_ZONE) {
            draft_refuse_name(edit, request->zones.items[i], true, request->where);
            is_sound = false;
        }
    }
    if (is_sound && !edit->zones.count && !edit->damaged_zone) {
        diag_report(edit->run->diag, CHECK_LOAD_LIST, request->where,
                    "the level has no zone that could load %s", eid_name(request->eid).text);
        diag_cure(edit->run->diag, "pack a zone too, or do not ask for loading");
    }
    return is_sound;
}

static size_t rank_in_draft(const void *edit, Eid eid) {
    const Member *member = draft_find_present(edit, eid);
    return member ? member->rank : 0;
}

/* In Crash 1 only pages are listed by name; the rest waits until its chunk is known. */
static bool list_name(LevelEdit *edit, Zone *zone, const Member *member) {
    Eid eid = member->entry.eid;
    bool changed =
        lists_chunks(edit) && member->is_page && words_add(edit->arena, &zone->eids, eid);
    for (size_t i = 0; i < zone->paths.count; i++) {
        changed |= camera_hold(edit->arena, &zone->paths.items[i], eid, rank_in_draft, edit);
    }
    return changed;
}

static void apply_request(LevelEdit *edit, LoadRequest *request) {
    const Member *member = draft_find_present(edit, request->eid);
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        if (!request_covers(request, draft)) {
            continue;
        }
        if (list_name(edit, &draft->zone, member)) {
            draft->is_edited = true;
            request->zones_changed++;
        } else if (request->zones.count && !lists_chunks(edit) && !draft->zone.paths.count) {
            diag_report(edit->run->diag, CHECK_LOAD_LIST, request->where,
                        "zone %s has no camera path, so it loads nothing",
                        eid_name(draft->member->entry.eid).text);
            diag_cure(edit->run->diag, "name the zones from which it is seen");
        }
    }
}

static void write_zones(LevelEdit *edit) {
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        if (draft->is_edited) {
            draft->member->entry = zone_write(edit->arena, &draft->zone);
        }
    }
}

void loads_edit_names(LevelEdit *edit) {
    for (size_t i = 0; i < edit->members.count; i++) {
        const Member *member = edit->members.items[i];
        for (size_t k = 0; member->is_removed && k < edit->zones.count; k++) {
            DraftZone *draft = &edit->zones.items[k];
            draft->is_edited |= zone_unlist(&draft->zone, member->entry.eid);
        }
    }
    for (size_t i = 0; i < edit->loads.count; i++) {
        if (check_request(edit, &edit->loads.items[i])) {
            apply_request(edit, &edit->loads.items[i]);
        }
    }
    /* These zones have grown, which placement must know. A Crash 1 zone keeps its size. */
    if (!lists_chunks(edit)) {
        write_zones(edit);
    }
}

bool loads_zone_needs(const LevelEdit *edit, const DraftZone *zone, const Member *member) {
    if (!lists_chunks(edit)) {
        return zone_lists(&zone->zone, member->entry.eid);
    }
    for (size_t i = 0; i < edit->loads.count; i++) {
        const LoadRequest *request = &edit->loads.items[i];
        if (request->eid == member->entry.eid && request_covers(request, zone)) {
            return true;
        }
    }
    return !member_is_new(member) &&
           words_hold(&zone->zone.chunk_ids, chunk_id((size_t)member->old_chunk));
}

void loads_follow(LevelEdit *edit, const Member *member) {
    for (size_t i = 0; lists_chunks(edit) && !member->is_page && i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        if (!loads_zone_needs(edit, draft, member) ||
            !words_add(edit->arena, &draft->zone.chunk_ids, chunk_id((size_t)member->chunk))) {
            continue;
        }
        draft->is_edited = true;
        for (size_t k = 0; k < edit->loads.count; k++) {
            LoadRequest *request = &edit->loads.items[k];
            request->zones_changed +=
                request->eid == member->entry.eid && request_covers(request, draft);
        }
    }
}

void loads_renumber(LevelEdit *edit, size_t gone, size_t last) {
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        WordList *ids = &draft->zone.chunk_ids;
        draft->is_edited |= words_remove(ids, chunk_id(gone));
        for (size_t k = 0; k < ids->count; k++) {
            if (ids->items[k] == chunk_id(last)) {
                ids->items[k] = chunk_id(gone);
                draft->is_edited = true;
            }
        }
    }
}

static void warn_unless_loaded(const LevelEdit *edit, const Member *member) {
    for (size_t i = 0; i < edit->zones.count; i++) {
        const Zone *zone = &edit->zones.items[i].zone;
        if (zone_lists(zone, member->entry.eid) ||
            words_hold(&zone->chunk_ids, chunk_id((size_t)member->chunk))) {
            return;
        }
    }
    EidName name = eid_name(member->entry.eid);
    diag_report(edit->run->diag, CHECK_NOT_LOADED, draft_span(edit, member), "no zone loads %s",
                name.text);
    diag_cure(
        edit->run->diag,
        "add --load %s for every zone, or --load %s:ZONE,... for some; in a recipe, #load [%s]",
        name.text, name.text, name.text);
}

static bool touches_lists(const LevelEdit *edit) {
    bool touches = edit->loads.count > 0;
    for (size_t i = 0; !touches && i < edit->members.count; i++) {
        touches = edit->members.items[i]->is_removed || edit->members.items[i]->is_moved;
    }
    return touches;
}

void loads_finish(LevelEdit *edit) {
    if (edit->damaged_zone && touches_lists(edit)) {
        refuse_damaged_zone(edit, edit->damaged_zone, edit->zone_fault);
    }
    /* A new archive is often a part of a level, to be completed later. */
    bool is_new_archive = !edit->level->chunks.count;
    ChunkMap chunk_map = draft_chunk_map(edit);
    for (size_t i = 0; i < edit->zones.count; i++) {
        const DraftZone *draft = &edit->zones.items[i];
        Span where = draft_span(edit, draft->member);
        if (draft->member->origin != FROM_LEVEL && member_differs(draft->member)) {
            zone_check_lists(edit->run, &draft->zone, &chunk_map,
                             is_new_archive ? SEVERITY_WARNING : SEVERITY_ERROR, CHECK_LOAD_LIST,
                             where);
        }
        load_peak_report(edit->run, &draft->zone, zone_load_peak(&draft->zone, &chunk_map),
                         draft->before, &chunk_map, where);
    }
    for (size_t i = 0; !is_new_archive && edit->zones.count && i < edit->ranked.count; i++) {
        if (member_is_new(edit->ranked.items[i])) {
            warn_unless_loaded(edit, edit->ranked.items[i]);
        }
    }
    if (lists_chunks(edit) && !draft_failed(edit)) {
        write_zones(edit);
    }
}
