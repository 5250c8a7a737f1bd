#include "art/tangle.h"

#include "art/sheet.h"
#include "tpage/palette_room.h"

enum { FEWEST_CHOSEN = 4 };

static void reserve_fixed_colours(Tangle *tangle) {
    for (size_t i = 0; i < tangle->texels.count; i++) {
        const Texel *texel = &tangle->texels.items[i];
        for (const Demand *demand = texel->demands; demand; demand = demand->next) {
            if (demand->want->is_fixed && texel->depth != DEPTH_16_BIT) {
                entries_of(tangle, demand->want)[texel->old_index].state = ENTRY_SET;
            }
        }
    }
}

/* The pixels whose colours the palette lacks so far. */
static Picture pixels_beyond(Arena *arena, PictureSet pictures, const Palette *palette) {
    bool *is_held = ARENA_NEW(arena, bool, COLOUR_COUNT);
    ARRAY_OF(FineColour) rest = {0};
    for (size_t i = 0; i < palette->count; i++) {
        is_held[palette->colours[i]] = true;
    }
    for (size_t p = 0; p < pictures.count; p++) {
        const Picture *picture = &pictures.items[p];
        for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
            if (!is_held[(Colour)picture->values[i]]) {
                *ARRAY_PUSH(arena, &rest) = picture->values[i];
            }
        }
    }
    return (Picture){(unsigned)rest.count, 1, rest.items};
}

/* What the entries hold already, and in the free ones the best colours for the rest. */
static Palette fill_palette(Arena *scratch, PaletteEntry *entries, unsigned room,
                            PictureSet pictures) {
    Palette palette = {0};
    size_t free_count = 0;
    for (unsigned i = 0; i < room; i++) {
        free_count += entries[i].state == ENTRY_FREE;
        if (entries[i].state == ENTRY_SET) {
            palette.colours[palette.count++] = entries[i].colour;
        }
    }
    if (free_count == 0) {
        return palette;
    }
    Picture rest = pixels_beyond(scratch, pictures, &palette);
    Palette chosen =
        palette_choose((PictureSet){&rest, 1, pictures.ink}, MAX(free_count, FEWEST_CHOSEN));
    for (unsigned i = 0, next = 0; i < room && next < chosen.count; i++) {
        if (entries[i].state == ENTRY_FREE) {
            entries[i] = (PaletteEntry){chosen.colours[next++], ENTRY_SET};
            palette.colours[palette.count++] = entries[i].colour;
        }
    }
    return palette;
}

static bool reduce_together(Tangle *tangle, Reduction *reduction) {
    Arena scratch = {0};
    const Want *first = reduction->wants.items[0];
    PictureSet pictures = {ARENA_NEW(&scratch, Picture, reduction->wants.count), 0, INK_SOLID};
    for (; pictures.count < reduction->wants.count; pictures.count++) {
        const Want *want = reduction->wants.items[pictures.count];
        pictures.items[pictures.count] = want->picture;
        pictures.ink = MAX(pictures.ink, ink_of(want->texture.blend));
    }
    Palette palette = fill_palette(&scratch, entries_of(tangle, first), first->room, pictures);
    reduction->palette_size = palette.count;
    bool is_possible = palette_apply(&palette, pictures, tangle->job->dither, &reduction->loss);
    for (size_t p = 0; is_possible && p < pictures.count; p++) {
        const Picture *picture = &pictures.items[p];
        for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
            picture->values[i] = palette.colours[picture->values[i]];
        }
    }
    arena_free(&scratch);
    return is_possible;
}

/* Gathers the wants that have the palette of number `first`. */
static Reduction sharers_of(const Tangle *tangle, size_t first, bool *is_done) {
    Reduction reduction = {0};
    for (size_t i = first; i < tangle->wants.count; i++) {
        const Want *want = tangle->wants.items[i];
        if (!want->is_fixed && same_palette(&want->texture, &tangle->wants.items[first]->texture)) {
            *ARRAY_PUSH(tangle->result->arena, &reduction.wants) = want;
            is_done[i] = true;
        }
    }
    return reduction;
}

/* 4-bit palettes come first: an 8-bit one that covers them can use their colours too. */
bool tangle_reduce(Tangle *tangle) {
    PaintResult *result = tangle->result;
    bool *is_done = ARENA_NEW(tangle->arena, bool, tangle->wants.count);
    tangle_reset_entries(tangle);
    reserve_fixed_colours(tangle);
    for (Depth depth = DEPTH_4_BIT; depth <= DEPTH_8_BIT; depth++) {
        for (size_t i = 0; i < tangle->wants.count; i++) {
            const Want *want = tangle->wants.items[i];
            if (is_done[i] || want->is_fixed || want->texture.depth != depth) {
                continue;
            }
            Reduction reduction = sharers_of(tangle, i, is_done);
            if (!reduce_together(tangle, &reduction)) {
                result->fault = PAINT_NO_COLOUR;
                result->one = result->other = want;
                return false;
            }
            if (reduction.loss.squared_error) {
                *ARRAY_PUSH(result->arena, &result->reductions) = reduction;
            }
        }
    }
    return true;
}
