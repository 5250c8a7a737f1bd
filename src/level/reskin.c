#include "level/reskin.h"

#include "art/repaint.h"
#include "base/text.h"
#include "compile/entries.h"
#include "compile/input.h"

static Script read_animations(Arena *arena, const Level *level, const Entry *entry) {
    const LevelEntry *held = level_find_entry(level, entry->eid);
    return script_from_entry(arena, entry, level->game,
                             level_span(arena, level, held ? held->chunk : NO_CHUNK, entry->eid));
}

static const Animation *find_animation(Run *run, const LevelEdit *edit, const Level *level,
                                       const Reskin *request, Script *script) {
    const Entry *entry = edit_find_entry(edit, request->entry);
    EidName name = eid_name(request->entry);
    Span span = request->span.source->text ? request->span : span_of_file(run->arena, level->path);
    if (!entry || entry->type != ENTRY_TYPE_GOOL) {
        report_no_entry(run, level, name.text, span);
        return NULL;
    }
    *script = read_animations(run->arena, level, entry);
    size_t count = script->animations.count;
    const Animation *animation =
        request->number < count ? &script->animations.items[request->number] : NULL;
    if (!animation) {
        diag_report(run->diag, CHECK_RANGE, span,
                    "%s has %zu animation%s, so there is no number %zu", name.text, count,
                    plural(count), request->number);
        diag_cure(run->diag, "they are numbered from 0, as 'crashspr list' shows them");
    } else if (!animation_has_page(animation)) {
        diag_report(run->diag, CHECK_ART, span,
                    "animation %zu of %s is a %s record, which has no texels", request->number,
                    name.text, animation_type_name(animation->type));
        diag_cure(run->diag, "pick a sprite, a font or fragments; 'crashspr list' shows them");
    } else if (!edit_find_page(edit, animation->eid)) {
        diag_report(run->diag, CHECK_ART, span,
                    "the level lacks page %s, which animation %zu of %s lies in",
                    eid_name(animation->eid).text, request->number, name.text);
        diag_cure(run->diag, "the level cannot show this animation, so leave the level out");
    } else {
        return animation;
    }
    return NULL;
}

static const Patch *make_patch(Run *run, const Reskin *request, const Animation *animation,
                               Bytes record, const uint8_t *page, ReskinCache *cache) {
    Arena *lasting = cache->known.arena;
    Buffer key = {.arena = run->arena};
    buffer_printf(&key, "%d%d%c%s%c%s%c", request->dither, request->keep_palette,
                  request->tag ? 't' : '-', request->tag ? request->tag : "", 0, request->art, 0);
    buffer_append(&key, record.data, record.size);
    buffer_append(&key, page, request->keep_palette ? PAGE_BYTES : 0);
    size_t number;
    if (map_find(&cache->known, key.data, key.size, &number)) {
        return cache->patches.items[number];
    }
    Sheet sheet;
    Repaint repaint = {&sheet, request->tag, request->dither, request->keep_palette, request->span};
    Patch *patch = ARENA_NEW(lasting, Patch, 1);
    if (!sheet_load(run, run->arena, request->art, request->span, &sheet) ||
        !repaint_animation(run, &repaint, animation, page, patch)) {
        return NULL;
    }
    map_keep_first(&cache->known, arena_copy(lasting, key.data, key.size), key.size,
                   cache->patches.count);
    *ARRAY_PUSH(lasting, &cache->patches) = patch;
    return patch;
}

static void report_sharing(Diag *diag, const Reskin *request, const Patch *patch,
                           const Animation *other, Eid owner, size_t number) {
    bool shares_texels = false;
    bool shares_palette = false;
    for (size_t i = 0; i < other->frames.count; i++) {
        const Frame *frame = &other->frames.items[i];
        if (frame_is_drawn(other, frame)) {
            shares_texels = shares_texels || patch_touches_texels(patch, &frame->texture);
            shares_palette =
                shares_palette || patch_touches_area(patch, palette_area(&frame->texture));
        }
    }
    if (!shares_texels && !shares_palette) {
        return;
    }
    bool is_recipe = request->span.source->text != NULL;
    diag_report_as(diag, request->force ? SEVERITY_NOTE : SEVERITY_ERROR, CHECK_SHARED_ART,
                   is_recipe ? request->span : other->span,
                   "animation %zu of %s shares %s with the one being repainted, and %s too", number,
                   eid_name(owner).text, shares_texels ? "texels" : "the palette",
                   request->force ? "changes" : "would change");
    if (request->force) {
        return;
    }
    const char *keep = is_recipe ? "; 'keep_palette' paints with the present colours"
                                 : "; --keep-palette paints with the present colours";
    diag_cure(diag, "%s goes on regardless%s",
              is_recipe ? "'force' at the end of the line" : "--force", shares_texels ? "" : keep);
}

static void check_sharing(Run *run, const LevelEdit *edit, const Level *level,
                          const Reskin *request, Eid page, const Patch *patch) {
    EntryList entries = edit_entries(edit);
    for (size_t e = 0; e < entries.count; e++) {
        const Entry *entry = &entries.items[e];
        Arena scratch = {0};
        Script script =
            entry->type == ENTRY_TYPE_GOOL ? read_animations(&scratch, level, entry) : (Script){0};
        for (size_t a = 0; a < script.animations.count; a++) {
            const Animation *other = &script.animations.items[a];
            if (other->eid == page && (entry->eid != request->entry || a != request->number)) {
                report_sharing(run->diag, request, patch, other, entry->eid, a);
            }
        }
        arena_free(&scratch);
    }
}

bool level_reskin(Run *run, LevelEdit *edit, const Level *level, const Reskin *request,
                  ReskinCache *cache) {
    size_t errors = run->diag->error_count;
    Script script;
    const Animation *animation = find_animation(run, edit, level, request, &script);
    if (!animation) {
        return false;
    }
    const uint8_t *old = edit_find_page(edit, animation->eid);
    Bytes record = {script.item.data + animation->offset, animation->size};
    const Patch *patch = make_patch(run, request, animation, record, old, cache);
    if (!patch) {
        return false;
    }
    check_sharing(run, edit, level, request, animation->eid, patch);
    uint8_t *bytes = arena_copy(run->arena, old, PAGE_BYTES);
    patch_apply(patch, bytes);
    edit_repaint_page(edit, &(Page){animation->eid, bytes}, request->span);
    return run->diag->error_count == errors;
}
