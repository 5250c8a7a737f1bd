#include "art/convert.h"

#include "tpage/page.h"

void art_cache_rest(ArtCache *cache) {
    arena_free(&cache->sheet_memory);
    cache->sheet_key = NULL;
}

static const Sheet *open_sheet(Run *run, ArtCache *cache, const ImageLine *line) {
    const ArtOptions *art = &line->art;
    ArtOptions reading = {.layer = art->layer,
                          .has_key = art->has_key,
                          .key = art->key,
                          .keep_order = art->keep_order};
    const char *key =
        arena_printf(run->arena, "%s %s", art_options_key(run->arena, &reading), line->path);
    if (cache->sheet_key && strcmp(cache->sheet_key, key) == 0) {
        cache->sheet.path = line->path;
        return &cache->sheet;
    }
    art_cache_rest(cache);
    if (!sheet_open(run, &cache->sheet_memory, line->path, art, line->path_span, &cache->sheet)) {
        return NULL;
    }
    cache->sheet_key = arena_string(&cache->sheet_memory, key);
    const Decoded *decoded = &cache->sheet.decoded;
    const Image *first = &decoded->frames.cels.items[0].bitmap->image;
    cache->pixels_read += (size_t)MAX(MAX(decoded->pixel_count, decoded->layer_pixel_count),
                                      (size_t)first->width * first->height);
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

static bool choose_colours(Diag *diag, const ImageLine *line, const Sheet *sheet, Cutter *cutter,
                           Art *art) {
    PictureSet tiles = {cutter->tiles.items, cutter->tiles.count, ink_of(line->blend)};
    bool needs_4_bits = tiles.count && tiles.items[0].width > segment_width(DEPTH_8_BIT);
    size_t colour_count = line->has_depth        ? 0
                          : line->art.keep_order ? sheet_kept_colours(sheet, tiles)
                                                 : count_colours(tiles);
    art->depth = line->has_depth                      ? line->depth
                 : needs_4_bits || colour_count <= 16 ? DEPTH_4_BIT
                                                      : DEPTH_8_BIT;
    if (line->art.keep_order) {
        return sheet_keep_order(diag, sheet, tiles, (size_t)1 << depth_bits(art->depth),
                                line->path_span, &art->palette);
    }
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
    return true;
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
        art->frames.cels.items[i].bitmap = NULL;
    }
    if (frames->glyphs) {
        art->frames.glyphs =
            arena_copy(arena, frames->glyphs, frames->cels.count * sizeof(unsigned));
    }
    for (size_t i = 0; i < frames->tags.count; i++) {
        Tag tag = frames->tags.items[i];
        tag.name = arena_string(arena, tag.name);
        *ARRAY_PUSH(arena, &art->frames.tags) = tag;
    }
}

static bool options_suit(Diag *diag, const ImageLine *line, AnimationType type) {
    if (line->art.chars && type != ANIMATION_FONT) {
        diag_report(diag, CHECK_ART, line->span, "'chars' names glyphs, which only a font has");
        diag_cure(diag, "leave it out, or put the line under #font");
        return false;
    }
    if (line->art.keep_order && line->has_depth && line->depth == DEPTH_16_BIT) {
        diag_report(diag, CHECK_ART, line->span, "at 16 bits there is no palette to keep in order");
        diag_cure(diag, "leave out 'keep_order' or 'bits'");
        return false;
    }
    return true;
}

static const Art *convert(Run *run, ArtCache *cache, const ImageLine *line, Cutter *cutter) {
    const Sheet *sheet =
        options_suit(run->diag, line, cutter->type) ? open_sheet(run, cache, line) : NULL;
    CelList frames;
    if (!sheet || !sheet_cut(run, sheet, &line->art, line->span, &frames)) {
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
    if (!choose_colours(run->diag, line, sheet, cutter, art)) {
        return NULL;
    }
    keep(cache, cutter, &frames, art);
    return art;
}

const Art *art_convert(Run *run, ArtCache *cache, const ImageLine *line, AnimationType type,
                       bool has_free_sizes) {
    const char *key =
        arena_printf(run->arena, "%d %d %d %d %d %d %s %s", line->has_depth, (int)line->depth,
                     (int)line->blend, line->dither, (int)type, has_free_sizes,
                     art_options_key(run->arena, &line->art), line->path);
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
