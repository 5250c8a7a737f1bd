#include "check/layout.h"

#include "base/text.h"

/* The script's animation that holds this offset, or its last one. */
static Span span_at(const Script *script, size_t offset) {
    Span span = script->span;
    for (size_t i = 0; i < script->animations.count; i++) {
        if (script->animations.items[i].offset <= offset) {
            span = script->animations.items[i].span;
        }
    }
    return span;
}

/* What happens to the old record, or NULL if code can still use it. */
static const char *describe_change(Arena *arena, const Animation *old, const Animation *now,
                                   bool is_last) {
    if (!now) {
        return "is dropped";
    }
    if (now->type != old->type) {
        return arena_printf(arena, "becomes a %s record", animation_type_name(now->type));
    }
    size_t had = animation_frame_count(old);
    size_t has = animation_frame_count(now);
    /* A vertex record's frames lie in another entry, so its own count protects nothing. */
    if (has < had && old->type != ANIMATION_VERTEX) {
        return arena_printf(arena, "is shortened from %zu frame%s to %zu", had, plural(had), has);
    }
    /* Nothing follows the last record, and code finds a string by its number. */
    if (now->size < old->size && !(is_last && old->type == ANIMATION_TEXT)) {
        return arena_printf(arena, "is shortened from %zu bytes to %zu", old->size, now->size);
    }
    if (now->size > old->size && !is_last) {
        return arena_printf(arena, "grows from %zu bytes to %zu, which moves every later record",
                            old->size, now->size);
    }
    return NULL;
}

static bool keeps_raw_bytes(const Animation *old, Bytes item) {
    return bytes_hold(item, old->offset, old->size) &&
           memcmp(item.data + old->offset, old->raw.data, old->size) == 0;
}

void check_layout(Diag *diag, const Script *old, const AnimationList *new_records,
                  const Script *script) {
    for (size_t i = 0; i < old->animations.count; i++) {
        const Animation *record = &old->animations.items[i];
        const Animation *now = i < new_records->count ? &new_records->items[i] : NULL;
        const char *change =
            record->type != ANIMATION_RAW
                ? describe_change(diag->arena, record, now, i + 1 == old->animations.count)
            : keeps_raw_bytes(record, script->item) ? NULL
                                                    : "changes, and its layout is unknown";
        if (!change) {
            continue;
        }
        size_t count = animation_frame_count(record);
        diag_report(diag, CHECK_LAYOUT_CHANGE, span_at(script, record->offset),
                    "animation %zu of %s (%s, at offset %zu) %s", i, eid_name(old->eid).text,
                    animation_type_name(record->type), record->offset, change);
        diag_cure(diag,
                  "code finds animations by offset: keep this one a %s record of %zu bytes and "
                  "%zu frame%s. Same-size edits, appended animations, a longer last one and a "
                  "shorter last "
                  "text are safe",
                  animation_type_name(record->type), record->size, count, plural(count));
        diag_note(diag, (Span){0},
                  "'crashspr decompile' gives a script with the present layout; "
                  "-Wno-layout-change goes ahead regardless");
        return;
    }
}
