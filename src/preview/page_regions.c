#include "preview/page_regions.h"

#include "compile/survey.h"
#include "image/picture.h"
#include "tpage/texels.h"

enum { MOST_REGIONS = 2048 };

typedef struct {
    Arena *arena;
    const Page *page;
    PageRegions usage;
    Map known;
    bool is_used[PAGE_ROWS][PAGE_ROW_WORDS];
} Painting;

static Area clip_to_page(Area area) {
    unsigned x = MIN(area.x, PAGE_ROW_WORDS);
    unsigned y = MIN(area.y, PAGE_ROWS);
    return (Area){x, y, MIN(area.width, PAGE_ROW_WORDS - x), MIN(area.height, PAGE_ROWS - y)};
}

static void paint_word(Painting *painting, const Texture *texture, unsigned word, unsigned y) {
    for (unsigned x = word * MAP_PIXELS_PER_WORD; x < (word + 1) * MAP_PIXELS_PER_WORD; x++) {
        *image_at(&painting->usage.picture, x, y) = pixel_from_colour(
            texture_colour_at(painting->page->bytes, texture, x >> texture->depth, y), INK_SOLID);
    }
}

/* The first user of a word decides its colours. */
static void claim(Painting *painting, Area area, const Texture *texture) {
    area = clip_to_page(area);
    for (unsigned y = area.y; area.width && y < area.y + area.height; y++) {
        bool *is_used = painting->is_used[y];
        if (!memchr(is_used + area.x, false, area.width)) {
            continue;
        }
        for (unsigned word = area.x; word < area.x + area.width; word++) {
            if (painting->page && !is_used[word]) {
                paint_word(painting, texture, word, y);
            }
            is_used[word] = true;
        }
    }
}

static void add_region(Painting *painting, Region region) {
    bool is_faulty = region.kind == REGION_TEXELS && (region.has_error || region.has_warning);
    const unsigned key[] = {
        region.kind,        region.area.x,
        region.area.y,      region.area.width,
        region.area.height, region.has_error,
        is_faulty,          region.use && !region.use->frame ? region.use->kind : USER_SPRITE};
    PageRegions *usage = &painting->usage;
    size_t number;
    if (map_find(&painting->known, key, sizeof key, &number)) {
        usage->regions.items[number].use_count++;
        usage->regions.items[number].has_warning |= region.has_warning;
    } else if (usage->regions.count < MOST_REGIONS * (is_faulty ? 2U : 1U)) {
        map_keep_first(&painting->known, arena_copy(painting->arena, key, sizeof key), sizeof key,
                       usage->regions.count);
        region.use_count = 1;
        *ARRAY_PUSH(painting->arena, &usage->regions) = region;
    } else {
        usage->unlisted_count++;
    }
}

static void add_use(Painting *painting, const Use *use) {
    static const Texture as_colours = {.depth = DEPTH_16_BIT};
    const Texture *texture = &use->texture;
    Region region = {.kind = REGION_TEXELS,
                     .area = texel_area(texture),
                     .use = use,
                     .has_error = use->frame && use->frame->has_error,
                     .has_warning = use->frame && use->frame->has_warning};
    add_region(painting, region);
    if (texture->depth >= DEPTH_COUNT) {
        return;
    }
    claim(painting, region.area, texture);
    region.kind = REGION_PALETTE;
    region.area = palette_area(texture);
    region.has_error = false;
    if (region.area.width) {
        add_region(painting, region);
        claim(painting, region.area, &as_colours);
    }
}

static void add_free_areas(Painting *painting, const Script *script, Eid eid) {
    for (size_t i = 0; i < script->free_areas.count; i++) {
        const FreeLine *line = &script->free_areas.items[i];
        if (line->page == eid) {
            Area area = {line->x, line->y, line->width, line->height};
            add_region(painting, (Region){.kind = REGION_FREE, .area = area});
        }
    }
}

static bool palette_is_misplaced(const PageRegions *usage, Area palette) {
    for (size_t i = 0; i < usage->regions.count; i++) {
        const Region *other = &usage->regions.items[i];
        if (other->kind == REGION_TEXELS && areas_overlap(other->area, palette)) {
            return true;
        }
    }
    return palette.x + palette.width > PAGE_ROW_WORDS || areas_overlap(palette, header_area());
}

/* A frame's warning may be about its texels alone. */
static void clear_sound_palettes(PageRegions *usage) {
    for (size_t i = 0; i < usage->regions.count; i++) {
        Region *region = &usage->regions.items[i];
        if (region->kind == REGION_PALETTE && region->has_warning) {
            region->has_warning = palette_is_misplaced(usage, region->area);
        }
    }
}

/* Its depth and palette are unknown, so it is shown as 4-bit indices. */
static void paint_other_data(Painting *painting, unsigned word, unsigned y) {
    for (unsigned x = word * MAP_PIXELS_PER_WORD; x < (word + 1) * MAP_PIXELS_PER_WORD; x++) {
        uint8_t grey = (uint8_t)(56 + 4 * texel_get(painting->page->bytes, DEPTH_4_BIT, x, y));
        *image_at(&painting->usage.picture, x, y) = (Pixel){grey, grey, grey, 0xFF};
    }
}

UsageMap input_usage(Arena *arena, const Input *input, const Level *level) {
    UsageMap map = {.arena = arena};
    for (size_t i = 0; i < input->scripts.count; i++) {
        usage_add_script(&map, &input->scripts.items[i]);
    }
    for (size_t i = 0; level && i < level->entries.count; i++) {
        const Entry *entry = &level->entries.items[i].entry;
        if (entry->type != ENTRY_TYPE_GOOL) {
            survey_entry(&map, entry, level->game, (Span){0});
        }
    }
    return map;
}

PageRegions page_regions(Arena *arena, const Input *input, const UsageMap *map, Eid eid) {
    UseList uses = usage_of_page(map, eid);
    Painting *painting = ARENA_NEW(arena, Painting, 1);
    PageRegions *usage = &painting->usage;
    painting->arena = painting->known.arena = arena;
    painting->page = page_find(&input->pages, eid);
    usage->picture = image_new(arena, PAGE_ROW_WORDS * MAP_PIXELS_PER_WORD, PAGE_ROWS);
    for (size_t i = 0; i < input->scripts.count; i++) {
        add_free_areas(painting, &input->scripts.items[i], eid);
    }
    for (size_t i = 0; i < uses.count; i++) {
        add_use(painting, &uses.items[i]);
    }
    clear_sound_palettes(usage);
    for (unsigned y = 0; y < PAGE_ROWS; y++) {
        for (unsigned word = y ? 0 : PAGE_HEADER_WORDS; word < PAGE_ROW_WORDS; word++) {
            if (painting->is_used[y][word]) {
                usage->used_words++;
            } else if (painting->page && texel_get(painting->page->bytes, DEPTH_16_BIT, word, y)) {
                usage->other_words++;
                paint_other_data(painting, word, y);
            } else {
                usage->blank_words++;
            }
        }
    }
    return *usage;
}
