#include "level/repainter.h"

#include "art/site.h"
#include "compile/entries.h"
#include "compile/survey.h"

/* Returns the number that the name has in the map, which is `count` if it is new. */
static size_t number_of(Arena *arena, Map *map, Eid eid, size_t count) {
    map->arena = arena;
    size_t number;
    return map_find(map, &eid, sizeof eid, &number)
               ? number
               : map_keep_first(map, arena_copy(arena, &eid, sizeof eid), sizeof eid, count);
}

const Script *repainter_program(Repainter *repainter, const Entry *entry) {
    Arena *arena = repainter->run->arena;
    const Level *level = repainter->level;
    size_t number =
        number_of(arena, &repainter->program_numbers, entry->eid, repainter->programs.count);
    if (number == repainter->programs.count) {
        const LevelEntry *held = level_find_entry(level, entry->eid);
        Script *script = ARENA_NEW(arena, Script, 1);
        *script =
            script_from_entry(arena, entry, level->game,
                              level_span(arena, level, held ? held->chunk : NO_CHUNK, entry->eid));
        *ARRAY_PUSH(arena, &repainter->programs) = script;
    }
    return repainter->programs.items[number];
}

UseList repainter_uses(Repainter *repainter, Eid page) {
    if (!repainter->usage.arena) {
        EntryList entries = edit_entries(repainter->edit);
        repainter->usage = survey_entries(repainter->run->arena, &entries, repainter->level->game);
    }
    return usage_of_page(&repainter->usage, page);
}

static void report_doubts(Repainter *repainter, Eid page, Span span, bool force) {
    Diag *diag = repainter->run->diag;
    repainter_uses(repainter, page);
    for (size_t i = 0; i < repainter->usage.doubts.count; i++) {
        const Doubt *doubt = &repainter->usage.doubts.items[i];
        if (!doubt_concerns(doubt, page)) {
            continue;
        }
        if (force || doubt->kind != DOUBT_DAMAGED_GEOMETRY) {
            warn_of_doubt(diag, span, doubt, page);
            continue;
        }
        diag_report(diag, CHECK_UNKNOWN_USE, span,
                    "%s names page %s and %s, so repainting may change it unseen",
                    eid_name(doubt->entry).text, eid_name(page).text, doubt->reason);
        diag_cure(diag, "%s goes on regardless",
                  span.source->text ? "'force' at the end of the line" : "--force");
    }
}

uint8_t *repainter_page(Repainter *repainter, Eid page, Span span, bool force) {
    Arena *arena = repainter->run->arena;
    size_t number = number_of(arena, &repainter->page_numbers, page, repainter->pages.count);
    if (number == repainter->pages.count) {
        *ARRAY_PUSH(arena, &repainter->pages) = (WorkingPage){
            page, arena_copy(arena, edit_find_page(repainter->edit, page), PAGE_BYTES), span};
        report_doubts(repainter, page, span, force);
    }
    return repainter->pages.items[number].bytes;
}

void repainter_finish(Repainter *repainter) {
    for (size_t i = 0; i < repainter->pages.count; i++) {
        const WorkingPage *page = &repainter->pages.items[i];
        if (memcmp(page->bytes, edit_find_page(repainter->edit, page->eid), PAGE_BYTES) != 0) {
            edit_repaint_page(repainter->edit, &(Page){page->eid, page->bytes}, page->span);
        }
    }
}
