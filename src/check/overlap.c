#include "check/overlap.h"

#include "base/map.h"
#include "tpage/page.h"

enum { HALF_ROWS = PAGE_ROWS / 2 };

/* Palettes start and end on steps of 16 words, so one bit for each row of each step is exact. */
typedef struct {
    uint64_t texels[CLUT_COLUMNS][2];
    uint16_t reported[PAGE_ROWS];
} PageUse;

static uint64_t rows_in_half(Area area, unsigned half) {
    return bits_between(area.y, area.y + area.height, half * HALF_ROWS);
}

static bool lies_in_texels(const PageUse *use, Area palette) {
    uint64_t rows = 0;
    for (unsigned x = palette.x; x < MIN(palette.x + palette.width, PAGE_ROW_WORDS);
         x += CLUT_STEP_WORDS) {
        rows |= use->texels[x / CLUT_STEP_WORDS][palette.y / HALF_ROWS];
    }
    return rows >> palette.y % HALF_ROWS & 1;
}

static bool takes_part(const Animation *animation, const Frame *frame) {
    return !frame->has_error && frame_is_drawn(animation, frame);
}

static void mark_texels(const Animation *animation, PageUse *use) {
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        if (takes_part(animation, frame)) {
            Area area = texel_area(&frame->texture);
            uint64_t upper = rows_in_half(area, 0);
            uint64_t lower = rows_in_half(area, 1);
            unsigned end = area.width ? MIN(area.x + area.width, PAGE_ROW_WORDS) : 0;
            for (unsigned step = area.x / CLUT_STEP_WORDS; step * CLUT_STEP_WORDS < end; step++) {
                use->texels[step][0] |= upper;
                use->texels[step][1] |= lower;
            }
        }
    }
}

static void note_picture(Diag *diag, const AnimationList *animations, Eid page, Area palette) {
    for (size_t a = 0; diag->latest && a < animations->count; a++) {
        const Animation *animation = &animations->items[a];
        for (size_t i = 0; animation->eid == page && i < animation->frames.count; i++) {
            const Frame *frame = &animation->frames.items[i];
            if (takes_part(animation, frame) &&
                areas_overlap(texel_area(&frame->texture), palette)) {
                diag_note(diag, frame->span, "these are the texels");
                return;
            }
        }
    }
}

static void check_palettes(Diag *diag, const AnimationList *animations, size_t number, PageUse *use,
                           FramePlaces *warned) {
    const Animation *animation = &animations->items[number];
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        Area palette = palette_area(&frame->texture);
        /* Placement knows how much of an 8-bit palette its art uses, and has kept that clear. */
        bool is_art = !frame->written && !frame->texture.record;
        if (is_art || !takes_part(animation, frame) || !lies_in_texels(use, palette)) {
            continue;
        }
        if (!diag_allows_at(diag, CHECK_CLUT_OVERLAP, frame->span)) {
            *ARRAY_PUSH(diag->arena, warned) = (FramePlace){number, i};
        }
        uint16_t bit = (uint16_t)(1U << frame->texture.clut_x);
        if (!(use->reported[palette.y] & bit)) {
            use->reported[palette.y] |= bit;
            diag_report(diag, CHECK_CLUT_OVERLAP, frame_span(frame, FIELD_CLUT_X, FIELD_CLUT_Y),
                        "the palette at %u %u lies inside texels that are drawn",
                        frame->texture.clut_x, frame->texture.clut_y);
            diag_cure(diag, "move one of them; the palette takes words %u to %u of row %u",
                      palette.x, MIN(palette.x + palette.width, PAGE_ROW_WORDS) - 1, palette.y);
            note_picture(diag, animations, animation->eid, palette);
        }
    }
}

FramePlaces check_palette_overlap(Diag *diag, const AnimationList *animations) {
    FramePlaces warned = {0};
    Arena scratch = {0};
    Map first_user = {.arena = &scratch};
    PageUse **uses = ARENA_NEW(&scratch, PageUse *, animations->count);
    for (size_t i = 0; i < animations->count; i++) {
        const Animation *animation = &animations->items[i];
        if (animation->frames.count && !animation->has_error) {
            size_t first = map_keep_first(&first_user, &animation->eid, sizeof(Eid), i);
            uses[i] = first == i ? ARENA_NEW(&scratch, PageUse, 1) : uses[first];
            mark_texels(animation, uses[i]);
        }
    }
    for (size_t i = 0; i < animations->count; i++) {
        if (uses[i]) {
            check_palettes(diag, animations, i, uses[i], &warned);
        }
    }
    arena_free(&scratch);
    return warned;
}
