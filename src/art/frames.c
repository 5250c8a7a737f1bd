#include "art/frames.h"

/* Past this an entry is too large many times over, and more frames would only fill memory. */
enum { MOST_FRAMES = 4 * LIMIT_IMAGE_FRAMES };

static Frame frame_of(const Canvas *canvas, const Import *import, const Piece *piece) {
    const ImageLine *line = import->line;
    Frame frame = {.advance = piece->advance,
                   .rise = piece->rise,
                   .x1 = piece->x1,
                   .y1 = piece->y1,
                   .x2 = piece->x2,
                   .y2 = piece->y2,
                   .is_blank = piece->tile == NO_TILE,
                   .span = line->span};
    if (frame.is_blank) {
        frame.texture = texture_blank_glyph(game_info(canvas->game)->has_cells);
        return frame;
    }
    frame.texture = (Texture){
        .red = line->red, .green = line->green, .blue = line->blue, .blend = (uint8_t)line->blend};
    canvas_locate(canvas, import->uses[piece->tile], import->palette, &frame.texture);
    return frame;
}

static size_t most_pieces_in_a_frame(const Art *art) {
    size_t most = 0;
    for (size_t i = 0, run = 0; i < art->pieces.count; i++) {
        run = i && art->pieces.items[i].frame == art->pieces.items[i - 1].frame ? run + 1 : 1;
        most = MAX(most, run);
    }
    return most;
}

static bool settle_fragment_count(Diag *diag, const Import *imports, size_t count,
                                  Animation *animation) {
    size_t needed = 0;
    for (size_t i = 0; i < count; i++) {
        needed = MAX(needed, most_pieces_in_a_frame(imports[i].art));
    }
    if (animation->fragments_per_frame == 0 && animation->frames.count == 0) {
        animation->fragments_per_frame = (uint32_t)needed;
    }
    bool splits_a_frame = false;
    for (size_t i = 0; animation->fragments_per_frame && i < count; i++) {
        splits_a_frame |= imports[i].line->position % animation->fragments_per_frame != 0;
    }
    if (animation->fragments_per_frame >= needed && !splits_a_frame) {
        return true;
    }
    diag_report(diag, CHECK_FRAG_COUNT, animation->span,
                splits_a_frame ? "the art, with %zu fragments in a frame, starts in the middle of "
                                 "a frame of #frag lines"
                               : "the art needs %zu fragments in a frame",
                needed);
    diag_cure(diag,
              "write %zu or more after the page, or, with no #frag lines, leave the number out",
              needed);
    return false;
}

static void add_timing(Arena *arena, const Art *art, Animation *animation) {
    size_t first = animation_frame_count(animation);
    for (size_t i = 0; i < art->frames.tags.count; i++) {
        Tag tag = art->frames.tags.items[i];
        tag.first += first;
        tag.last += first;
        *ARRAY_PUSH(arena, &animation->tags) = tag;
    }
    while (animation->durations.count < first) {
        *ARRAY_PUSH(arena, &animation->durations) = 0;
    }
    for (size_t i = 0; i < art->frames.cels.count; i++) {
        *ARRAY_PUSH(arena, &animation->durations) = art->frames.cels.items[i].duration;
    }
}

static void add_import(Arena *arena, const Canvas *canvas, const Import *import,
                       Animation *animation) {
    const Art *art = import->art;
    size_t each = MAX(animation->fragments_per_frame, 1);
    add_timing(arena, art, animation);
    for (size_t i = 0; i < art->pieces.count && animation->frames.count < MOST_FRAMES; i++) {
        Frame frame = frame_of(canvas, import, &art->pieces.items[i]);
        *ARRAY_PUSH(arena, &animation->frames) = frame;
        /* A frame that needs fewer fragments is filled up with ones that have no area. */
        bool ends_frame = i + 1 == art->pieces.count ||
                          art->pieces.items[i + 1].frame != art->pieces.items[i].frame;
        frame.x1 = frame.y1 = frame.x2 = frame.y2 = 0;
        while (ends_frame && animation->frames.count % each) {
            *ARRAY_PUSH(arena, &animation->frames) = frame;
        }
    }
}

/* Puts the cells of a line with 'chars' where their characters say, and fills gaps with spaces. */
static void add_glyphs(Diag *diag, const Canvas *canvas, const Import *import, Animation *font) {
    const Art *art = import->art;
    Piece space = {.tile = NO_TILE, .advance = GLYPH_UNITS / 2, .rise = GLYPH_UNITS};
    for (size_t i = 0; i < art->pieces.count; i++) {
        unsigned glyph = art->frames.glyphs[i];
        while (font->frames.count <= glyph) {
            *ARRAY_PUSH(diag->arena, &font->frames) = frame_of(canvas, import, &space);
        }
        Frame *frame = &font->frames.items[glyph];
        if (!frame->is_blank) {
            diag_report(diag, CHECK_ART, import->line->span,
                        "the font has a glyph for character %zu of 'chars' already", i + 1);
            diag_cure(diag, "give each glyph once");
            diag_note(diag, frame->span, "the other is here");
            font->has_error = true;
            return;
        }
        *frame = frame_of(canvas, import, &art->pieces.items[i]);
    }
}

void add_art_frames(Diag *diag, const Canvas *canvas, const Import *imports, size_t count,
                    Animation *animation) {
    if (animation->type == ANIMATION_FRAGMENTS &&
        !settle_fragment_count(diag, imports, count, animation)) {
        animation->has_error = true;
        return;
    }
    const Frame *written = animation->frames.items;
    size_t written_count = animation->frames.count;
    memset(&animation->frames, 0, sizeof animation->frames);
    for (size_t i = 0, next = 0; i <= count; i++) {
        for (; next < (i < count ? imports[i].line->position : written_count); next++) {
            *ARRAY_PUSH(diag->arena, &animation->frames) = written[next];
        }
        if (i < count && !imports[i].art->frames.glyphs) {
            add_import(diag->arena, canvas, &imports[i], animation);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (imports[i].art->frames.glyphs) {
            add_glyphs(diag, canvas, &imports[i], animation);
        }
    }
}
