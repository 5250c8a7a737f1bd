#include "level/draft.h"

#include "archive/gool.h"
#include "base/path.h"
#include "compile/entries.h"
#include "compile/files.h"
#include "level/engine_edit.h"
#include "level/verify.h"

static Entry page_as_entry(const Page *page) {
    return (Entry){.bytes = {page->bytes, PAGE_BYTES}, .eid = page->eid, .type = ENTRY_TYPE_PAGE};
}

LevelEdit *edit_begin(Run *run, const Level *level) {
    if (!level_verify_index(run, level)) {
        return NULL;
    }
    LevelEdit *edit = ARENA_NEW(run->arena, LevelEdit, 1);
    *edit = (LevelEdit){.run = run,
                        .arena = run->arena,
                        .level = level,
                        .earlier_errors = run->diag->error_count,
                        .numbers.arena = run->arena,
                        .object_plan.arena = run->arena,
                        .put_programs =
                            ARENA_NEW(run->arena, Member *, game_info(level->game)->program_count)};
    for (size_t i = 0; i < level->names.count; i++) {
        const LevelName *name = &level->names.items[i];
        Member *member = draft_add(edit, name->eid);
        Page page = {name->eid, level->chunks.items[name->chunk].bytes};
        member->is_page = !name->entry;
        member->entry = member->old = name->entry ? name->entry->entry : page_as_entry(&page);
        member->chunk = member->old_chunk = name->chunk;
    }
    return edit;
}

const Entry *edit_find_entry(const LevelEdit *edit, Eid eid) {
    const Member *member = draft_find_present(edit, eid);
    return member && !member->is_page ? &member->entry : NULL;
}

const uint8_t *edit_find_page(const LevelEdit *edit, Eid eid) {
    const Member *member = draft_find_present(edit, eid);
    return member && member->is_page ? member->entry.bytes.data : NULL;
}

static bool is_present_page(const Member *member) {
    return member->is_page && !member->is_removed;
}

PageList edit_pages(const LevelEdit *edit) {
    MemberList members = draft_select(edit, is_present_page);
    PageList pages = {0};
    for (size_t i = 0; i < members.count; i++) {
        const Entry *entry = &members.items[i]->entry;
        *ARRAY_PUSH(edit->arena, &pages) = (Page){entry->eid, entry->bytes.data};
    }
    return pages;
}

static bool refuse_name(const LevelEdit *edit, Eid eid, Span where, const char *reason) {
    diag_report(edit->run->diag, CHECK_ENTRY_NAME, where, "this cannot be named %s: %s",
                eid_name(eid).text, reason);
    diag_cure(edit->run->diag, "give it another name");
    return false;
}

static bool name_is_usable(const LevelEdit *edit, const Entry *entry, Span where) {
    if (entry->eid == EID_NONE) {
        return refuse_name(edit, entry->eid, where, "to the game that means no entry");
    }
    char kind = eid_kind(entry->eid);
    if (edit->level->game == GAME_CRASH1 && ((kind == 'N' && entry->type != ENTRY_TYPE_WAVEBANK) ||
                                             (kind == 'B' && entry->type != ENTRY_TYPE_DEMO))) {
        return refuse_name(edit, entry->eid, where,
                           "Crash 1 takes names ending in N for wavebanks and in B for demos");
    }
    return true;
}

static bool refuse_second(const LevelEdit *edit, const Member *member, Span where) {
    Diag *diag = edit->run->diag;
    diag_report(diag, CHECK_DUPLICATE_NAME, where,
                member->is_removed ? "%s is both removed and packed" : "%s is packed twice",
                eid_name(member->entry.eid).text);
    diag_cure(diag, "leave one of the two out");
    diag_note(diag, member->where, "the other is here");
    return false;
}

/* A script or paint builds on what was there; a file would throw that away. */
static bool may_replace(const LevelEdit *edit, const Member *member, const Entry *entry,
                        bool is_page, Origin origin, Span where) {
    if (member->is_page != is_page) {
        return refuse_name(edit, entry->eid, where,
                           is_page ? "an entry has that name" : "a page has that name");
    }
    bool builds_on = member->origin == FROM_LEVEL || origin == FROM_PAINT ||
                     (origin == FROM_SCRIPT && member->origin == FROM_FILE);
    return (!member->is_removed && (builds_on || bytes_equal(member->entry.bytes, entry->bytes))) ||
           refuse_second(edit, member, where);
}

static void put(LevelEdit *edit, const Entry *entry, bool is_page, Origin origin, Span where) {
    Member *member = draft_find(edit, entry->eid);
    if (member ? may_replace(edit, member, entry, is_page, origin, where)
               : name_is_usable(edit, entry, where)) {
        member = member ? member : draft_add(edit, entry->eid);
        member->entry = *entry;
        member->is_page = is_page;
        member->origin = origin;
        member->where = where;
        GoolHeader header;
        if (gool_header(entry, &header) && header.is_program &&
            header.id < game_info(edit->level->game)->program_count) {
            edit->put_programs[header.id] = member;
        }
    }
}

void edit_put_entry(LevelEdit *edit, const Entry *entry, Span where) {
    Diag *diag = edit->run->diag;
    if (entry->type == 0 || entry->type == ENTRY_TYPE_PAGE) {
        diag_report(diag, CHECK_ARCHIVE, where, "the game cannot load an entry of type %u",
                    (unsigned)entry->type);
        diag_cure(diag, "export it again; a texture page is a .nschunk file");
        return;
    }
    GameChoice game = {edit->level->game, edit->level->path};
    const Member *member = draft_find(edit, entry->eid);
    if (entry->type != ENTRY_TYPE_GOOL ||
        (member && bytes_equal(member->old.bytes, entry->bytes)) ||
        entry_suits_game(edit->run, entry, game, where)) {
        put(edit, entry, false, FROM_FILE, where);
    }
}

