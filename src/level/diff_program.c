/* Compares a GOOL entry's code, its animation records and the pictures that they show. */
#include "archive/gool.h"
#include "compile/entries.h"
#include "level/diff_parts.h"
#include "tpage/texels.h"

static bool words_are_equal(const uint8_t *a, const uint8_t *b, Area area) {
    size_t x = MIN(area.x, PAGE_ROW_WORDS);
    size_t width = MIN(area.width, PAGE_ROW_WORDS - x);
    for (size_t y = area.y; y < MIN(area.y + area.height, PAGE_ROWS); y++) {
        size_t at = y * PAGE_ROW_BYTES + 2 * x;
        if (memcmp(a + at, b + at, 2 * width) != 0) {
            return false;
        }
    }
    return true;
}

static bool textures_are_equal(const Texture *a, const Texture *b) {
    return a->depth == b->depth && a->x == b->x && a->y == b->y && a->width == b->width &&
           a->height == b->height && a->clut_x == b->clut_x && a->clut_y == b->clut_y;
}

/* Colours are compared, since a change to a palette may be to none that the frame shows. */
static bool shows_the_same(const uint8_t *old_page, const Texture *old, const uint8_t *page,
                           const Texture *now) {
    if (textures_are_equal(old, now) && words_are_equal(old_page, page, texel_area(now)) &&
        words_are_equal(old_page, page, palette_area(now))) {
        return true;
    }
    if (old->width != now->width || old->height != now->height) {
        return false;
    }
    for (unsigned y = 0; y < now->height; y++) {
        for (unsigned x = 0; x < now->width; x++) {
            if (texture_colour_at(old_page, old, old->x + x, old->y + y) !=
                texture_colour_at(page, now, now->x + x, now->y + y)) {
                return false;
            }
        }
    }
    return true;
}

static const uint8_t *page_of(const Level *level, const Animation *animation) {
    const LevelName *name =
        animation_has_page(animation) ? level_find(level, animation->eid) : NULL;
    return name && !name->entry ? level->chunks.items[name->chunk].bytes : NULL;
}

/* A page that only one level has is a difference of its own. */
static bool pictures_differ(const Comparison *comparison, const Animation *before,
                            const Animation *after) {
    const uint8_t *old_page = page_of(comparison->levels[BEFORE], before);
    const uint8_t *page = page_of(comparison->levels[AFTER], after);
    for (size_t i = 0; old_page && page && i < MIN(before->frames.count, after->frames.count);
         i++) {
        const Frame *old = &before->frames.items[i];
        const Frame *now = &after->frames.items[i];
        if (frame_is_drawn(before, old) && frame_is_drawn(after, now) &&
            !shows_the_same(old_page, &old->texture, page, &now->texture)) {
            return true;
        }
    }
    return false;
}

static Bytes record_of(const Script *script, size_t number) {
    const Animation *animation = &script->animations.items[number];
    return (Bytes){script->item.data + animation->offset, animation->size};
}

static bool strings_differ(const Animation *before, const Animation *after) {
    bool differ = before->text.strings.count != after->text.strings.count;
    for (size_t i = 0; !differ && i < after->text.strings.count; i++) {
        differ = strcmp(before->text.strings.items[i], after->text.strings.items[i]) != 0;
    }
    return differ;
}

static void diff_animation(Comparison *comparison, Arena *arena, const Script *old,
                           const Script *now, size_t number) {
    const Animation *before = &old->animations.items[number];
    const Animation *after = &now->animations.items[number];
    size_t counts[] = {animation_frame_count(before), animation_frame_count(after)};
    Buffer detail = {.arena = arena};
    if (before->type != after->type) {
        buffer_printf(&detail, "from %s to %s", animation_type_name(before->type),
                      animation_type_name(after->type));
    } else if (strings_differ(before, after)) {
        buffer_puts(&detail, "strings");
    } else if (counts[BEFORE] != counts[AFTER]) {
        buffer_printf(&detail, "from %zu to %zu frames", counts[BEFORE], counts[AFTER]);
    } else if (!bytes_equal(record_of(old, number), record_of(now, number))) {
        buffer_puts(&detail, "record");
    }
    add_phrase(&detail, pictures_differ(comparison, before, after), "pixels");
    if (detail.size) {
        add_difference(comparison, DIFFERENCE_ANIMATION, CHANGE_MODIFIED, now->eid,
                       (uint32_t)number, buffer_text(&detail));
    }
}

static void diff_code(Comparison *comparison, const Entry *before, const Entry *after) {
    GoolHeader old = {0};
    GoolHeader now = {0};
    gool_header(before, &old);
    gool_header(after, &now);
    Buffer detail = {.arena = comparison->scratch};
    add_phrase(&detail, old.id != now.id, "program id");
    add_phrase(&detail, old.category != now.category, "category");
    bool differs = false;
    for (size_t i = detail.size ? GOOL_ITEM_CODE : GOOL_ITEM_HEADER;
         i < MAX(before->item_count, after->item_count); i++) {
        differs |=
            i != GOOL_ITEM_ANIMATIONS && !bytes_equal(entry_item(before, i), entry_item(after, i));
    }
    add_phrase(&detail, differs, "code");
    if (detail.size) {
        add_difference(comparison, DIFFERENCE_ENTRY, CHANGE_MODIFIED, after->eid, 0,
                       buffer_text(&detail));
    }
}

void diff_program(Comparison *comparison, const Entry *before, const Entry *after) {
    Arena arena = {0};
    Game game = comparison->levels[AFTER]->game;
    Script old = script_from_entry(&arena, before, game, (Span){0});
    Script now = script_from_entry(&arena, after, game, (Span){0});
    size_t common = MIN(old.animations.count, now.animations.count);
    const Script *longer = now.animations.count > common ? &now : &old;
    diff_code(comparison, before, after);
    for (size_t i = 0; i < common; i++) {
        diff_animation(comparison, &arena, &old, &now, i);
    }
    for (size_t i = common; i < longer->animations.count; i++) {
        add_difference(comparison, DIFFERENCE_ANIMATION,
                       longer == &now ? CHANGE_ADDED : CHANGE_REMOVED, after->eid, (uint32_t)i,
                       animation_type_name(longer->animations.items[i].type));
    }
    arena_free(&arena);
}
