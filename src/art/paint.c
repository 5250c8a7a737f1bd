#include "art/tangle.h"

#include "base/partition.h"
#include "tpage/palette_room.h"
#include "tpage/texels.h"

/* The colours that a texture shows, in its view. */
static Picture picture_shown(Arena *arena, const uint8_t *page, const Texture *texture) {
    TextureView view = texture_view(texture);
    Picture picture = picture_new(arena, view.width, view.height);
    for (unsigned y = 0; y < view.height; y++) {
        for (unsigned x = 0; x < view.width; x++) {
            Point texel = view_texel(&view, x, y);
            *picture_at(&picture, x, y) =
                colour_refined(texture_colour_at(page, texture, texel.x, texel.y));
        }
    }
    return picture;
}

void report_too_much_paint(Diag *diag, Span span) {
    diag_report(diag, CHECK_LIMIT, span,
                "too many pictures share texels or palettes with this one");
    diag_cure(diag, "the limit is %d texels in all of them; pack new art with a script",
              LIMIT_PAINTED_TEXELS);
}

unsigned paint_room(const Painting *job, const Texture *texture) {
    Area palette = area_in_page(palette_area(texture));
    unsigned room = 0;
    while (room < palette.width && space_has(&job->rooms, palette.x + room, palette.y)) {
        room += CLUT_STEP_WORDS;
    }
    return room;
}

static void join_users(Partition *tangles, uint32_t *owners, Area area, size_t want) {
    area = area_in_page(area);
    for (size_t y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = owners + y * PAGE_ROW_WORDS + area.x;
        partition_claim(tangles, row, area.width, want);
    }
}

static Partition find_tangles(Arena *arena, Painting *job, Space *texel_words) {
    Partition tangles = partition_new(arena, job->wants.count);
    uint32_t *owners = ARENA_NEW(arena, uint32_t, PAGE_BYTES / 2);
    for (size_t i = 0; i < job->wants.count; i++) {
        Want *want = &job->wants.items[i];
        want->room = paint_room(job, &want->texture);
        space_add(texel_words, texel_area(&want->texture));
        join_users(&tangles, owners, texel_area(&want->texture), i);
        join_users(&tangles, owners, want_palette(want), i);
    }
    return tangles;
}

static bool differs_from_page(const Tangle *tangle, const Want *want, Colour colour, Point at) {
    Colour shown = texture_colour_at(tangle->before, &want->texture, at.x, at.y);
    return !colours_match(shown, colour, want_is_solid(want));
}

/* Two pictures see a texel through one palette. Returns false if neither gives way. */
static bool merge_demands(Tangle *tangle, Demand *held, Demand new, Point at) {
    const Painting *job = tangle->job;
    Colour first = (Colour)*held->colour;
    Colour second = (Colour) * new.colour;
    bool agree = colours_match(first, second, want_is_solid(held->want) || want_is_solid(new.want));
    bool takes_over =
        agree ? want_is_solid(held->want) && !want_is_solid(new.want) && !new.want->is_fixed
              : job->is_edit && !differs_from_page(tangle, held->want, first, at);
    if (takes_over) {
        held->colour = new.colour;
        held->want = new.want;
    } else if (!agree && held->want != new.want &&
               (!job->is_edit || differs_from_page(tangle, new.want, second, at))) {
        *(job->first_wins ? &tangle->result->whole : &tangle->result->one) = held->want;
        *(job->first_wins ? &tangle->result->cut : &tangle->result->other) = new.want;
        return job->first_wins;
    }
    return true;
}

/* `number` is the texel's in the tangle's list, plus one. */
static bool add_demand(Tangle *tangle, uint32_t *number, Demand demand, Point at) {
    const Want *want = demand.want;
    if (!*number) {
        Depth depth = want->texture.depth;
        *ARRAY_PUSH(tangle->arena, &tangle->texels) =
            (Texel){.x = at.x,
                    .y = at.y,
                    .depth = (uint8_t)depth,
                    .old_index = (uint8_t)texel_get(tangle->before, depth, at.x, at.y)};
        *number = (uint32_t)tangle->texels.count;
    }
    Texel *texel = &tangle->texels.items[*number - 1];
    texel->is_changed =
        texel->is_changed ||
        (!want->is_fixed &&
         (!tangle->job->is_edit || differs_from_page(tangle, want, (Colour)*demand.colour, at)));
    Demand **link = &texel->demands;
    for (; *link; link = &(*link)->next) {
        if (same_palette(&(*link)->want->texture, &want->texture)) {
            return merge_demands(tangle, *link, demand, at);
        }
    }
    *link = ARENA_NEW(tangle->arena, Demand, 1);
    **link = demand;
    texel->demand_count++;
    return true;
}

