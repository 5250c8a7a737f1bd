/* From findings to messages. */
#include "level/engine.h"

#include "base/map.h"

/* What makes two findings the same fault, before and after an edit. A count that has changed is in
 * the text, so a fault with an amount is known by its zone alone. */
static const char *identity(Arena *arena, const Finding *finding) {
    if (finding->amount) {
        return arena_printf(arena, "%d %u", (int)finding->check, (unsigned)finding->zone);
    }
    return arena_printf(arena, "%d %u %s", (int)finding->check, (unsigned)finding->id,
                        finding->text);
}

FindingList engine_new_findings(Arena *arena, const FindingList *before, const FindingList *after) {
    Map numbers = {.arena = arena};
    /* For the first old finding of each identity: how many there are, and the greatest amount. */
    size_t *counts = ARENA_NEW(arena, size_t, before->count);
    size_t *amounts = ARENA_NEW(arena, size_t, before->count);
    for (size_t i = 0; i < before->count; i++) {
        const char *key = identity(arena, &before->items[i]);
        size_t first = map_keep_first(&numbers, key, strlen(key), i);
        counts[first]++;
        amounts[first] = MAX(amounts[first], before->items[i].amount);
    }
    FindingList fresh = {0};
    for (size_t i = 0; i < after->count; i++) {
        const char *key = identity(arena, &after->items[i]);
        size_t first;
        if (map_find(&numbers, key, strlen(key), &first) && counts[first] &&
            after->items[i].amount <= amounts[first]) {
            counts[first]--;
        } else {
            *ARRAY_PUSH(arena, &fresh) = after->items[i];
        }
    }
    return fresh;
}

/* Findings with the same words, which share a message. */
typedef ARRAY_OF(const Finding *) Group;

static void note_others(Diag *diag, const Group *group) {
    enum { MOST_NAMED = 12 };
    Buffer ids = {.arena = diag->arena};
    WordList named = {0};
    words_add(diag->arena, &named, group->items[0]->id);
    size_t i = 1;
    for (; i < group->count && named.count <= MOST_NAMED; i++) {
        if (words_add(diag->arena, &named, group->items[i]->id)) {
            buffer_printf(&ids, "%s%u", ids.size ? ", " : "", (unsigned)group->items[i]->id);
        }
    }
    if (ids.size) {
        diag_note(diag, (Span){0}, "the same goes for object%s %s%s", named.count > 2 ? "s" : "",
                  buffer_text(&ids), i < group->count ? " and more" : "");
    }
}

static void report_group(Diag *diag, const Group *group, Span where) {
    const Finding *first = group->items[0];
    const char *subject = first->has_object
                              ? arena_printf(diag->arena, "object %u of zone %s ",
                                             (unsigned)first->id, eid_name(first->zone).text)
                              : "";
    diag_report_as(diag, first->severity, first->check, where, "%s%s", subject, first->text);
    diag_cure(diag, "%s", first->cure);
    note_others(diag, group);
}

void engine_report(Diag *diag, const FindingList *findings, Blame blame, const void *context) {
    Map numbers = {.arena = diag->arena};
    ARRAY_OF(Group) groups = {0};
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        const char *key = arena_printf(diag->arena, "%s\n%s", finding->text, finding->cure);
        size_t number = map_keep_first(&numbers, key, strlen(key), groups.count);
        Group *group =
            number < groups.count ? &groups.items[number] : ARRAY_PUSH(diag->arena, &groups);
        *ARRAY_PUSH(diag->arena, group) = finding;
    }
    for (size_t i = 0; i < groups.count; i++) {
        report_group(diag, &groups.items[i], blame(context, groups.items[i].items[0]));
    }
}

typedef struct {
    Arena *arena;
    const Level *level;
} InLevel;

static Span blame_level(const void *context, const Finding *finding) {
    const InLevel *in = context;
    const LevelName *name = level_find(in->level, finding->zone ? finding->zone : finding->entry);
    return level_span(in->arena, in->level, name ? name->chunk : NO_CHUNK, name ? name->eid : 0);
}

FindingList engine_check_level(Run *run, const Level *level) {
    EngineView view = engine_view_of_level(run->arena, level);
    FindingList findings = engine_find(run->arena, &view);
    engine_report(run->diag, &findings, blame_level, &(InLevel){run->arena, level});
    return findings;
}
