#include "art/tangle.h"

#include "tpage/texels.h"

#include <stdlib.h>

static PaletteEntry first_state(const Tangle *tangle, const Want *want, unsigned index) {
    const Painting *job = tangle->job;
    Area word = palette_area(&want->texture);
    word = (Area){word.x + index, word.y, 1, 1};
    Colour colour = (Colour)texel_get(tangle->before, DEPTH_16_BIT, word.x, word.y);
    if (word.x >= PAGE_ROW_WORDS || areas_overlap(word, header_area())) {
        return (PaletteEntry){colour, ENTRY_SET};
    }
    if (space_has(tangle->texel_words, word.x, word.y)) {
        return (PaletteEntry){colour, job->is_edit ? ENTRY_SET : ENTRY_BARRED};
    }
    if (job->palette && !job->keep_palette && index < job->palette->count) {
        return (PaletteEntry){job->palette->colours[index], ENTRY_SET};
    }
    return (PaletteEntry){colour, job->keep_palette ? ENTRY_SET : ENTRY_FREE};
}

/* Frames of one animation mostly have one palette, which need not be gone through for each. */
static bool repeats_palette(const Tangle *tangle, size_t number) {
    const Want *want = tangle->wants.items[number];
    const Want *last = number ? tangle->wants.items[number - 1] : NULL;
    return last && last->texture.depth == want->texture.depth &&
           entries_of(tangle, last) == entries_of(tangle, want);
}

void tangle_reset_entries(Tangle *tangle) {
    for (size_t i = 0; i < tangle->wants.count; i++) {
        const Want *want = tangle->wants.items[i];
        unsigned count = repeats_palette(tangle, i) ? 0 : palette_area(&want->texture).width;
        for (unsigned index = 0; index < count; index++) {
            entries_of(tangle, want)[index] = first_state(tangle, want, index);
        }
    }
}

enum { MISFIT = UINT16_MAX };

/* How many free entries the texel would take with this index. */
static unsigned cost_of(const Tangle *tangle, const Texel *texel, unsigned index) {
    unsigned cost = 0;
    for (const Demand *demand = texel->demands; demand; demand = demand->next) {
        PaletteEntry entry = entries_of(tangle, demand->want)[index];
        bool is_loose = entry.state == ENTRY_LOOSE || want_is_solid(demand->want);
        if (entry.state == ENTRY_FREE) {
            cost++;
        } else if (entry.state == ENTRY_BARRED ||
                   !colours_match(entry.colour, (Colour)*demand->colour, is_loose)) {
            return MISFIT;
        }
    }
    return cost;
}

/* A solid texture's retouched colour keeps its STP bit, which the picture could not show. */
static Colour colour_to_store(const Tangle *tangle, const Demand *demand, Colour old) {
    Colour colour = (Colour)*demand->colour;
    bool keeps_bit = tangle->job->is_edit && want_is_solid(demand->want) && old != COLOUR_STP;
    return keeps_bit && colour != COLOUR_CLEAR ? colour | (old & COLOUR_STP) : colour;
}

static bool settle(Tangle *tangle, Texel *texel, unsigned index) {
    if (cost_of(tangle, texel, index) == MISFIT) {
        return false;
    }
    for (const Demand *demand = texel->demands; demand; demand = demand->next) {
        PaletteEntry *entry = &entries_of(tangle, demand->want)[index];
        bool is_solid = want_is_solid(demand->want);
        if (entry->state == ENTRY_FREE || (entry->state == ENTRY_LOOSE && !is_solid)) {
            *entry = (PaletteEntry){colour_to_store(tangle, demand, entry->colour),
                                    is_solid ? ENTRY_LOOSE : ENTRY_SET};
        }
    }
    texel->index = (uint8_t)index;
    return texel->is_settled = true;
}

static bool settle_anywhere(Tangle *tangle, Texel *texel, unsigned likely) {
    unsigned room = 1U << depth_bits(texel->depth);
    for (const Demand *demand = texel->demands; demand; demand = demand->next) {
        room = MIN(room, demand->want->room);
    }
    unsigned best = likely;
    unsigned least = likely < room && cost_of(tangle, texel, likely) == 0 ? 0 : MISFIT;
    for (unsigned index = 0; least && index < room; index++) {
        unsigned cost = cost_of(tangle, texel, index);
        best = cost < least ? index : best;
        least = MIN(least, cost);
    }
    return least != MISFIT && settle(tangle, texel, best);
}

