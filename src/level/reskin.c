#include "level/reskin.h"

#include "art/repaint.h"
#include "base/text.h"
#include "compile/input.h"
#include "level/sharers.h"
#include "tpage/palette_room.h"

/* Past this, results are no longer remembered. */
enum { CACHE_BYTES = 32 << 20 };

static const Animation *find_animation(Repainter *repainter, const Reskin *request, Bytes *record) {
    Run *run = repainter->run;
    const LevelEdit *edit = repainter->edit;
    const Level *level = repainter->level;
    const Entry *entry = edit_find_entry(edit, request->entry);
    EidName name = eid_name(request->entry);
    Span span = request->span.source->text ? request->span : span_of_file(run->arena, level->path);
    if (!entry) {
        report_no_entry(run, level, name.text, span);
        return NULL;
    }
    if (entry->type != ENTRY_TYPE_GOOL) {
        diag_report(run->diag, CHECK_UNKNOWN_NAME, span,
                    "%s is no GOOL entry, so it has no animations to repaint", name.text);
        diag_cure(run->diag, "for models and scenery, make a texture pack with 'crashspr export'");
        return NULL;
    }
    const Script *script = repainter_program(repainter, entry);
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
        *record = (Bytes){script->item.data + animation->offset, animation->size};
        return animation;
    }
    return NULL;
}

/* All that repainting reads or writes. */
static Space words_of(const Animation *animation, const Space *rooms) {
    Space words = *rooms;
    for (size_t i = 0; i < animation->frames.count; i++) {
        if (frame_is_drawn(animation, &animation->frames.items[i])) {
            space_add(&words, texel_area(&animation->frames.items[i].texture));
        }
    }
    return words;
}

static bool repaint(Run *run, const Reskin *request, const Animation *animation, Bytes record,
                    const Space *rooms, uint8_t *page, ReskinCache *cache) {
    Arena *lasting = cache->known.arena;
    Space words = words_of(animation, rooms);
    Buffer key = {.arena = run->arena};
    buffer_printf(&key, "%d%d%d %s %s%c", request->dither, request->keep_palette, request->force,
                  art_options_key(run->arena, &request->options), request->art, 0);
    buffer_append(&key, record.data, record.size);
    buffer_append(&key, rooms, sizeof *rooms);
    Bytes old = space_read(run->arena, &words, page);
    buffer_append(&key, old.data, old.size);
    size_t number;
    if (map_find(&cache->known, key.data, key.size, &number)) {
        space_write(&words, cache->results.items[number], page);
        return true;
    }
    Sheet sheet;
    if (!sheet_open(run, run->arena, request->art, &request->options, request->span, &sheet) ||
        !repaint_animation(run, request, &sheet, animation, rooms, page)) {
        return false;
    }
    if (cache->size < CACHE_BYTES) {
        cache->size += key.size + old.size;
        map_keep_first(&cache->known, arena_copy(lasting, key.data, key.size), key.size,
                       cache->results.count);
        *ARRAY_PUSH(lasting, &cache->results) = space_read(lasting, &words, page);
    }
    return true;
}

/* What is left of the old colours could make a whole palette pass for a shortened one next time, or
 * the other way round. Then they are blanked. */
static void blank_unused_colours(const Animation *animation, Space unused, const UseList *uses,
                                 uint8_t *page) {
    Space rooms = animation_palette_rooms(animation, page, uses);
    if (memcmp(&rooms, &unused, sizeof rooms) == 0) {
        return;
    }
    for (size_t i = 0; i < animation->frames.count; i++) {
        if (frame_is_drawn(animation, &animation->frames.items[i])) {
            space_take(&unused, palette_in_use(page, &animation->frames.items[i].texture));
        }
    }
    for (size_t i = 0, left = space_size(&unused); left && i < uses->count; i++) {
        const Texture *texture = &uses->items[i].texture;
        space_take(&unused, texel_area(texture));
        if (space_meets(&unused, palette_area(texture))) {
            space_take(&unused, palette_in_use(page, texture));
        }
    }
    space_write(&unused, (Bytes){0}, page);
}

static void mark_palette_ends(Diag *diag, const Reskin *request, const Animation *animation,
                              const UseList *uses, const uint8_t *before, uint8_t *after) {
    const Texture *last = NULL;
    bool is_marked = false;
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        if (frame_is_drawn(animation, frame) && !(last && same_palette(last, &frame->texture))) {
            last = &frame->texture;
            is_marked |= palette_mark_end(last, uses, before, after);
        }
    }
    if (is_marked) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_ART, request->span,
                       "blanked the last colour of a shortened palette to mark its end; the art "
                       "does not use it");
    }
}

bool level_reskin(Repainter *repainter, const Reskin *request, ReskinCache *cache) {
    size_t errors = repainter->run->diag->error_count;
    Bytes record;
    const Animation *animation = find_animation(repainter, request, &record);
    if (!animation) {
        return false;
    }
    uint8_t *page = repainter_page(repainter, animation->eid, request->span, request->force);
    UseList uses = repainter_uses(repainter, animation->eid);
    Space rooms = animation_palette_rooms(animation, page, &uses);
    Arena memory = {0};
    uint8_t *painted = arena_copy(&memory, page, PAGE_BYTES);
    Run *scratch = run_new(repainter->run);
    bool is_painted = repaint(scratch, request, animation, record, &rooms, painted, cache);
    run_absorb(repainter->run, scratch);
    if (is_painted && !request->keep_palette && !request->options.keep_order) {
        blank_unused_colours(animation, rooms, &uses, painted);
    } else if (is_painted) {
        mark_palette_ends(repainter->run->diag, request, animation, &uses, page, painted);
    }
    if (is_painted) {
        report_sharers(repainter, request, animation, page, painted);
        memcpy(page, painted, PAGE_BYTES);
    }
    arena_free(&memory);
    return repainter->run->diag->error_count == errors;
}
