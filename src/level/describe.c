/* Tells what a finished edit does. */
#include "level/draft.h"

#include "base/text.h"

static bool is_replaced(const Member *member) {
    return member->origin != FROM_LEVEL && !member_is_new(member) && member_differs(member);
}

EditSummary edit_summary(const LevelEdit *edit) {
    EditSummary summary = {.chunk_count = edit->chunks.count,
                           .objects = edit->object_counts,
                           .changes_level = edit->changes_level};
    for (size_t i = 0; i < edit->members.count; i++) {
        const Member *member = edit->members.items[i];
        summary.added += member_is_new(member);
        summary.replaced += is_replaced(member);
        summary.removed += member->is_removed;
        summary.moved += member->is_moved;
    }
    for (size_t i = 0; i < edit->zones.count; i++) {
        const DraftZone *zone = &edit->zones.items[i];
        summary.zones_edited += zone->is_edited && member_differs(zone->member);
    }
    return summary;
}

static void start_line(Buffer *out, const char *verb, Eid eid) {
    buffer_printf(out, "  %-8s %s  ", verb, eid_name(eid).text);
}

static bool is_concerned(const Member *member) {
    return member->is_removed || member->origin != FROM_LEVEL || member->is_moved;
}

static void describe_member(const LevelEdit *edit, const Member *member, Buffer *out) {
    if (member->is_removed) {
        start_line(out, "remove", member->entry.eid);
        buffer_printf(out, "from chunk %d\n", member->old_chunk);
        return;
    }
    start_line(out,
               member_is_new(member) ? "add"
               : is_replaced(member) ? "replace"
               : member->is_moved    ? "move"
                                     : "keep",
               member->entry.eid);
    if (member->is_page) {
        buffer_puts(out, "page, ");
    } else {
        buffer_printf(out, "%zu bytes, ", member->entry.bytes.size);
    }
    if (member->is_moved) {
        buffer_printf(out, "moved from chunk %d to ", member->old_chunk);
    } else {
        buffer_puts(out, "in ");
    }
    bool is_new = edit->chunks.items[member->chunk].old_number == NO_CHUNK;
    buffer_printf(out, "%schunk %d\n", is_new ? "new " : "", member->chunk);
}

static void describe_lists(const LevelEdit *edit, Buffer *out) {
    for (size_t i = 0; i < edit->loads.count; i++) {
        const LoadRequest *request = &edit->loads.items[i];
        size_t count = request->zones.count ? request->zones.count : edit->zones.count;
        start_line(out, "load", request->eid);
        buffer_printf(out, "in %zu zone%s, new to %zu\n", count, plural(count),
                      request->zones_changed);
    }
    size_t count = 0;
    for (size_t i = 0; i < edit->zones.count; i++) {
        const DraftZone *zone = &edit->zones.items[i];
        if (zone->is_edited && member_differs(zone->member)) {
            enum { NAMES_PER_LINE = 10 };
            if (count % NAMES_PER_LINE == 0) {
                buffer_puts(out, count ? "\n          " : "  relist  ");
            }
            buffer_printf(out, " %s", eid_name(zone->member->entry.eid).text);
            count++;
        }
    }
    buffer_puts(out, count ? "\n" : "");
}

void edit_describe(const LevelEdit *edit, Buffer *out) {
    MemberList members = draft_select(edit, is_concerned);
    for (size_t i = 0; i < members.count; i++) {
        describe_member(edit, members.items[i], out);
    }
    for (size_t i = 0; i < edit->chunks.count; i++) {
        int old = edit->chunks.items[i].old_number;
        if (old != NO_CHUNK && (size_t)old != i) {
            buffer_printf(out, "  renumber chunk %d as %zu\n", old, i);
        }
    }
    buffer_append(out, edit->object_plan.data, edit->object_plan.size);
    describe_lists(edit, out);
    if (edit->prelude_fate == PRELUDE_DROPPED) {
        buffer_puts(out, "  drop     the prelude, which is out of date\n");
    } else if (edit->prelude_fate != PRELUDE_NONE) {
        buffer_printf(out, "  %-8s the prelude of %u chunk%s\n",
                      edit->prelude_fate == PRELUDE_KEPT ? "keep" : "rebuild",
                      (unsigned)edit->prelude.count, plural(edit->prelude.count));
    }
}
