#include "art/convert.h"

#include "tpage/page.h"

void art_cache_rest(ArtCache *cache) {
    arena_free(&cache->sheet_memory);
    cache->sheet.path = NULL;
}

static const Sheet *open_sheet(Run *run, ArtCache *cache, const ImageLine *line) {
    if (cache->sheet.path && strcmp(cache->sheet.path, line->path) == 0) {
        return &cache->sheet;
    }
    art_cache_rest(cache);
    if (!sheet_load(run, &cache->sheet_memory, line->path, line->path_span, &cache->sheet)) {
        cache->sheet.path = NULL;
        return NULL;
    }
    cache->pixels_read +=
        (size_t)cache->sheet.decoded.image.width * cache->sheet.decoded.image.height;
    return &cache->sheet;
}

static bool frame_fits(Diag *diag, const ImageLine *line, const Cutter *cutter, const Cel *cel) {
    bool is_cut_up = cutter->type == ANIMATION_FRAGMENTS;
    unsigned widest = is_cut_up ? WIDEST_FRAGMENT_FRAME
                      : !cutter->has_free_sizes
                          ? LARGEST_SIDE
                          : segment_width(line->has_depth ? line->depth : DEPTH_4_BIT);
    unsigned tallest = cutter->has_free_sizes && !is_cut_up ? PAGE_ROWS : widest;
    if (cel->frame_width <= widest && cel->frame_height <= tallest) {
        return true;
    }
    diag_report(diag, is_cut_up ? CHECK_RANGE : CHECK_TEX_SIZE, line->path_span,
                "a frame of %u by %u is larger than %s, %u by %u", cel->frame_width,
                cel->frame_height, is_cut_up ? "fragments can reach" : "a texture can be", widest,
                tallest);
    diag_cure(diag, is_cut_up ? "scale the art down"
                              : "cut a sheet with 'size W H', or put large art under #fraganim");
    return false;
}

static bool within_budget(Diag *diag, const ArtCache *cache, const ImageLine *line) {
    if (cache->pixels_read <= LIMIT_ART_PIXELS && cache->texels_kept <= LIMIT_ART_TEXELS) {
        return true;
    }
    diag_report(diag, CHECK_LIMIT, line->span,
                "this run has more art than crashspr converts at once");
    diag_cure(diag, "the limit is %d pixels read and %d texels kept; split the work",
              LIMIT_ART_PIXELS, LIMIT_ART_TEXELS);
    return false;
}

void report_loss(Diag *diag, Span span, const char *path, const Loss *loss, size_t palette_size) {
    if (loss->squared_error) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_ART, span,
                       "reduced '%s' from %zu colours to %zu; PSNR %.1f dB", path,
                       loss->colour_count, palette_size, loss_psnr(loss));
    }
}

static void choose_colours(Diag *diag, const ImageLine *line, Cutter *cutter, Art *art) {
    PictureSet tiles = {cutter->tiles.items, cutter->tiles.count, ink_of(line->blend)};
    bool needs_4_bits = tiles.count && tiles.items[0].width > segment_width(DEPTH_8_BIT);
    art->depth = line->has_depth                              ? line->depth
                 : needs_4_bits || count_colours(tiles) <= 16 ? DEPTH_4_BIT
                                                              : DEPTH_8_BIT;
    if (art->depth != DEPTH_16_BIT) {
        Loss loss;
        art->palette = palette_choose(tiles, (size_t)1 << depth_bits(art->depth));
        palette_apply(&art->palette, tiles, line->dither, &loss);
        report_loss(diag, line->path_span, line->path, &loss, art->palette.count);
    }
    /* Frames that differ only in dropped bits are equal. */
    for (size_t t = 0; art->depth == DEPTH_16_BIT && t < tiles.count; t++) {
        for (size_t i = 0; i < (size_t)tiles.items[t].width * tiles.items[t].height; i++) {
            tiles.items[t].values[i] &= UINT16_MAX;
        }
    }
}

/* Copies what lasts out of the cutter's memory, each different tile once. */
static void keep(ArtCache *cache, const Cutter *cutter, const CelList *frames, Art *art) {
    Arena *arena = cache->arena;
    Map seen = {.arena = cutter->arena};
    for (size_t i = 0; i < cutter->pieces.count; i++) {
        Piece piece = cutter->pieces.items[i];
        if (piece.tile != NO_TILE) {
            const Picture *tile = &cutter->tiles.items[piece.tile];
            Bytes key = picture_key(cutter->arena, tile, art->depth);
            piece.tile = map_keep_first(&seen, key.data, key.size, art->tiles.count);
            if (piece.tile == art->tiles.count) {
                *ARRAY_PUSH(arena, &art->tiles) =
                    picture_part(arena, tile, 0, 0, tile->width, tile->height);
                cache->texels_kept += (size_t)tile->width * tile->height;
            }
        }
        *ARRAY_PUSH(arena, &art->pieces) = piece;
    }
    for (size_t i = 0; i < frames->cels.count; i++) {
        *ARRAY_PUSH(arena, &art->frames.cels) = frames->cels.items[i];
    }
    for (size_t i = 0; i < frames->tags.count; i++) {
        Tag tag = frames->tags.items[i];
        tag.name = arena_string(arena, tag.name);
        *ARRAY_PUSH(arena, &art->frames.tags) = tag;
    }
}

static const Art *convert(Run *run, ArtCache *cache, const ImageLine *line, Cutter *cutter) {
    const Sheet *sheet = open_sheet(run, cache, line);
    CelList frames;
    if (!sheet ||
        !sheet_select(run, sheet, line->tag, line->width, line->height, line->span, &frames)) {
        return NULL;
    }
    for (size_t i = 0; i < frames.cels.count; i++) {
        if (!frame_fits(run->diag, line, cutter, &frames.cels.items[i])) {
            return NULL;
        }
        Picture frame = cel_picture(run->arena, sheet, &frames.cels.items[i], line->blend);
        cache->pixels_read += (size_t)frame.width * frame.height;
        cut_frame(cutter, i, &frame);
    }
    Art *art = ARENA_NEW(cache->arena, Art, 1);
    choose_colours(run->diag, line, cutter, art);
    keep(cache, cutter, &frames, art);
    return art;
}

const Art *art_convert(Run *run, ArtCache *cache, const ImageLine *line, AnimationType type,
                       bool has_free_sizes) {
    const char *key = arena_printf(
        run->arena, "%u %u %d %d %d %d %d %d %zu %s%s", line->width, line->height, line->has_depth,
        (int)line->depth, (int)line->blend, line->dither, (int)type, has_free_sizes,
        line->tag ? strlen(line->tag) + 1 : 0, line->tag ? line->tag : "", line->path);
    size_t number;
    cache->known.arena = cache->arena;
    if (map_find(&cache->known, key, strlen(key), &number)) {
        return cache->results.items[number];
    }
    if (!within_budget(run->diag, cache, line)) {
        return NULL;
    }
    Run *scratch = run_new(run);
    Cutter cutter = {.arena = scratch->arena, .type = type, .has_free_sizes = has_free_sizes};
    const Art *art = convert(scratch, cache, line, &cutter);
    run_absorb(run, scratch);
    if (art) {
        map_keep_first(&cache->known, arena_string(cache->arena, key), strlen(key),
                       cache->results.count);
        *ARRAY_PUSH(cache->arena, &cache->results) = art;
    }
    return art;
}
