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
    for (size_t i = 0; i < edit->zones.count; i++) {
        edit->zones.items[i].member->zone = &edit->zones.items[i];
    }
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

/* In Crash 1 only pages are listed by name; the rest waits until its chunk is known. Returns
 * whether the zone changed. */
static bool list_in_header(LevelEdit *edit, Need need, Member *member) {
    if (member->is_page) {
        return words_add(edit->arena, &need.zone->zone.eids, member->entry.eid);
    }
    if (!member->needs.count) {
        *ARRAY_PUSH(edit->arena, &edit->needed) = member;
    }
    *ARRAY_PUSH(edit->arena, &member->needs) = need;
    return false;
}

static void load_throughout(LevelEdit *edit, LoadRequest *request, DraftZone *draft) {
    Member *member = draft_find(edit, request->eid);
    bool changed = lists_chunks(edit) && list_in_header(edit, (Need){draft, request}, member);
    for (size_t i = 0; i < draft->zone.paths.count; i++) {
        CameraPath *path = &draft->zone.paths.items[i];
        changed |= camera_hold(edit->arena, path, request->eid, (Stretch){0, path->last_point},
                               draft_rank_of, edit);
    }
    draft->is_edited |= changed;
    request->zones_changed += changed;
}

static void apply_request(LevelEdit *edit, LoadRequest *request) {
    for (size_t i = 0; !request->zones.count && i < edit->zones.count; i++) {
        load_throughout(edit, request, &edit->zones.items[i]);
    }
    for (size_t i = 0; i < request->zones.count; i++) {
        DraftZone *draft = draft_find(edit, request->zones.items[i])->zone;
        if (draft && !lists_chunks(edit) && !draft->zone.paths.count) {
            diag_report(edit->run->diag, CHECK_LOAD_LIST, request->where,
                        "zone %s has no camera path, so it loads nothing",
                        eid_name(draft->member->entry.eid).text);
            diag_cure(edit->run->diag, "name the zones from which it is seen");
        } else if (draft) {
            load_throughout(edit, request, draft);
        }
    }
}

static void load_for_object(LevelEdit *edit, const ObjectLoad *load, Eid eid) {
    DraftZone *draft = load->zone->zone;
    Member *member = draft_find(edit, eid);
    if (member->is_removed) {
        diag_report(edit->run->diag, CHECK_IN_USE, load->where,
                    "this object needs %s, which is removed", eid_name(eid).text);
        diag_cure(edit->run->diag, "keep one of the two out of this level");
        diag_note(edit->run->diag, member->where, "it is removed here");
        return;
    }
    bool changed = lists_chunks(edit)
                       ? list_in_header(edit, (Need){draft, NULL}, member)
                       : camera_hold(edit->arena, &draft->zone.paths.items[load->path], eid,
                                     load->stretch, draft_rank_of, edit);
    draft->is_edited |= changed;
    if (changed || !draft->object_line.source) {
        draft->object_line = load->where;
    }
}

static void load_for_objects(LevelEdit *edit) {
    for (size_t i = 0; !draft_failed(edit) && i < edit->object_loads.count; i++) {
        const ObjectLoad *load = &edit->object_loads.items[i];
        if (!load->zone->zone || load->home->is_removed) {
            continue;
        }
        for (size_t k = 0; k < load->names.count; k++) {
            load_for_object(edit, load, load->names.items[k]);
        }
        if (!lists_chunks(edit)) {
            load_for_object(edit, load, load->home->entry.eid);
        }
    }
}

static bool is_not_removed(const void *edit, uint32_t *eid) {
    const Member *member = draft_find(edit, *eid);
    return !member || !member->is_removed;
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
    bool has_removals = edit->ranked.count < edit->members.count;
    for (size_t i = 0; has_removals && i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        draft->is_edited |= zone_filter_names(&draft->zone, is_not_removed, edit);
    }
    for (size_t i = 0; i < edit->loads.count; i++) {
        if (check_request(edit, &edit->loads.items[i])) {
            apply_request(edit, &edit->loads.items[i]);
        }
    }
    load_for_objects(edit);
    /* These zones have grown, which placement must know. A Crash 1 zone keeps its size. */
    if (!lists_chunks(edit)) {
        write_zones(edit);
    }
}