static void put_page(LevelEdit *edit, const Page *page, Origin origin, Span where) {
    uint8_t *bytes = arena_copy(edit->arena, page->bytes, PAGE_BYTES);
    page_seal(bytes, page->eid);
    Entry entry = page_as_entry(&(Page){page->eid, bytes});
    put(edit, &entry, true, origin, where);
}

void edit_put_page(LevelEdit *edit, const Page *page, Span where) {
    put_page(edit, page, FROM_FILE, where);
}

void edit_repaint_page(LevelEdit *edit, const Page *page, Span where) {
    put_page(edit, page, FROM_PAINT, where);
}

void edit_put_file(LevelEdit *edit, const char *path, Span named_at) {
    Span where = span_of_file(edit->arena, path);
    Page page;
    Entry entry;
    if (file_kind_of(edit->run, path) == FILE_PAGE) {
        if (read_page_file(edit->run, path, named_at, &page)) {
            edit_put_page(edit, &page, where);
        }
    } else if (read_entry_file(edit->run, path, named_at, &entry)) {
        edit_put_entry(edit, &entry, where);
    }
}

void edit_put_scripts(LevelEdit *edit, const Compilation *compilation) {
    for (size_t i = 0; i < compilation->scripts.count; i++) {
        const Script *script = &compilation->scripts.items[i];
        *ARRAY_PUSH(edit->arena, &edit->scripts) = script;
        const Entry *existing = script->has_name ? edit_find_entry(edit, script->eid) : NULL;
        GoolProgram program;
        if (script_to_entry(edit->run, script, existing, &program)) {
            put(edit, &program.entry, false, FROM_SCRIPT, script->name_span);
            for (size_t k = 0; k < program.modules.count; k++) {
                put(edit, &program.modules.items[k], false, FROM_SCRIPT, script->name_span);
            }
        }
    }
    for (size_t i = 0; i < compilation->pages.count; i++) {
        const Page *page = &compilation->pages.items[i];
        Span where = {0};
        for (size_t k = 0; !where.source && k < compilation->scripts.count; k++) {
            const AnimationList *animations = &compilation->scripts.items[k].animations;
            for (size_t n = 0; !where.source && n < animations->count; n++) {
                where =
                    animations->items[n].eid == page->eid ? animations->items[n].eid_span : where;
            }
        }
        edit_repaint_page(edit, page, where);
    }
}

void edit_load(LevelEdit *edit, Eid eid, const Eid *zones, size_t zone_count, Span where) {
    LoadRequest *request = ARRAY_PUSH(edit->arena, &edit->loads);
    *request = (LoadRequest){.eid = eid, .where = where};
    for (size_t i = 0; i < zone_count; i++) {
        words_add(edit->arena, &request->zones, zones[i]);
    }
}

void edit_remove(LevelEdit *edit, Eid eid, Span where) {
    Member *member = draft_find(edit, eid);
    if (!member) {
        draft_refuse_name(edit, eid, false, where);
        return;
    }
    member->is_removed = true;
    if (member->origin != FROM_LEVEL) {
        refuse_second(edit, member, where);
    }
    member->where = where;
}

/* Scripts were checked as they were compiled, and what the level had is not this edit's fault. */
static void check_given_entries(LevelEdit *edit) {
    PageList pages = edit_pages(edit);
    for (size_t i = 0; i < edit->ranked.count; i++) {
        const Member *member = edit->ranked.items[i];
        if (member->origin == FROM_FILE && !member->is_page && member_differs(member)) {
            entry_check(edit->run, &member->entry, edit->level->game, &pages, member->where);
        }
    }
}

bool edit_finish(LevelEdit *edit, bool rebuild_prelude) {
    if (draft_failed(edit)) {
        return false;
    }
    draft_rank(edit);
    check_given_entries(edit);
    references_map_programs(edit);
    loads_read(edit);
    replace_check(edit);
    loads_edit_names(edit);
    references_check_removals(edit);
    if (!draft_failed(edit)) {
        place_members(edit);
    }
    if (!draft_failed(edit)) {
        loads_finish(edit);
    }
    if (!draft_failed(edit)) {
        engine_check_edit(edit);
    }
    if (!draft_failed(edit)) {
        assemble_level(edit, rebuild_prelude);
    }
    return !draft_failed(edit);
}

const Pieces *edit_nsf(const LevelEdit *edit) {
    return &edit->nsf;
}

Bytes edit_nsd(const LevelEdit *edit) {
    return edit->nsd;
}

bool edit_stage(const LevelEdit *edit, Outputs *outputs, const char *nsf_path) {
    if (!nsf_path && !edit->changes_level) {
        return true;
    }
    Arena *arena = outputs->run->arena;
    const char *path = arena_string(arena, nsf_path ? nsf_path : edit->level->path);
    FilePair pair = {path, level_nsd_path(arena, path)};
    if (strcmp(path_name(path), path_name(edit->level->path)) == 0 && edit->level->nsf.size &&
        !os_file_info(pair.second).exists) {
        /* A copy under the same name spells its NSD as the original does. */
        pair.second = path_join(arena, path_folder(arena, path),
                                arena_string(arena, path_name(edit->level->nsd_path)));
    }
    return outputs_add_pair(outputs, pair, &edit->nsf, edit->nsd, !nsf_path);
}
