#include "art/placement.h"

#include "tpage/texels.h"

typedef struct {
    Arena *arena;
    const Site *site;
    const uint8_t *page;
    const UseList *uses;
    /* Frames mostly come in their old order, so each search starts where the last one ended. */
    size_t next_use;
    /* For each request, the textures that show its tiles already, or NULL. */
    Texture **present;
    size_t present_count;
} Placer;

/* Crash 2/3 records have corners where the canvas has an orientation. */
static bool restate(const Site *site, const Texture *shown, Texture *texture) {
    Point wanted[CORNER_COUNT];
    Point corners[CORNER_COUNT];
    *texture = *shown;
    texture->has_corners = false;
    if (!texture_corners(shown, wanted) || shown->x % texels_per_word(shown->depth)) {
        return false;
    }
    for (size_t i = 0; i < (site->may_turn ? QUAD_ORIENTATION_COUNT : 1); i++) {
        texture->orientation = quad_orientation(i);
        texture_corners(texture, corners);
        if (memcmp(corners, wanted, sizeof corners) == 0) {
            return texture_is_reachable(texture) && !texture_crosses_segment(texture);
        }
    }
    return false;
}

static bool shows(const uint8_t *page, const Texture *texture, const Art *art,
                  const Picture *tile) {
    TextureView view = texture_view(texture);
    Area palette = palette_area(texture);
    bool is_same = view.width == tile->width && view.height == tile->height;
    for (unsigned i = 0; is_same && i < art->palette.count; i++) {
        is_same =
            texel_get(page, DEPTH_16_BIT, palette.x + i, palette.y) == art->palette.colours[i];
    }
    for (unsigned y = 0; is_same && y < tile->height; y++) {
        for (unsigned x = 0; is_same && x < tile->width; x++) {
            Point texel = view_texel(&view, x, y);
            is_same = texel_get(page, texture->depth, texel.x, texel.y) == *picture_at(tile, x, y);
        }
    }
    return is_same;
}

/* Fills `textures[number]`. All tiles of one art must have the same palette. */
static bool find_tile(Placer *placer, const ArtRequest *request, size_t number, Texture *textures) {
    const Art *art = request->art;
    Texture *found = &textures[number];
    for (size_t tried = 0; tried < placer->uses->count; tried++) {
        const Use *use = &placer->uses->items[placer->next_use++ % placer->uses->count];
        if (use->entry == request->entry && use->animation == request->animation &&
            use->texture.depth == art->depth && restate(placer->site, &use->texture, found) &&
            found->clut_x == textures->clut_x && found->clut_y == textures->clut_y &&
            !space_meets(&placer->site->written, texel_area(found)) &&
            shows(placer->page, found, art, &art->tiles.items[number])) {
            return true;
        }
    }
    return false;
}

static Texture *find_art(Placer *placer, const ArtRequest *request) {
    Texture *textures = ARENA_NEW(placer->arena, Texture, request->art->tiles.count + 1);
    for (size_t i = 0; i < request->art->tiles.count; i++) {
        if (!find_tile(placer, request, i, textures)) {
            return NULL;
        }
    }
    return textures;
}

static size_t end_of_script(const Site *site, size_t first) {
    size_t end = first + 1;
    while (end < site->requests.count &&
           site->requests.items[end].entry == site->requests.items[first].entry) {
        end++;
    }
    return end;
}

/* A script's art stays as a whole or not at all, so that one changed script on a page of its own is
 * laid out as if it were new. */
static void find_present_art(Placer *placer) {
    const Site *site = placer->site;
    placer->present = ARENA_NEW(placer->arena, Texture *, site->requests.count);
    for (size_t first = 0, end; placer->uses->count && first < site->requests.count; first = end) {
        end = end_of_script(site, first);
        bool is_present = placer->page != NULL;
        for (size_t i = first; is_present && i < end; i++) {
            placer->present[i] = find_art(placer, &site->requests.items[i]);
            is_present = placer->present[i] != NULL;
        }
        for (size_t i = first; !is_present && i < end; i++) {
            placer->present[i] = NULL;
        }
        placer->present_count += is_present ? end - first : 0;
    }
}

typedef enum { KEEP_NOTHING, KEEP_WITHIN_FREE, KEEP_ALL } Keeping;

static bool may_stay(const Placer *placer, size_t number, Keeping keeping) {
    const ArtRequest *request = &placer->site->requests.items[number];
    const Texture *textures = placer->present[number];
    bool stays = textures && keeping != KEEP_NOTHING;
    bool is_bound = keeping == KEEP_WITHIN_FREE && request->has_free_lines;
    for (size_t i = 0; stays && is_bound && i < request->art->tiles.count; i++) {
        Area palette = palette_area(&textures[i]);
        palette.width = (unsigned)request->art->palette.count;
        stays = space_covers(&placer->site->offered, texel_area(&textures[i])) &&
                space_covers(&placer->site->offered, palette);
    }
    return stays;
}

