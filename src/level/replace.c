/* Keeps the level whole when an entry takes another's place, or a zone comes from a file. */
#include "level/draft.h"

#include "archive/gool.h"

static bool has_code(const Entry *entry) {
    return entry->type == ENTRY_TYPE_GOOL && gool_has_code(entry);
}

static void check_code(const LevelEdit *edit, const Member *member) {
    if (has_code(&member->old) && !has_code(&member->entry)) {
        Diag *diag = edit->run->diag;
        diag_report(diag, CHECK_ERASED_CODE, draft_span(edit, member),
                    "this %s has no code, and would erase the code of the level's",
                    eid_name(member->entry.eid).text);
        diag_cure(diag, "to replace only the animations, pack their script without --code, or make "
                        "the entry with 'compile --into'");
    }
}

static void check_program_id(const LevelEdit *edit, const Member *member) {
    GoolHeader old;
    GoolHeader now = {0};
    if (!gool_header(&member->old, &old) || !old.is_program ||
        (gool_header(&member->entry, &now) && now.is_program && now.id == old.id)) {
        return;
    }
    for (size_t i = 0; i < edit->zones.count; i++) {
        const Zone *zone = &edit->zones.items[i].zone;
        if (zone_spawns(zone, old.id)) {
            Diag *diag = edit->run->diag;
            diag_report(diag, CHECK_PROGRAM_ID, draft_span(edit, member),
                        "%s would be %s, but zone %s has an object that knows it as program %u",
                        eid_name(member->entry.eid).text,
                        now.is_program ? arena_printf(edit->arena, "program %u", (unsigned)now.id)
                                       : "no program",
                        eid_name(zone->entry.eid).text, (unsigned)old.id);
            diag_cure(diag, "keep the id %u after #gool, or #delete its objects first",
                      (unsigned)old.id);
            return;
        }
    }
}

static bool holds_all(const WordList *list, const WordList *wanted) {
    for (size_t i = 0; i < wanted->count; i++) {
        if (!words_hold(list, wanted->items[i])) {
            return false;
        }
    }
    return true;
}

static Bytes list_bytes(const WordList *list) {
    return (Bytes){(const uint8_t *)list->items, list->count * sizeof *list->items};
}

/* The chunk lists of the zones that the level had. */
static Map known_lists(const LevelEdit *edit) {
    Map lists = {.arena = edit->arena};
    for (size_t i = 0; i < edit->level->entries.count; i++) {
        const Entry *entry = &edit->level->entries.items[i].entry;
        Zone zone;
        if (entry->type == ENTRY_TYPE_ZONE && !zone_parse(edit->arena, entry, GAME_CRASH1, &zone) &&
            zone.chunk_ids.count) {
            Bytes key = list_bytes(&zone.chunk_ids);
            map_keep_first(&lists, key.data, key.size, i);
        }
    }
    return lists;
}

static void refuse_chunk_list(const LevelEdit *edit, const DraftZone *draft) {
    Diag *diag = edit->run->diag;
    diag_report(diag, CHECK_CHUNK_NUMBERS, draft_span(edit, draft->member),
                "zone %s loads chunks by number, and here those numbers may mean other entries",
                eid_name(draft->member->entry.eid).text);
    diag_cure(diag, "pack into the level that the zone came from, or give -Wno-chunk-numbers and "
                    "a --load for each entry that it needs");
}

/* Whether the edit chooses a chunk for an entry, which may be another than it had elsewhere. A zone
 * that outgrows its chunk is followed by all that loaded it. */
static bool places_entries(const LevelEdit *edit) {
    for (size_t i = 0; i < edit->ranked.count; i++) {
        const Member *member = edit->ranked.items[i];
        bool grows = member->entry.type != ENTRY_TYPE_ZONE &&
                     member->entry.bytes.size > member->old.bytes.size;
        if (!member->is_page && (member_is_new(member) || grows)) {
            return true;
        }
    }
    return false;
}

/* Every edit keeps the level's own list in step with its chunks, so that one is right. Further
 * numbers are the user's wish, unless they may stand for entries that come with the zone. */
static void settle_chunk_list(const LevelEdit *edit, DraftZone *draft, const WordList *own,
                              bool is_layout_new) {
    if (is_layout_new && !holds_all(own, &draft->zone.chunk_ids)) {
        refuse_chunk_list(edit, draft);
    } else if (!holds_all(&draft->zone.chunk_ids, own)) {
        Diag *diag = edit->run->diag;
        diag_report_as(diag, SEVERITY_WARNING, CHECK_CHUNK_NUMBERS, draft_span(edit, draft->member),
                       "this %s lists other chunks than the level's, whose list is kept",
                       eid_name(draft->member->entry.eid).text);
        diag_cure(diag, "chunks change as a level is edited, so unpack the zone again; "
                        "-Wno-chunk-numbers takes the file's list as it is");
        draft->zone.chunk_ids = *own;
        draft->is_edited = true;
    }
}

/* A Crash 1 zone names chunks by number, which only holds for the level as it was unpacked. */
static void check_chunk_lists(LevelEdit *edit) {
    Map lists = {0};
    bool is_layout_new = places_entries(edit);
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        const Member *member = draft->member;
        if (member->origin != FROM_FILE) {
            continue;
        }
        Zone old;
        if (member->old.type == ENTRY_TYPE_ZONE &&
            !zone_parse(edit->arena, &member->old, GAME_CRASH1, &old)) {
            settle_chunk_list(edit, draft, &old.chunk_ids, is_layout_new);
        } else if (draft->zone.chunk_ids.count && member->old.type != ENTRY_TYPE_ZONE) {
            /* A copy of one of the level's zones is as right as that one. */
            lists = lists.arena ? lists : known_lists(edit);
            Bytes key = list_bytes(&draft->zone.chunk_ids);
            size_t original;
            if (!map_find(&lists, key.data, key.size, &original)) {
                refuse_chunk_list(edit, draft);
            }
        }
    }
}

/* Level editors order the index differently, and a zone's rows must follow this level's. */
static void sort_load_rows(LevelEdit *edit) {
    for (size_t i = 0; i < edit->zones.count; i++) {
        DraftZone *draft = &edit->zones.items[i];
        for (size_t k = 0; draft->member->origin == FROM_FILE && k < draft->zone.paths.count; k++) {
            draft->is_edited |=
                camera_sort_loads(edit->arena, &draft->zone.paths.items[k], draft_rank_of, edit);
        }
    }
}

void replace_check(LevelEdit *edit) {
    for (size_t i = 0; i < edit->ranked.count; i++) {
        const Member *member = edit->ranked.items[i];
        if (member->origin != FROM_LEVEL && !member_is_new(member)) {
            check_code(edit, member);
            check_program_id(edit, member);
        }
    }
    sort_load_rows(edit);
    if (game_lists_chunks(edit->level->game) &&
        !diag_allows(edit->run->diag, CHECK_CHUNK_NUMBERS)) {
        check_chunk_lists(edit);
    }
}
