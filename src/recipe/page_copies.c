#include "recipe/page_copies.h"

#include "tpage/space.h"

typedef struct {
    const char *level;
    uint32_t checksum;
} UnchangedCopy;

typedef struct PageCopies {
    Eid eid;
    bool is_reported;
    /* One for each different content. */
    ARRAY_OF(UnchangedCopy) unchanged;
    /* The first copy that changed, or NULL, and where it did. */
    const char *changed_level;
    const uint8_t *changed;
    Space *changes;
} PageCopies;

static PageCopies *copies_of(PageCopyList *list, Eid eid) {
    size_t number = list->pages.count;
    if (!map_find(&list->numbers, &eid, sizeof eid, &number)) {
        PageCopies *copies = ARENA_NEW(list->numbers.arena, PageCopies, 1);
        copies->eid = eid;
        map_keep_first(&list->numbers, &copies->eid, sizeof eid, number);
        *ARRAY_PUSH(list->numbers.arena, &list->pages) = copies;
    }
    return list->pages.items[number];
}

static bool differ_within(const uint8_t *a, const uint8_t *b, const Space *words) {
    Space differences = space_of_changes(a, b);
    size_t count = space_size(&differences);
    space_take_all(&differences, words);
    return space_size(&differences) < count;
}

/* These return the level whose copy the new one is at odds with, or NULL. */
static const char *add_unchanged(Arena *arena, PageCopies *copies, const char *level,
                                 const uint8_t *page) {
    if (copies->changed) {
        return differ_within(page, copies->changed, copies->changes) ? copies->changed_level : NULL;
    }
    uint32_t checksum = get_u32(page + CHUNK_SUM_AT);
    for (size_t i = 0; i < copies->unchanged.count; i++) {
        if (copies->unchanged.items[i].checksum == checksum) {
            return NULL;
        }
    }
    *ARRAY_PUSH(arena, &copies->unchanged) = (UnchangedCopy){arena_string(arena, level), checksum};
    return NULL;
}

static const char *add_changed(Arena *arena, PageCopies *copies, const char *level,
                               const uint8_t *page, Space changes) {
    if (copies->changed) {
        space_add_all(&changes, copies->changes);
        return differ_within(page, copies->changed, &changes) ? copies->changed_level : NULL;
    }
    copies->changed_level = arena_string(arena, level);
    copies->changed = arena_copy(arena, page, PAGE_BYTES);
    copies->changes = arena_copy(arena, &changes, sizeof changes);
    for (size_t i = 0; i < copies->unchanged.count; i++) {
        if (copies->unchanged.items[i].checksum != get_u32(page + CHUNK_SUM_AT)) {
            return copies->unchanged.items[i].level;
        }
    }
    return NULL;
}

void compare_page_copies(PageCopyList *list, Diag *diag, const Level *level, const LevelEdit *edit,
                         Span span) {
    static const uint8_t blank[PAGE_BYTES];
    Arena *arena = list->numbers.arena;
    PageList pages = edit_pages(edit);
    for (size_t i = 0; i < pages.count; i++) {
        const Page *page = &pages.items[i];
        const LevelName *name = level_find(level, page->eid);
        const uint8_t *old = name ? level->chunks.items[name->chunk].bytes : blank;
        PageCopies *copies = copies_of(list, page->eid);
        Space changes = old == page->bytes ? (Space){0} : space_of_changes(old, page->bytes);
        const char *other = old != page->bytes && space_size(&changes)
                                ? add_changed(arena, copies, level->path, page->bytes, changes)
                                : add_unchanged(arena, copies, level->path, page->bytes);
        if (other && !copies->is_reported) {
            copies->is_reported = true;
            diag_report(diag, CHECK_PAGE_DIFFERS, span,
                        "page %s does not change alike in %s and %s, and Crash 1 keeps a page by "
                        "name from level to level",
                        eid_name(page->eid).text, other, level->path);
            diag_cure(diag, "give every level that has the page the same art, or put the art on "
                            "a page with a name of its own");
        }
    }
}
