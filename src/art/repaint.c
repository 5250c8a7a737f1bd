#include "art/repaint.h"

#include "art/convert.h"
#include "art/paint.h"
#include "art/repaint_cut.h"
#include "base/text.h"
#include "tpage/palette_room.h"

typedef struct {
    Run *run;
    const Reskin *request;
    const Sheet *sheet;
    const Animation *animation;
    Layout layout;
    const Cel **cels;
    /* A want's label is its slot. */
    Painting job;
} Painter;

Space animation_palette_rooms(const Animation *animation, const uint8_t *page,
                              const UseList *uses) {
    Space rooms = {0};
    const Texture *last = NULL;
    for (size_t i = 0; i < animation->frames.count; i++) {
        const Frame *frame = &animation->frames.items[i];
        if (frame_is_drawn(animation, frame) && !(last && same_palette(last, &frame->texture))) {
            last = &frame->texture;
            space_add(&rooms, palette_room(page, last, uses));
        }
    }
    return rooms;
}

static bool can_be_painted(const Painter *painter) {
    const Layout *layout = &painter->layout;
    const char *fault = layout->slots.count ? NULL : "it draws no texels";
    for (size_t i = 0; i < layout->slots.count; i++) {
        const Texture *texture = &layout->slots.items[i].frame->texture;
        if (!texture_is_reachable(texture) || !texture->width || !texture->height) {
            fault = "a frame lies outside its page or segment";
        } else if (areas_overlap(texel_area(texture), header_area()) ||
                   areas_overlap(palette_area(texture), header_area())) {
            fault = "a frame or its palette lies on the page's header";
        } else if (painter->request->options.keep_order && texture->depth == DEPTH_16_BIT) {
            fault = "its 16-bit frames have no palette whose order could be kept";
        }
    }
    if ((uint64_t)layout->cell_width * layout->cell_height * layout->slots.count >
        LIMIT_ART_TEXELS) {
        fault = "its frames are too large or too many";
    }
    if (fault) {
        Diag *diag = painter->run->diag;
        diag_report(diag, CHECK_ART, painter->animation->span,
                    "this animation cannot be repainted: %s", fault);
        diag_cure(
            diag,
            "'crashspr list' shows the entry's other animations, and 'crashspr check' its faults");
    }
    return !fault;
}

/* A smaller frame is centred; a smaller glyph stands at the pen, as #image puts it. */
static Picture picture_for(Arena *arena, const Painter *painter, const Slot *slot) {
    const Layout *layout = &painter->layout;
    bool is_centred = painter->animation->type != ANIMATION_FONT;
    Arena scratch = {0};
    Picture art = cel_picture(&scratch, painter->sheet, painter->cels[slot->cell],
                              slot->frame->texture.blend);
    Picture cell = picture_framed(&scratch, &art, layout->cell_width, layout->cell_height,
                                  is_centred ? (layout->cell_width - art.width) / 2 : 0,
                                  is_centred ? (layout->cell_height - art.height) / 2 : 0);
    Picture shown = picture_new(arena, slot->view.width, slot->view.height);
    for (unsigned y = 0; y < shown.height; y++) {
        unsigned row = slot->top + layout_rescale(y, shown.height, slot->height, slot->mirrors_y);
        for (unsigned x = 0; x < shown.width; x++) {
            unsigned column =
                slot->left + layout_rescale(x, shown.width, slot->width, slot->mirrors_x);
            *picture_at(&shown, x, y) = *picture_at(&cell, column, row);
        }
    }
    arena_free(&scratch);
    return shown;
}

