#include "level/engine_edit.h"

#include "level/draft.h"
#include "level/engine.h"

/* The texels of a page are nothing to the engine. */
static bool changes_more_than_texels(const LevelEdit *edit) {
    for (size_t i = 0; i < edit->members.count; i++) {
        const Member *member = edit->members.items[i];
        if (member->is_removed || member_is_new(member) ||
            (!member->is_page && member_differs(member))) {
            return true;
        }
    }
    return false;
}

/* The request that concerns the object, or else the entry at fault, or else the zone. */
static Span blame_request(const void *context, const Finding *finding) {
    const LevelEdit *edit = context;
    Span line =
        finding->has_object ? draft_object_line(edit, finding->zone, finding->id) : (Span){0};
    if (line.source) {
        return line;
    }
    const Member *entry = draft_find(edit, finding->entry);
    const Member *zone = draft_find(edit, finding->zone);
    if (!finding->has_object && zone && zone->zone && zone->zone->object_line.source) {
        return zone->zone->object_line;
    }
    const Member *blamed = entry && (entry->where.source || !zone) ? entry : zone;
    return blamed ? draft_span(edit, blamed) : span_of_file(edit->arena, edit->level->path);
}

void engine_check_edit(LevelEdit *edit) {
    if (!changes_more_than_texels(edit)) {
        return;
    }
    const Level *level = edit->level;
    Arena scratch = {0};
    ChunkMap chunk_map = draft_chunk_map(edit);
    EngineView edited = {level->game, &level->nsd, edit_entries(edit), &chunk_map};
    FindingList findings = engine_find(&scratch, &edited);
    if (findings.count) {
        EngineView old = engine_view_of_level(&scratch, level);
        FindingList before = engine_find(&scratch, &old);
        findings = engine_new_findings(&scratch, &before, &findings);
    }
    for (size_t i = 0; i < findings.count; i++) {
        Finding *finding = &findings.items[i];
        /* A new archive is often a part of a level, to be completed later. */
        finding->severity = level->chunks.count ? finding->severity : SEVERITY_WARNING;
    }
    engine_report(edit->run->diag, &findings, blame_request, edit);
    arena_free(&scratch);
}
