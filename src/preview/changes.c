#include "preview/changes.h"

typedef struct {
    uint32_t kind, eid, number;
} Key;

/* An object keeps its id when it goes to another zone. */
static Key key_of(DifferenceKind kind, Eid eid, uint32_t number) {
    return (Key){kind, kind == DIFFERENCE_OBJECT ? 0 : eid, number};
}

void changes_index(Writer *writer) {
    const DifferenceList *changes = &writer->subject->changes;
    Key *keys = ARENA_NEW(writer->arena, Key, changes->count);
    writer->changes.arena = writer->arena;
    for (size_t i = 0; i < changes->count; i++) {
        const Difference *change = &changes->items[i];
        keys[i] = key_of(change->kind, change->eid, change->number);
        map_keep_first(&writer->changes, &keys[i], sizeof(Key), i);
    }
}

const Difference *change_of(const Writer *writer, DifferenceKind kind, Eid eid, uint32_t number) {
    Key key = key_of(kind, eid, number);
    size_t found;
    return map_find(&writer->changes, &key, sizeof key, &found)
               ? &writer->subject->changes.items[found]
               : NULL;
}

const Difference *change_of_animation(const Writer *writer, const Script *script, size_t number) {
    const Difference *whole = change_of(writer, DIFFERENCE_ENTRY, script->eid, 0);
    return whole && whole->change == CHANGE_ADDED
               ? whole
               : change_of(writer, DIFFERENCE_ANIMATION, script->eid, (uint32_t)number);
}

const char *change_badge(const Writer *writer, const Difference *difference) {
    const char *name = difference ? change_name(difference->change) : NULL;
    return name ? arena_printf(writer->arena, "<li class=\"%s\">%s</li>", name, name) : "";
}

void changes_write(Writer *writer) {
    const DifferenceList *changes = &writer->subject->changes;
    Buffer *html = &writer->html;
    if (!writer->subject->before) {
        return;
    }
    if (*writer->subject->omissions) {
        buffer_printf(html, "<p class=\"absent\">Skipped here: %s.</p>\n",
                      html_text(writer->arena, writer->subject->omissions));
    }
    if (changes->count == 0) {
        buffer_puts(html, "<p class=\"absent\">The recipe leaves this level as it is.</p>\n");
        return;
    }
    size_t shown = 0;
    buffer_puts(html, "<h2>Changes</h2>\n<article><ul class=\"changes\">\n");
    for (; shown < changes->count && writer_has_room(writer); shown++) {
        buffer_printf(
            html, "<li>%s</li>\n",
            html_text(writer->arena, difference_text(writer->arena, &changes->items[shown])));
    }
    buffer_puts(html, "</ul></article>\n");
    writer_leave_out(writer, changes->count - shown, "change");
}