/* Whether a slot asks its rectangle for other texels than an earlier want of it does. */
static bool asks_otherwise(const Painter *painter, const Slot *slot, const Want *first) {
    Arena scratch = {0};
    const Texture *texture = &first->texture;
    Picture stored = picture_new(&scratch, texture->width, texture->height);
    const Picture pictures[] = {first->picture, picture_for(&scratch, painter, slot)};
    const TextureView views[] = {texture_view(texture), slot->view};
    bool differs = false;
    for (size_t p = 0; p < COUNT_OF(pictures); p++) {
        for (unsigned y = 0; y < pictures[p].height; y++) {
            for (unsigned x = 0; x < pictures[p].width; x++) {
                Point texel = view_texel(&views[p], x, y);
                uint32_t *held = picture_at(&stored, texel.x - texture->x, texel.y - texture->y);
                differs |= p && (Colour)*held != (Colour)*picture_at(&pictures[p], x, y);
                *held = *picture_at(&pictures[p], x, y);
            }
        }
    }
    arena_free(&scratch);
    return differs;
}

/* An animation may show one picture several times, as when it swings back. That is its timing, and
 * stays. Two glyphs of a font are two things, though, and must both come out right. */
static void add_painted_wants(Painter *painter) {
    Arena *arena = painter->run->arena;
    Map first_wants = {.arena = arena};
    size_t repeats = 0;
    for (size_t i = 0; i < painter->layout.slots.count; i++) {
        const Slot *slot = &painter->layout.slots.items[i];
        if (!painter->cels[slot->cell]) {
            continue;
        }
        TextureKey key = texture_key(&slot->frame->texture);
        size_t count = painter->job.wants.count;
        size_t first =
            map_keep_first(&first_wants, arena_copy(arena, &key, sizeof key), sizeof key, count);
        if (first < count && painter->animation->type != ANIMATION_FONT) {
            repeats += asks_otherwise(painter, slot, &painter->job.wants.items[first]);
            continue;
        }
        *ARRAY_PUSH(arena, &painter->job.wants) =
            (Want){.texture = slot->frame->texture,
                   .picture = picture_for(arena, painter, slot),
                   .label = i};
    }
    if (repeats) {
        diag_report_as(
            painter->run->diag, SEVERITY_NOTE, CHECK_ART, painter->request->span,
            "%zu of the animation's frames reuse the texels of earlier ones, and show those again",
            repeats);
    }
}

static void add_fixed_wants(Painter *painter) {
    for (size_t i = 0; i < painter->layout.slots.count; i++) {
        const Slot *slot = &painter->layout.slots.items[i];
        if (!painter->cels[slot->cell]) {
            *ARRAY_PUSH(painter->run->arena, &painter->job.wants) =
                (Want){.texture = slot->frame->texture, .is_fixed = true, .label = i};
        }
    }
}

/* Gives the wants the art's own indices, and the colours that those will show. */
static bool keep_order(Painter *painter, const uint8_t *page) {
    Arena *arena = painter->run->arena;
    Painting *job = &painter->job;
    PictureSet indices = {ARENA_NEW(arena, Picture, job->wants.count), job->wants.count, INK_SOLID};
    Palette *palette = ARENA_NEW(arena, Palette, 1);
    size_t room = COUNT_OF(palette->colours);
    for (size_t i = 0; i < indices.count; i++) {
        Want *want = &job->wants.items[i];
        want->indices = indices.items[i] =
            picture_part(arena, &want->picture, 0, 0, want->picture.width, want->picture.height);
        indices.ink = MAX(indices.ink, ink_of(want->texture.blend));
        unsigned own_room = paint_room(job, &want->texture);
        room = MIN(room, own_room);
    }
    if (!sheet_keep_order(painter->run->diag, painter->sheet, indices, room, painter->request->span,
                          palette)) {
        return false;
    }
    for (size_t w = 0; w < indices.count; w++) {
        Want *want = &job->wants.items[w];
        Area kept = palette_area(&want->texture);
        for (size_t i = 0; i < (size_t)want->picture.width * want->picture.height; i++) {
            unsigned index = want->indices.values[i];
            want->picture.values[i] = job->keep_palette
                                          ? texel_get(page, DEPTH_16_BIT, kept.x + index, kept.y)
                                          : palette->colours[index];
        }
    }
    job->palette = palette;
    return true;
}

