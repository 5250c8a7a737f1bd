#include "preview/page_use.h"

#include "base/map.h"
#include "image/picture.h"
#include "tpage/texels.h"

enum { MOST_REGIONS = 2048 };

typedef struct {
    Arena *arena;
    const Page *page;
    PageUsage usage;
    Map known;
    bool is_used[PAGE_ROWS][PAGE_ROW_WORDS];
} Survey;

static Area clip_to_page(Area area) {
    unsigned x = MIN(area.x, PAGE_ROW_WORDS);
    unsigned y = MIN(area.y, PAGE_ROWS);
    return (Area){x, y, MIN(area.width, PAGE_ROW_WORDS - x), MIN(area.height, PAGE_ROWS - y)};
}

static void paint_word(Survey *survey, const Texture *texture, unsigned word, unsigned y) {
    for (unsigned x = word * MAP_PIXELS_PER_WORD; x < (word + 1) * MAP_PIXELS_PER_WORD; x++) {
        *image_at(&survey->usage.picture, x, y) = pixel_from_colour(
            texture_colour_at(survey->page->bytes, texture, x >> texture->depth, y), INK_SOLID);
    }
}

/* The first user of a word decides its colours. */
static void claim(Survey *survey, Area area, const Texture *texture) {
    area = clip_to_page(area);
    for (unsigned y = area.y; area.width && y < area.y + area.height; y++) {
        bool *is_used = survey->is_used[y];
        if (!memchr(is_used + area.x, false, area.width)) {
            continue;
        }
        for (unsigned word = area.x; word < area.x + area.width; word++) {
            if (survey->page && !is_used[word]) {
                paint_word(survey, texture, word, y);
            }
            is_used[word] = true;
        }
    }
}

static void add_region(Survey *survey, Region region) {
    bool is_faulty = region.kind == REGION_TEXELS && (region.has_error || region.has_warning);
    const unsigned key[] = {region.kind,        region.area.x,    region.area.y, region.area.width,
                            region.area.height, region.has_error, is_faulty};
    PageUsage *usage = &survey->usage;
    size_t number;
    if (map_find(&survey->known, key, sizeof key, &number)) {
        usage->regions.items[number].user_count++;
        usage->regions.items[number].has_warning |= region.has_warning;
    } else if (usage->regions.count < MOST_REGIONS * (is_faulty ? 2U : 1U)) {
        map_keep_first(&survey->known, arena_copy(survey->arena, key, sizeof key), sizeof key,
                       usage->regions.count);
        region.user_count = 1;
        *ARRAY_PUSH(survey->arena, &usage->regions) = region;
    } else {
        usage->unlisted_count++;
    }
}

static void add_frame(Survey *survey, Region region) {
    static const Texture as_colours = {.depth = DEPTH_16_BIT};
    const Texture *texture = &region.user->texture;
    region.kind = REGION_TEXELS;
    region.area = texel_area(texture);
    region.has_error = region.user->has_error;
    region.has_warning = region.user->has_warning;
    add_region(survey, region);
    if (texture->depth >= DEPTH_COUNT) {
        return;
    }
    claim(survey, region.area, texture);
    region.kind = REGION_PALETTE;
    region.area = palette_area(texture);
    region.has_error = false;
    if (region.area.width) {
        add_region(survey, region);
        claim(survey, region.area, &as_colours);
    }
}

static void add_script(Survey *survey, const Script *script, size_t number, Eid eid) {
    for (size_t i = 0; i < script->free_areas.count; i++) {
        const FreeLine *line = &script->free_areas.items[i];
        if (line->page == eid) {
            Area area = {line->x, line->y, line->width, line->height};
            add_region(survey, (Region){.kind = REGION_FREE, .area = area});
        }
    }
    for (size_t a = 0; a < script->animations.count; a++) {
        const Animation *animation = &script->animations.items[a];
        for (size_t i = 0; animation->eid == eid && i < animation->frames.count; i++) {
            const Frame *frame = &animation->frames.items[i];
            if (frame_is_drawn(animation, frame)) {
                add_frame(survey,
                          (Region){.script = number, .animation = a, .frame = i, .user = frame});
            }
        }
    }
}

static bool palette_is_misplaced(const PageUsage *usage, Area palette) {
    for (size_t i = 0; i < usage->regions.count; i++) {
        const Region *other = &usage->regions.items[i];
        if (other->kind == REGION_TEXELS && areas_overlap(other->area, palette)) {
            return true;
        }
    }
    return palette.x + palette.width > PAGE_ROW_WORDS || areas_overlap(palette, header_area());
}

/* A frame's warning may be about its texels alone. */
static void clear_sound_palettes(PageUsage *usage) {
    for (size_t i = 0; i < usage->regions.count; i++) {
        Region *region = &usage->regions.items[i];
        if (region->kind == REGION_PALETTE && region->has_warning) {
            region->has_warning = palette_is_misplaced(usage, region->area);
        }
    }
}

/* Its depth and palette are unknown, so it is shown as 4-bit indices. */
static void paint_other_data(Survey *survey, unsigned word, unsigned y) {
    for (unsigned x = word * MAP_PIXELS_PER_WORD; x < (word + 1) * MAP_PIXELS_PER_WORD; x++) {
        uint8_t grey = (uint8_t)(56 + 4 * texel_get(survey->page->bytes, DEPTH_4_BIT, x, y));
        *image_at(&survey->usage.picture, x, y) = (Pixel){grey, grey, grey, 0xFF};
    }
}

PageUsage page_usage(Arena *arena, const Input *input, Eid eid) {
    Survey *survey = ARENA_NEW(arena, Survey, 1);
    PageUsage *usage = &survey->usage;
    survey->arena = survey->known.arena = arena;
    survey->page = page_find(&input->pages, eid);
    usage->picture = image_new(arena, PAGE_ROW_WORDS * MAP_PIXELS_PER_WORD, PAGE_ROWS);
    for (size_t i = 0; i < input->scripts.count; i++) {
        add_script(survey, &input->scripts.items[i], i, eid);
    }
    clear_sound_palettes(usage);
    for (unsigned y = 0; y < PAGE_ROWS; y++) {
        for (unsigned word = y ? 0 : PAGE_HEADER_WORDS; word < PAGE_ROW_WORDS; word++) {
            if (survey->is_used[y][word]) {
                usage->used_words++;
            } else if (survey->page && texel_get(survey->page->bytes, DEPTH_16_BIT, word, y)) {
                usage->other_words++;
                paint_other_data(survey, word, y);
            } else {
                usage->blank_words++;
            }
        }
    }
    return *usage;
}