/* The hardest first: those that reach the fewest entries, then those under most palettes. Among
 * equals the colours ascend, as in a palette that #image makes. */
static uint64_t rank_of(const Texel *texel) {
    return (uint64_t)texel->depth << 56 | (uint64_t)(UINT16_MAX - texel->demand_count) << 40 |
           (uint64_t)(Colour)*texel->demands->colour << 24 | (uint64_t)texel->y << 10 | texel->x;
}

static int by_rank(const void *left, const void *right) {
    uint64_t a = rank_of(left);
    uint64_t b = rank_of(right);
    return (a > b) - (a < b);
}

static unsigned given_index(const Texel *texel) {
    const Want *want = texel->demands->want;
    return want->indices.values
               ? want->indices.values[texel->demands->colour - want->picture.values]
               : texel->old_index;
}

static const Texel *choose_indices(Tangle *tangle, Indexing indexing) {
    tangle_reset_entries(tangle);
    if (indexing != INDEX_AS_IT_IS) {
        qsort(tangle->texels.items, tangle->texels.count, sizeof(Texel), by_rank);
    }
    for (size_t i = 0; i < tangle->texels.count; i++) {
        Texel *texel = &tangle->texels.items[i];
        bool stays =
            indexing == INDEX_AS_IT_IS || (indexing == INDEX_CHANGED && !texel->is_changed);
        texel->is_settled = texel->depth == DEPTH_16_BIT;
        if (!texel->is_settled && stays && !settle(tangle, texel, given_index(texel))) {
            return texel;
        }
    }
    unsigned likely = 0;
    for (size_t i = 0; i < tangle->texels.count; i++) {
        Texel *texel = &tangle->texels.items[i];
        if (!texel->is_settled && !settle_anywhere(tangle, texel, likely)) {
            return texel;
        }
        likely = texel->index;
    }
    return NULL;
}

static void write_palettes(const Tangle *tangle) {
    for (size_t i = 0; i < tangle->wants.count; i++) {
        const Want *want = tangle->wants.items[i];
        Area area = palette_area(&want->texture);
        for (unsigned index = 0; !repeats_palette(tangle, i) && index < want->room; index++) {
            PaletteEntry entry = entries_of(tangle, want)[index];
            if (entry.state == ENTRY_LOOSE || entry.state == ENTRY_SET) {
                texel_set(tangle->page, DEPTH_16_BIT, area.x + index, area.y, entry.colour);
            }
        }
    }
}

/* The same bits may be texels of two depths, so one that stays must not undo one that changes. */
static void write_texels(const Tangle *tangle) {
    for (size_t i = 0; i < tangle->texels.count; i++) {
        const Texel *texel = &tangle->texels.items[i];
        unsigned old = texel_get(tangle->before, texel->depth, texel->x, texel->y);
        unsigned value = texel->depth == DEPTH_16_BIT
                             ? colour_to_store(tangle, texel->demands, (Colour)old)
                             : texel->index;
        if (value != old) {
            texel_set(tangle->page, texel->depth, texel->x, texel->y, value);
        }
    }
}

static const Texel *read_back(const Tangle *tangle) {
    for (size_t i = 0; i < tangle->texels.count; i++) {
        const Texel *texel = &tangle->texels.items[i];
        for (const Demand *demand = texel->demands; demand; demand = demand->next) {
            Colour shown =
                texture_colour_at(tangle->page, &demand->want->texture, texel->x, texel->y);
            if (!colours_match(shown, (Colour)*demand->colour, want_is_solid(demand->want))) {
                return texel;
            }
        }
    }
    return NULL;
}

static void restore(const Tangle *tangle, Area area) {
    for (size_t y = area.y; y < area.y + area.height; y++) {
        size_t at = y * PAGE_ROW_BYTES + (size_t)area.x * 2;
        memcpy(tangle->page + at, tangle->before + at, (size_t)area.width * 2);
    }
}

const Texel *tangle_paint(Tangle *tangle, Indexing indexing) {
    const Texel *failed = choose_indices(tangle, indexing);
    if (failed) {
        return failed;
    }
    write_palettes(tangle);
    write_texels(tangle);
    failed = read_back(tangle);
    for (size_t i = 0; failed && i < tangle->wants.count; i++) {
        const Want *want = tangle->wants.items[i];
        restore(tangle, area_in_page(texel_area(&want->texture)));
        restore(tangle, want_palette(want));
    }
    return failed;
}
