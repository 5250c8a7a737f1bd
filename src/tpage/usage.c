#include "tpage/usage.h"

void usage_add(UsageMap *map, Eid page, const Use *use) {
    size_t number = map->pages.count;
    map->page_numbers.arena = map->arena;
    if (!map_find(&map->page_numbers, &page, sizeof page, &number)) {
        map_keep_first(&map->page_numbers, arena_copy(map->arena, &page, sizeof page), sizeof page,
                       number);
        ARRAY_PUSH(map->arena, &map->pages)->page = page;
    }
    *ARRAY_PUSH(map->arena, &map->pages.items[number].uses) = *use;
}

void usage_add_script(UsageMap *map, const Script *script) {
    for (size_t a = 0; a < script->animations.count; a++) {
        const Animation *animation = &script->animations.items[a];
        Use use = {.kind = animation->type == ANIMATION_FONT        ? USER_FONT
                           : animation->type == ANIMATION_FRAGMENTS ? USER_FRAGMENTS
                                                                    : USER_SPRITE,
                   .entry = script->eid ? script->eid : EID_NONE,
                   .script = script,
                   .animation = a};
        for (; use.frame_number < animation->frames.count; use.frame_number++) {
            use.frame = &animation->frames.items[use.frame_number];
            if (frame_is_drawn(animation, use.frame)) {
                use.texture = use.frame->texture;
                usage_add(map, animation->eid, &use);
            }
        }
    }
}

UseList usage_of_page(const UsageMap *map, Eid page) {
    size_t number;
    return map_find(&map->page_numbers, &page, sizeof page, &number) ? map->pages.items[number].uses
                                                                     : (UseList){0};
}

/* Entries of unknown type can be most of a level. A loop of fixed length that never leaves early is
 * one that compilers vectorise. */
bool doubt_concerns(const Doubt *doubt, Eid page) {
    enum { BLOCK_BYTES = 256 };
    const uint8_t *at = doubt->bytes.data;
    size_t left = doubt->bytes.size;
    unsigned hits = 0;
    uint32_t stored;
    put_u32((uint8_t *)&stored, page);
    for (; !hits && left >= BLOCK_BYTES; left -= BLOCK_BYTES, at += BLOCK_BYTES) {
        for (size_t i = 0; i < BLOCK_BYTES; i += 4) {
            uint32_t word;
            memcpy(&word, at + i, 4);
            hits += word == stored;
        }
    }
    for (; left >= 4; left -= 4, at += 4) {
        hits += get_u32(at) == page;
    }
    return hits > 0;
}

const char *user_kind_name(UserKind kind) {
    static const char *const names[] = {"sprite", "font", "fragments", "model", "scenery"};
    return names[kind];
}

const char *user_name(Arena *arena, const Use *use) {
    return use->animation != NO_ANIMATION
               ? arena_printf(arena, "animation %zu of %s", use->animation,
                              eid_name(use->entry).text)
               : arena_printf(arena, "%s %s", user_kind_name(use->kind), eid_name(use->entry).text);
}
