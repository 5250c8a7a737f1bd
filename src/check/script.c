#include "check/script.h"

#include "archive/entry.h"
#include "base/map.h"
#include "base/text.h"

static void check_page_name(Diag *diag, const Animation *animation) {
    if (eid_kind(animation->eid) != 'T') {
        EidName name = eid_name(animation->eid);
        diag_report(diag, CHECK_PAGE_NAME, animation->eid_span,
                    "'%s' does not look like a texture page", name.text);
        diag_cure(diag, "a page's name ends in T, as in [%.4sT]", name.text);
    }
}

static void check_fragment_count(Diag *diag, const Animation *animation) {
    size_t count = animation->frames.count;
    size_t each = animation->fragments_per_frame;
    if (each == 0) {
        diag_report(diag, CHECK_FRAG_COUNT, animation->span,
                    "'%s' does not say how many fragments make a frame", animation->name);
        diag_cure(diag, "add that number after the page; only #image can do without it");
    } else if (count % each) {
        diag_report(diag, CHECK_FRAG_COUNT, animation->span,
                    "%zu fragment%s cannot fill whole frames of %zu", count, plural(count), each);
        diag_cure(diag, "add %zu or remove %zu; a #frag with the corners 0 0 0 0 draws nothing",
                  each - count % each, count % each);
    }
}

static void check_has_frames(Diag *diag, const Animation *animation) {
    static const char *const cures[] = {[ANIMATION_VERTEX] = "give it one frame or more",
                                        [ANIMATION_SPRITE] = "add a #tex line below it",
                                        [ANIMATION_FONT] = "add a #char line below it",
                                        [ANIMATION_TEXT] = "add a string after it",
                                        [ANIMATION_FRAGMENTS] = "add #frag lines below it"};
    if (animation->type != ANIMATION_RAW && animation->frames.count == 0 &&
        animation_frame_count(animation) == 0) {
        diag_report(diag, CHECK_EMPTY_ANIMATION, animation->span,
                    "'%s' has no frames, so playing it would draw whatever follows it",
                    animation->name);
        diag_cure(diag, "%s", cures[animation->type]);
    }
}

void check_animations(Diag *diag, const Script *script) {
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        if (animation->has_error) {
            continue;
        }
        if (animation_has_page(animation)) {
            check_page_name(diag, animation);
        }
        if (animation->type == ANIMATION_FRAGMENTS) {
            check_fragment_count(diag, animation);
        }
        check_has_frames(diag, animation);
    }
}

static bool draws_anything(const Animation *animation) {
    for (size_t i = 0; i < animation->frames.count; i++) {
        if (!animation->frames.items[i].is_blank) {
            return true;
        }
    }
    return false;
}

static void report_missing_page(Diag *diag, const Animation *animation, const PageList *pages) {
    EidName name = eid_name(animation->eid);
    diag_report(diag, CHECK_MISSING_PAGE, animation->eid_span, "there is no page '%s'", name.text);
    Suggestion suggestion = {.word = name.text};
    for (size_t i = 0; diag->latest && i < pages->count; i++) {
        suggestion_offer(&suggestion,
                         arena_string(diag->arena, eid_name(pages->items[i].eid).text));
    }
    if (suggestion.best) {
        diag_cure(diag, "did you mean '%s'? Otherwise supply the page too", suggestion.best);
    } else {
        diag_cure(diag, "supply the page's .nschunk too, or make it from art with #image");
    }
}

void check_pages_exist(Diag *diag, const Script *script, const PageList *existing,
                       const PageList *made) {
    Map seen = {.arena = diag->arena};
    for (size_t i = 0; i < script->animations.count; i++) {
        const Animation *animation = &script->animations.items[i];
        if (!animation->has_error && draws_anything(animation) &&
            map_keep_first(&seen, &animation->eid, sizeof(Eid), i) == i &&
            !page_find(existing, animation->eid) && !(made && page_find(made, animation->eid))) {
            report_missing_page(diag, animation, existing);
        }
    }
}

void check_entry_size(Diag *diag, const Script *script, size_t other_bytes) {
    size_t size = other_bytes + align_up(script->item.size, 4);
    if (size <= ENTRY_LARGEST) {
        return;
    }
    Span span = script->span;
    for (size_t i = script->animations.count; i-- > 0;) {
        const Animation *animation = &script->animations.items[i];
        if (other_bytes + animation->offset + animation->size > ENTRY_LARGEST) {
            span = animation->span;
        }
    }
    diag_report(diag, CHECK_ENTRY_SIZE, span,
                "the entry would take %zu bytes, and a chunk holds %d", size, ENTRY_LARGEST);
    diag_cure(diag, "save %zu bytes, or move the animations from this one on to another entry",
              size - ENTRY_LARGEST);
}