/* Crash 1: a zone that loaded an entry's chunk must follow the entry. */
static void find_followers(LevelEdit *edit, const MemberList *waiting) {
    MemberList *leavers = ARENA_NEW(edit->arena, MemberList, edit->chunks.count);
    for (size_t i = 0; i < waiting->count; i++) {
        if (!member_is_new(waiting->items[i])) {
            *ARRAY_PUSH(edit->arena, &leavers[waiting->items[i]->old_chunk]) = waiting->items[i];
        }
    }
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        for (size_t k = 0; k < draft->zone.chunk_ids.count; k++) {
            size_t chunk = draft->zone.chunk_ids.items[k] / 2;
            if (chunk >= edit->chunks.count) {
                continue;
            }
            edit->chunks.items[chunk].zone_count++;
            for (size_t n = 0; n < leavers[chunk].count; n++) {
                *ARRAY_PUSH(edit->arena, &leavers[chunk].items[n]->needs) = (Need){draft, NULL};
            }
        }
    }
}

void loads_find_needs(LevelEdit *edit, const MemberList *waiting) {
    if (lists_chunks(edit)) {
        find_followers(edit, waiting);
        return;
    }
    for (size_t i = 0; waiting->count && i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        draft->names = zone_loaded_names(edit->arena, &draft->zone);
        for (size_t k = 0; k < draft->names.count; k++) {
            Member *member = draft_find_present(edit, draft->names.items[k]);
            if (member && member->chunk == NO_CHUNK) {
                *ARRAY_PUSH(edit->arena, &member->needs) = (Need){draft, NULL};
            }
        }
    }
}

void loads_follow(LevelEdit *edit, const Member *member) {
    for (size_t i = 0; lists_chunks(edit) && i < member->needs.count; i++) {
        Need need = member->needs.items[i];
        if (words_add(edit->arena, &need.zone->zone.chunk_ids, chunk_id((size_t)member->chunk))) {
            need.zone->is_edited = true;
            edit->chunks.items[member->chunk].zone_count++;
            if (need.request) {
                need.request->zones_changed++;
            }
        }
    }
}

typedef struct {
    const int *numbers;
    size_t count;
} Renumbering;

static bool renumber(const void *context, uint32_t *id) {
    const Renumbering *renumbering = context;
    if (*id % 2 == 0 || *id / 2 >= renumbering->count) {
        return true;
    }
    int number = renumbering->numbers[*id / 2];
    *id = number == NO_CHUNK ? 0 : chunk_id((size_t)number);
    return number != NO_CHUNK;
}

void loads_renumber(LevelEdit *edit, const int *numbers, size_t count) {
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        draft->is_edited |=
            words_filter(&draft->zone.chunk_ids, renumber, &(Renumbering){numbers, count});
    }
}

/* One flag for each rank. */
static bool *find_loaded(const LevelEdit *edit) {
    bool *is_loaded = ARENA_NEW(edit->arena, bool, edit->ranked.count);
    for (size_t i = 0; i < edit->zones.count; i++) {
        WordList names = zone_loaded_names(edit->arena, &edit->zones.items[i].zone);
        for (size_t k = 0; k < names.count; k++) {
            const Member *member = draft_find_present(edit, names.items[k]);
            if (member) {
                is_loaded[member->rank] = true;
            }
        }
    }
    return is_loaded;
}

static void warn_of_unloaded(const LevelEdit *edit) {
    MemberList added = draft_select(edit, member_is_new);
    const bool *is_loaded = added.count ? find_loaded(edit) : NULL;
    for (size_t i = 0; i < added.count; i++) {
        const Member *member = added.items[i];
        if (is_loaded[member->rank] || edit->chunks.items[member->chunk].zone_count) {
            continue;
        }
        EidName name = eid_name(member->entry.eid);
        diag_report(edit->run->diag, CHECK_NOT_LOADED, draft_span(edit, member), "no zone loads %s",
                    name.text);
        diag_cure(
            edit->run->diag,
            "add --load %s for every zone, or --load %s:ZONE,... for some; in a recipe, #load [%s]",
            name.text, name.text, name.text);
    }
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
        Diag *diag = edit->run->diag;
        diag->latest = NULL;
        bool is_for_object = draft->object_line.source;
        load_peak_report(edit->run, &draft->zone, zone_load_peak(&draft->zone, &chunk_map),
                         draft->before, &chunk_map, is_for_object ? draft->object_line : where);
        if (is_for_object) {
            diag_note(diag, (Span){0},
                      "an object loads all that its program names, unless 'loads [NAME]...' on its "
                      "#object or #change line says what it needs");
        }
    }
    if (!is_new_archive && edit->zones.count) {
        warn_of_unloaded(edit);
    }
    if (lists_chunks(edit) && !draft_failed(edit)) {
        write_zones(edit);
    }
}
