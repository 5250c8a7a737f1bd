#include "art/page_pictures.h"

#include "art/sheet.h"
#include "base/partition.h"
#include "tpage/palette_room.h"
#include "tpage/texels.h"

#include <stdlib.h>

enum { GRID_WIDTH = 4 * PAGE_ROW_WORDS };

typedef struct {
    Arena *arena;
    const UseList *uses;
    Partition groups;
    /* For each texel the last use of the present palette that covers it, plus one. */
    uint32_t *grid;
    /* In step with the uses; only that of a group's first is filled. */
    PagePicture *pictures;
} Grouper;

static TexelBox box_of(const Texture *texture) {
    unsigned width = texture->depth < DEPTH_COUNT ? page_width(texture->depth) : 0;
    unsigned x = MIN(texture->x, width);
    unsigned y = MIN(texture->y, (unsigned)PAGE_ROWS);
    return (TexelBox){x, y, MIN(texture->width, width - x), MIN(texture->height, PAGE_ROWS - y)};
}

static TexelBox box_round(TexelBox a, TexelBox b) {
    unsigned x = MIN(a.x, b.x);
    unsigned y = MIN(a.y, b.y);
    return (TexelBox){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                      MAX(a.y + a.height, b.y + b.height) - y};
}

static int by_texture(const void *left, const void *right) {
    const Use *a = *(const Use *const *)left;
    const Use *b = *(const Use *const *)right;
    TextureKey keys[] = {texture_key(&a->texture), texture_key(&b->texture)};
    int order = memcmp(&keys[0], &keys[1], sizeof keys[0]);
    return order ? order : (a > b) - (a < b);
}

static uint32_t *row_of(const Grouper *grouper, unsigned y) {
    return grouper->grid + (size_t)y * GRID_WIDTH;
}

static bool group_has(Grouper *grouper, size_t first, unsigned x, unsigned y) {
    uint32_t owner = row_of(grouper, y)[x];
    return owner && partition_first(&grouper->groups, owner - 1) == first;
}

static bool run_is_whole(Grouper *grouper, size_t first, TexelBox run) {
    bool is_whole = run.y < PAGE_ROWS;
    for (unsigned x = run.x; is_whole && x < run.x + run.width; x++) {
        is_whole = group_has(grouper, first, x, run.y);
    }
    return is_whole;
}

/* Moves the group's texels from the grid into rectangles, each as wide and then as tall as it can
 * be. */
static void take_rectangles(Grouper *grouper, size_t first, TexelBox box, PictureLine *line) {
    for (unsigned y = box.y; y < box.y + box.height; y++) {
        for (unsigned x = box.x; x < box.x + box.width; x++) {
            TexelBox run = {x, y, 0, 1};
            while (x + run.width < box.x + box.width &&
                   group_has(grouper, first, x + run.width, y)) {
                run.width++;
            }
            if (run.width == 0) {
                continue;
            }
            for (; run_is_whole(grouper, first, run); run.y++) {
                memset(row_of(grouper, run.y) + x, 0, run.width * sizeof(uint32_t));
            }
            *ARRAY_PUSH(grouper->arena, &line->rectangles) = (TexelBox){x, y, run.width, run.y - y};
        }
    }
}

