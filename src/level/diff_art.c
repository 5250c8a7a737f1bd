/* Differences in pages and animations. */
#include "level/diff_parts.h"

#include "archive/gool.h"
#include "base/text.h"
#include "compile/entries.h"
#include "tpage/texels.h"

void diff_page(Differ *differ, Eid eid, const uint8_t *before, const uint8_t *after) {
    size_t count = 0;
    Area box = {PAGE_ROW_WORDS, PAGE_ROWS, 0, 0};
    unsigned right = 0;
    for (unsigned y = 0; y < PAGE_ROWS; y++) {
        const uint8_t *a = before + (size_t)y * PAGE_ROW_BYTES;
        const uint8_t *b = after + (size_t)y * PAGE_ROW_BYTES;
        if (memcmp(a, b, PAGE_ROW_BYTES) == 0) {
            continue;
        }
        for (unsigned x = y ? 0 : PAGE_HEADER_WORDS; x < PAGE_ROW_WORDS; x++) {
            if (get_u16(a + (size_t)2 * x) != get_u16(b + (size_t)2 * x)) {
                count++;
                right = MAX(right, x + 1);
                box.x = MIN(box.x, x);
                box.y = MIN(box.y, y);
                box = (Area){box.x, box.y, right - box.x, y + 1 - box.y};
            }
        }
    }
    if (count) {
        const char *detail =
            arena_printf(differ->arena, "%zu word%s within %u by %u at %u %u", count, plural(count),
                         box.width, box.height, box.x, box.y);
        add_difference(differ, DIFFERENCE_PAGE, CHANGE_MODIFIED, eid, detail)->box = box;
        map_keep_first(&differ->changed_pages, arena_copy(differ->arena, &eid, sizeof eid),
                       sizeof eid, differ->differences.count - 1);
    }
}

/* An animation of one side, with the page that it shows. */
typedef struct {
    const Animation *animation;
    Bytes record;
    const uint8_t *page;
} Shown;

static Shown shown_by(const Level *level, const Script *script, size_t number) {
    const Animation *animation = &script->animations.items[number];
    const LevelName *name =
        animation_has_page(animation) ? level_find(level, animation->eid) : NULL;
    return (Shown){animation,
                   {script->item.data + animation->offset, animation->size},
                   name && !name->entry ? level->chunks.items[name->chunk].bytes : NULL};
}

static bool textures_look_alike(const Shown *a, const Texture *old, const Shown *b,
                                const Texture *now) {
    TextureView old_view = texture_view(old);
    TextureView new_view = texture_view(now);
    if (old_view.width != new_view.width || old_view.height != new_view.height) {
        return false;
    }
    for (unsigned y = 0; y < old_view.height; y++) {
        for (unsigned x = 0; x < old_view.width; x++) {
            Point from = view_texel(&old_view, x, y);
            Point to = view_texel(&new_view, x, y);
            if (texture_colour_at(a->page, old, from.x, from.y) !=
                texture_colour_at(b->page, now, to.x, to.y)) {
                return false;
            }
        }
    }
    return true;
}

static bool lies_in_changed_part(const Differ *differ, Eid page, const Texture *texture) {
    size_t number;
    if (!map_find(&differ->changed_pages, &page, sizeof page, &number)) {
        return false;
    }
    Area box = differ->differences.items[number].box;
    return areas_overlap(box, texel_area(texture)) || areas_overlap(box, palette_area(texture));
}

static bool pixels_differ(const Differ *differ, const Shown *a, const Shown *b) {
    bool is_same_record = bytes_equal(a->record, b->record);
    size_t count = MIN(a->animation->frames.count, b->animation->frames.count);
    for (size_t i = 0; a->page && b->page && i < count; i++) {
        const Frame *old = &a->animation->frames.items[i];
        const Frame *now = &b->animation->frames.items[i];
        if (frame_is_drawn(a->animation, old) && frame_is_drawn(b->animation, now) &&
            (!is_same_record || lies_in_changed_part(differ, a->animation->eid, &old->texture)) &&
            !textures_look_alike(a, &old->texture, b, &now->texture)) {
            return true;
        }
    }
    return false;
}

static void describe_records(Arena *arena, const Animation *a, const Animation *b, Buffer *detail) {
    size_t old_count = animation_frame_count(a);
    size_t new_count = animation_frame_count(b);
    if (a->type != b->type) {
        buffer_printf(detail, "%s to %s", animation_type_name(a->type),
                      animation_type_name(b->type));
        return;
    }
    mention(detail, a->eid != b->eid,
            arena_printf(arena, "%s to %s", eid_name(a->eid).text, eid_name(b->eid).text));
    mention(detail, old_count != new_count,
            arena_printf(arena, "%zu to %zu frames", old_count, new_count));
    mention(detail, !detail->size, a->type == ANIMATION_TEXT ? "text" : "record");
}

static void diff_animation(Differ *differ, Eid program, size_t number, Shown a, Shown b) {
    Buffer detail = {.arena = differ->arena};
    if (!bytes_equal(a.record, b.record)) {
        describe_records(differ->arena, a.animation, b.animation, &detail);
    }
    mention(&detail, pixels_differ(differ, &a, &b), "pixels");
    if (detail.size) {
        add_difference(differ, DIFFERENCE_ANIMATION, CHANGE_MODIFIED, program, buffer_text(&detail))
            ->number = (uint32_t)number;
    }
}

void diff_animations(Differ *differ, const Entry *before, const Entry *after) {
    if (!differ->changed_pages.items && bytes_equal(entry_item(before, GOOL_ITEM_ANIMATIONS),
                                                    entry_item(after, GOOL_ITEM_ANIMATIONS))) {
        return;
    }
    const Level *old_level = differ->sides[BEFORE].level;
    const Level *new_level = differ->sides[AFTER].level;
    Arena scratch = {0};
    Span where = level_span(&scratch, old_level, NO_CHUNK, before->eid);
    Script a = script_from_entry(&scratch, before, old_level->game, where);
    Script b = script_from_entry(&scratch, after, new_level->game, where);
    for (size_t i = 0; i < MAX(a.animations.count, b.animations.count); i++) {
        if (i < a.animations.count && i < b.animations.count) {
            diff_animation(differ, before->eid, i, shown_by(old_level, &a, i),
                           shown_by(new_level, &b, i));
        } else {
            bool is_added = i < b.animations.count;
            add_difference(differ, DIFFERENCE_ANIMATION, is_added ? CHANGE_ADDED : CHANGE_REMOVED,
                           before->eid,
                           animation_type_name((is_added ? b : a).animations.items[i].type))
                ->number = (uint32_t)i;
        }
    }
    arena_free(&scratch);
}