static void keep_art(Placement *placement, const Art *art, const Texture *textures,
                     PlacedArt *placed, Space *taken) {
    Canvas *canvas = &placement->canvas;
    placed->uses = ARENA_NEW(canvas->arena, TileUse, art->tiles.count + 1);
    for (size_t i = 0; i < art->tiles.count; i++) {
        placed->uses[i] = canvas_keep_tile(canvas, &art->tiles.items[i], &textures[i]);
        space_add_texture(taken, &textures[i]);
    }
    if (art->tiles.count && art->palette.count) {
        placed->palette = canvas_keep_palette(canvas, art, textures);
    }
}

static void add_art(Canvas *canvas, const Art *art, PlacedArt *placed) {
    placed->palette = canvas_add_palette(canvas, art);
    placed->uses = ARENA_NEW(canvas->arena, TileUse, art->tiles.count + 1);
    for (size_t i = 0; i < art->tiles.count; i++) {
        placed->uses[i] = canvas_add_tile(canvas, &art->tiles.items[i], art->depth);
    }
}

/* Places what is left of the requests that may, or may not, go where others are. */
static bool place_rest(const Site *site, Placement *placement, bool may_share, Space space,
                       Space *taken) {
    for (size_t i = 0; i < site->requests.count; i++) {
        if (!placement->arts[i].uses && site->requests.items[i].may_share == may_share) {
            add_art(&placement->canvas, site->requests.items[i].art, &placement->arts[i]);
        }
    }
    space_take_all(&space, taken);
    placement->room = space_size(&space);
    Space left = space;
    if (!canvas_arrange(&placement->canvas, &left)) {
        return false;
    }
    space_take_all(&space, &left);
    space_add_all(taken, &space);
    return true;
}

static Placement *attempt(const Placer *placer, Keeping keeping, Space space) {
    const Site *site = placer->site;
    Placement *placement = ARENA_NEW(placer->arena, Placement, 1);
    placement->canvas = (Canvas){
        .arena = placer->arena, .eid = site->page, .game = site->game, .may_turn = site->may_turn};
    placement->arts = ARENA_NEW(placer->arena, PlacedArt, site->requests.count);
    Space taken = site->written;
    space_add(&taken, header_area());
    for (size_t i = 0; i < site->requests.count; i++) {
        if (may_stay(placer, i, keeping)) {
            keep_art(placement, site->requests.items[i].art, placer->present[i],
                     &placement->arts[i], &taken);
        }
    }
    if (!site->is_shared && !site->has_free_lines) {
        placement->cleared = site->own;
        space_take_all(&placement->cleared, &taken);
        space_take_all(&placement->cleared, &site->others);
    }
    Space wider = space;
    space_add_all(&wider, &site->seized);
    placement->fits = place_rest(site, placement, false, space, &taken) &&
                      place_rest(site, placement, true, wider, &taken);
    return placement;
}

uint8_t *placement_paint(Arena *arena, const Placement *placement, const uint8_t *page) {
    uint8_t *bytes = page ? arena_copy(arena, page, PAGE_BYTES) : arena_alloc(arena, PAGE_BYTES, 1);
    space_write(&placement->cleared, (Bytes){0}, bytes);
    canvas_paint(&placement->canvas, bytes);
    return bytes;
}

/* The page may be just what this art makes of a new one, as when it comes from an earlier compile.
 */
static Placement *recognise(const Placer *placer) {
    Arena scratch = {0};
    Space everything = {0};
    space_add(&everything, page_area());
    Placement *fresh = attempt(placer, KEEP_NOTHING, everything);
    if (fresh->fits) {
        Space changes = space_of_changes(placer->page, placement_paint(&scratch, fresh, NULL));
        fresh->fits = space_size(&changes) == 0;
    }
    arena_free(&scratch);
    return fresh->fits ? fresh : NULL;
}

Placement *place_art(Arena *arena, const Site *site, const uint8_t *page, const UseList *uses) {
    Placer placer = {.arena = arena, .site = site, .page = page, .uses = uses};
    find_present_art(&placer);
    Placement *placement = NULL;
    Space space = site->offered;
    space_take_all(&space, &site->others);
    if (site->has_free_lines) {
        placement = attempt(&placer, KEEP_WITHIN_FREE, space);
    } else if (!site->is_shared) {
        space_add(&space, page_area());
    } else if (page && placer.present_count < site->requests.count) {
        placement = recognise(&placer);
    }
    space_add_all(&space, &site->own);
    space_take_all(&space, &site->others);
    if (!placement || (!placement->fits && space_size(&site->own))) {
        placement = attempt(&placer, KEEP_ALL, space);
    }
    if (!placement->fits && placer.present_count) {
        placement = attempt(&placer, KEEP_NOTHING, space);
    }
    if (placer.present_count == site->requests.count) {
        placement->cleared = (Space){0};
    }
    return placement;
}