/* `numbers` has a grid for each depth. The page's header is no picture's to change. */
static bool add_demands(Tangle *tangle, uint32_t *const *numbers, Want *want) {
    Depth depth = want->texture.depth;
    TextureView view = texture_view(&want->texture);
    if (!want->picture.values) {
        want->picture = picture_shown(tangle->arena, tangle->before, &want->texture);
    }
    for (unsigned y = 0; y < view.height; y++) {
        for (unsigned x = 0; x < view.width; x++) {
            Point at = view_texel(&view, x, y);
            Demand demand = {picture_at(&want->picture, x, y), want, NULL};
            if ((at.y || at.x >= PAGE_HEADER_WORDS * texels_per_word(depth)) &&
                !add_demand(tangle, &numbers[depth][at.y * page_width(depth) + at.x], demand, at)) {
                return false;
            }
        }
    }
    return true;
}

static bool wants_meet(const Want *a, const Want *b) {
    Area texels = texel_area(&b->texture);
    return areas_overlap(want_palette(a), want_palette(b)) ||
           areas_overlap(want_palette(a), texels) ||
           areas_overlap(texel_area(&a->texture), want_palette(b));
}

static void blame(const Tangle *tangle, const Texel *texel) {
    PaintResult *result = tangle->result;
    Area word = {texel->x / texels_per_word(texel->depth), texel->y, 1, 1};
    result->fault = PAINT_ENTANGLED;
    result->one = result->other = texel->demands->want;
    for (size_t i = tangle->wants.count; i-- > 0;) {
        const Want *want = tangle->wants.items[i];
        result->other = want != result->one && wants_meet(want, result->one) ? want : result->other;
    }
    for (size_t i = tangle->wants.count; i-- > 0;) {
        const Want *want = tangle->wants.items[i];
        if (!same_palette(&want->texture, &result->one->texture) &&
            areas_overlap(texel_area(&want->texture), word)) {
            result->other = want;
        }
    }
}

/* From the way that changes least to the one that loses colours. */
static void solve(Tangle *tangle) {
    const Painting *job = tangle->job;
    bool has_fixed = tangle->wants.items[tangle->wants.count - 1]->is_fixed;
    const Texel *failed = NULL;
    if (job->is_edit || job->palette) {
        failed = tangle_paint(tangle, INDEX_AS_IT_IS);
        if (!failed) {
            return;
        }
    }
    if (!job->palette) {
        if (((job->is_edit || has_fixed) && !tangle_paint(tangle, INDEX_CHANGED)) ||
            !tangle_paint(tangle, INDEX_ALL) || !tangle_reduce(tangle)) {
            return;
        }
        failed = tangle_paint(tangle, INDEX_ALL);
    }
    if (failed) {
        blame(tangle, failed);
    }
}

static void paint_tangle(Tangle *tangle, uint32_t *const *numbers) {
    PaintResult *result = tangle->result;
    size_t texel_count = 0;
    for (size_t i = 0; i < tangle->wants.count; i++) {
        const Want *want = tangle->wants.items[i];
        TextureView view = texture_view(&want->texture);
        texel_count += (size_t)view.width * view.height;
        result->one = !result->one && want->picture.values ? want : result->one;
    }
    if (!result->one) {
        return;
    }
    if (texel_count > LIMIT_PAINTED_TEXELS) {
        result->fault = PAINT_TOO_LARGE;
        return;
    }
    ARRAY_RESERVE(tangle->arena, &tangle->texels, MIN(texel_count, PAGE_BYTES));
    for (size_t i = 0; i < tangle->wants.count; i++) {
        if (!add_demands(tangle, numbers, tangle->wants.items[i])) {
            result->fault = PAINT_OVERLAP;
            return;
        }
    }
    if (tangle->texels.count) {
        solve(tangle);
    }
}

PaintResult paint_wants(Arena *arena, Painting *job, uint8_t *page) {
    Arena scratch = {0};
    PaintResult result = {.arena = arena};
    Space texel_words = {0};
    Partition tangles = find_tangles(&scratch, job, &texel_words);
    uint32_t *numbers[DEPTH_COUNT];
    for (Depth depth = DEPTH_4_BIT; depth < DEPTH_COUNT; depth++) {
        numbers[depth] = ARENA_NEW(&scratch, uint32_t, (size_t)page_width(depth) * PAGE_ROWS);
    }
    const Tangle blank = {.job = job,
                          .result = &result,
                          .before = arena_copy(&scratch, page, PAGE_BYTES),
                          .page = page,
                          .texel_words = &texel_words,
                          .entries = arena_alloc(&scratch, PAGE_ROWS, sizeof *blank.entries)};
    const size_t *next = partition_chains(&scratch, &tangles);
    for (size_t first = 0; result.fault == PAINT_DONE && first < job->wants.count; first++) {
        if (partition_first(&tangles, first) != first) {
            continue;
        }
        Tangle tangle = blank;
        tangle.arena = &scratch;
        for (size_t i = first; i != PARTITION_END; i = next[i]) {
            *ARRAY_PUSH(&scratch, &tangle.wants) = &job->wants.items[i];
        }
        result.one = NULL;
        paint_tangle(&tangle, numbers);
    }
    arena_free(&scratch);
    return result;
}