static void group_palette(Grouper *grouper, const Use *const *uses, size_t count, TexelBox *boxes) {
    const Use *all = grouper->uses->items;
    for (size_t i = 0; i < count; i++) {
        TexelBox box = boxes[uses[i] - all];
        for (unsigned y = box.y; y < box.y + box.height; y++) {
            partition_claim(&grouper->groups, row_of(grouper, y) + box.x, box.width,
                            (size_t)(uses[i] - all));
        }
    }
    memset(grouper->grid, 0,
           sizeof(uint32_t) * PAGE_HEADER_WORDS * texels_per_word(uses[0]->texture.depth));
    for (size_t i = 0; i < count; i++) {
        size_t first = partition_first(&grouper->groups, (size_t)(uses[i] - all));
        boxes[first] = box_round(boxes[first], boxes[uses[i] - all]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t number = (size_t)(uses[i] - all);
        if (partition_first(&grouper->groups, number) == number) {
            take_rectangles(grouper, number, boxes[number], &grouper->pictures[number].line);
        }
    }
}

/* Of several users, the one whose blending makes most of the STP bit decides the file's alpha. */
static void add_use(Arena *arena, PagePicture *picture, Eid page, const Use *use) {
    TextureKey key = texture_key(&use->texture);
    PictureLine *line = &picture->line;
    Blend blend = use->texture.blend == BLEND_ADD_QUARTER ? BLEND_ADD : use->texture.blend;
    line->blend = !picture->uses.count || ink_of(blend) > ink_of(line->blend) ? blend : line->blend;
    line->page = page;
    line->depth = key.depth;
    line->clut_x = (uint8_t)key.clut_x;
    line->clut_y = (uint8_t)key.clut_y;
    *ARRAY_PUSH(arena, &picture->uses) = use;
}

PagePictures page_pictures(Arena *arena, Eid page, const UseList *uses) {
    Arena scratch = {0};
    Grouper grouper = {arena, uses, partition_new(&scratch, uses->count),
                       ARENA_NEW(&scratch, uint32_t, (size_t)GRID_WIDTH * PAGE_ROWS),
                       ARENA_NEW(&scratch, PagePicture, uses->count)};
    TexelBox *boxes = ARENA_NEW(&scratch, TexelBox, uses->count);
    const Use **sorted = ARENA_NEW(&scratch, const Use *, uses->count);
    size_t count = 0;
    for (size_t i = 0; i < uses->count; i++) {
        boxes[i] = box_of(&uses->items[i].texture);
        sorted[count] = &uses->items[i];
        count += boxes[i].width && boxes[i].height;
    }
    qsort((void *)sorted, count, sizeof(const Use *), by_texture);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && same_palette(&sorted[first]->texture, &sorted[end]->texture)) {
            end++;
        }
        group_palette(&grouper, sorted + first, end - first, boxes);
    }
    PagePictures pictures = {0};
    for (size_t i = 0; i < uses->count; i++) {
        add_use(arena, &grouper.pictures[partition_first(&grouper.groups, i)], page,
                &uses->items[i]);
    }
    for (size_t i = 0; i < uses->count; i++) {
        if (grouper.pictures[i].line.rectangles.count) {
            *ARRAY_PUSH(arena, &pictures) = grouper.pictures[i];
        }
    }
    arena_free(&scratch);
    return pictures;
}

TexelBox picture_box(const PictureLine *line) {
    TexelBox box = line->rectangles.items[0];
    for (size_t i = 1; i < line->rectangles.count; i++) {
        box = box_round(box, line->rectangles.items[i]);
    }
    return box;
}

size_t picture_texel_count(const PictureLine *line) {
    uint64_t count = 0;
    for (size_t i = 0; i < line->rectangles.count; i++) {
        count += (uint64_t)line->rectangles.items[i].width * line->rectangles.items[i].height;
    }
    return (size_t)MIN(count, UINT32_MAX);
}

Texture picture_texture(const PictureLine *line, TexelBox rectangle) {
    return (Texture){.depth = (uint8_t)line->depth,
                     .blend = (uint8_t)line->blend,
                     .clut_x = line->clut_x,
                     .clut_y = line->clut_y,
                     .x = (uint16_t)rectangle.x,
                     .y = (uint16_t)rectangle.y,
                     .width = (uint16_t)rectangle.width,
                     .height = (uint16_t)rectangle.height};
}

Image picture_image(Arena *arena, const PictureLine *line, const uint8_t *page) {
    TexelBox box = picture_box(line);
    Texture texture = picture_texture(line, box);
    Image image = image_new(arena, box.width, box.height);
    Ink ink = ink_of(line->blend);
    for (size_t i = 0; i < line->rectangles.count; i++) {
        TexelBox part = line->rectangles.items[i];
        for (unsigned y = part.y; y < part.y + part.height; y++) {
            for (unsigned x = part.x; x < part.x + part.width; x++) {
                *image_at(&image, x - box.x, y - box.y) =
                    pixel_from_colour(texture_colour_at(page, &texture, x, y), ink);
            }
        }
    }
    return image;
}

/* In additive art, an export marks a texel that does not blend by its alpha and by low bits. These
 * files all come from an export, so the alpha is enough, and survives a change of colour. */
FineColour picture_colour(const PictureLine *line, Pixel pixel) {
    Ink ink = ink_of(line->blend);
    bool is_marked = ink == INK_LIGHT && pixel.alpha == pixel_from_colour(1, ink).alpha;
    return colour_from_pixel(pixel, is_marked ? INK_HALF : ink);
}

uint64_t picture_digest(const PictureLine *line, const Image *image) {
    Ink ink = ink_of(line->blend);
    uint64_t digest = (uint64_t)image->width << 32 | image->height;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        Pixel pixel = pixel_from_colour((Colour)picture_colour(line, image->pixels[i]), ink);
        digest = (digest ^ ((uint32_t)pixel.red << 24 | (uint32_t)pixel.green << 16 |
                            (uint32_t)pixel.blue << 8 | pixel.alpha)) *
                 0x9E3779B97F4A7C15U;
        digest = (digest ^ digest >> 32) + 1;
    }
    return digest;
}

uint64_t picture_digest_in(const PictureLine *line, const uint8_t *page) {
    Arena scratch = {0};
    Image image = picture_image(&scratch, line, page);
    uint64_t digest = picture_digest(line, &image);
    arena_free(&scratch);
    return digest;
}