static const char *name_of(const Painter *painter, const Want *want) {
    Arena *arena = painter->run->arena;
    const Slot *slot = &painter->layout.slots.items[want->label];
    const Animation *animation = painter->animation;
    if (animation->type == ANIMATION_FRAGMENTS) {
        return arena_printf(arena, "fragment %zu of frame %zu",
                            (size_t)(slot->frame - animation->frames.items) %
                                animation->fragments_per_frame,
                            slot->cell);
    }
    return animation->type == ANIMATION_FONT
               ? arena_printf(arena, "glyph %s", glyph_name(arena, slot->cell))
               : arena_printf(arena, "frame %zu", slot->cell);
}

static void report_fault(const Painter *painter, const PaintResult *result) {
    const Reskin *request = painter->request;
    Diag *diag = painter->run->diag;
    if (result->fault == PAINT_TOO_LARGE) {
        report_too_much_paint(diag, request->span);
    } else if (result->fault == PAINT_OVERLAP) {
        diag_report(diag, CHECK_TEXEL_CONFLICT, request->span,
                    "%s and %s overlap in the page, and the art wants different things there",
                    name_of(painter, result->one), name_of(painter, result->other));
        diag_cure(diag, "draw them alike where they overlap; or %s lets the first be whole",
                  reskin_option(request, "'force'", "--force"));
    } else if (result->fault == PAINT_NO_COLOUR && request->keep_palette) {
        diag_report(
            diag, CHECK_ART, request->span,
            "the palette to be kept lacks a transparent or a visible colour, and the art needs it");
        diag_cure(diag, "let the palette be replaced, or change the art");
    } else if (result->one == result->other) {
        diag_report(
            diag, CHECK_TEXEL_CONFLICT, request->span,
            "the palette of %s has no room for the art: it holds texels, or colours that must stay",
            name_of(painter, result->one));
        diag_cure(diag, "%s paints with the present colours; or pack new art with a script",
                  reskin_option(request, "'keep_palette'", "--keep-palette"));
    } else {
        diag_report(diag, CHECK_TEXEL_CONFLICT, request->span,
                    "%s and %s share texels or colours, and no palettes show this art on both",
                    name_of(painter, result->one), name_of(painter, result->other));
        diag_cure(diag, "draw one as the other in different colours, use fewer colours, or pack "
                        "new art with a script");
    }
}

bool repaint_animation(Run *run, const Reskin *request, const Sheet *sheet,
                       const Animation *animation, const Space *rooms, uint8_t *page) {
    Painter painter = {.run = run,
                       .request = request,
                       .sheet = sheet,
                       .animation = animation,
                       .layout = layout_of(run->arena, animation),
                       .job = {.rooms = *rooms,
                               .first_wins = request->force,
                               .keep_palette = request->keep_palette,
                               .dither = request->dither}};
    if (!can_be_painted(&painter)) {
        return false;
    }
    painter.cels =
        cut_for_layout(run, request, sheet, &painter.layout, animation->type == ANIMATION_FONT);
    if (!painter.cels) {
        return false;
    }
    add_painted_wants(&painter);
    if (request->options.keep_order && !keep_order(&painter, page)) {
        return false;
    }
    add_fixed_wants(&painter);
    PaintResult result = paint_wants(run->arena, &painter.job, page);
    if (result.fault != PAINT_DONE) {
        report_fault(&painter, &result);
        return false;
    }
    if (result.cut) {
        diag_report_as(run->diag, SEVERITY_NOTE, CHECK_TEXEL_CONFLICT, request->span,
                       "%s shows part of %s, which it overlaps", name_of(&painter, result.cut),
                       name_of(&painter, result.whole));
    }
    for (size_t i = 0; i < result.reductions.count; i++) {
        const Reduction *reduction = &result.reductions.items[i];
        report_loss(run->diag, request->span, sheet->path, &reduction->loss,
                    reduction->palette_size);
    }
    return true;
}
