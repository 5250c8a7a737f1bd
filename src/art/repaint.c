#include "art/repaint.h"

#include "art/convert.h"
#include "art/layout.h"

typedef struct {
    Run *run;
    const Repaint *request;
    const uint8_t *page;
    Patch *patch;
    Layout layout;
    CelList art;
    /* For each slot, the first with the same texels, which is the one that gets painted. */
    size_t *owners;
    /* For each slot that owns its texels: its colours, and later its indices. */
    Picture *pictures;
} Painter;

static const Texture *texture_of(const Painter *painter, size_t slot) {
    return &painter->layout.slots.items[slot].frame->texture;
}

static size_t art_frame_of(const Painter *painter, size_t slot) {
    return painter->layout.slots.items[slot].cell * painter->art.cels.count /
           painter->layout.cell_count;
}

static bool can_be_painted(const Painter *painter, const Animation *animation) {
    const Layout *layout = &painter->layout;
    const char *fault = layout->slots.count ? NULL : "it draws no texels";
    for (size_t i = 0; i < layout->slots.count; i++) {
        const Texture *texture = texture_of(painter, i);
        if (!texture_is_reachable(texture) || !texture->width || !texture->height) {
            fault = "a frame lies outside its page or segment";
        } else if (areas_overlap(texel_area(texture), header_area()) ||
                   areas_overlap(palette_area(texture), header_area())) {
            fault = "a frame or its palette lies on the page's header";
        }
    }
    if ((uint64_t)layout->cell_width * layout->cell_height * layout->slots.count >
        LIMIT_ART_TEXELS) {
        fault = "its frames are too large or too many";
    }
    if (fault) {
        Diag *diag = painter->run->diag;
        diag_report(diag, CHECK_ART, animation->span, "this animation cannot be repainted: %s",
                    fault);
        diag_cure(
            diag,
            "'crashspr list' shows the entry's other animations, and 'crashspr check' its faults");
    }
    return !fault;
}

static bool select_art(Painter *painter) {
    const Repaint *request = painter->request;
    const Layout *layout = &painter->layout;
    const Image *image = &request->sheet->decoded.image;
    Diag *diag = painter->run->diag;
    bool is_sheet = !request->sheet->is_cut &&
                    (image->width > layout->cell_width || image->height > layout->cell_height);
    if (!sheet_select(painter->run, request->sheet, request->tag, is_sheet ? layout->cell_width : 0,
                      is_sheet ? MIN(layout->cell_height, image->height) : 0, request->span,
                      &painter->art)) {
        diag_note(diag, (Span){0}, "the animation's frames are %u by %u", layout->cell_width,
                  layout->cell_height);
        return false;
    }
    for (size_t i = 0; i < painter->art.cels.count; i++) {
        const Cel *cel = &painter->art.cels.items[i];
        if (cel->frame_width > layout->cell_width || cel->frame_height > layout->cell_height) {
            diag_report(diag, CHECK_ART, request->span,
                        "the art's frames are %u by %u, and the animation's only %u by %u",
                        cel->frame_width, cel->frame_height, layout->cell_width,
                        layout->cell_height);
            diag_cure(diag, "draw them at that size or smaller");
            return false;
        }
    }
    if (painter->art.cels.count > layout->cell_count) {
        diag_report_as(
            diag, SEVERITY_NOTE, CHECK_ART, request->span,
            "the art has %zu frames and the animation only %zu, so some are left out, evenly",
            painter->art.cels.count, layout->cell_count);
    }
    return true;
}

static void find_owners(Painter *painter) {
    Arena *arena = painter->run->arena;
    Map first_user = {.arena = arena};
    size_t repeats = 0;
    painter->owners = ARENA_NEW(arena, size_t, painter->layout.slots.count);
    for (size_t i = 0; i < painter->layout.slots.count; i++) {
        const Texture *texture = texture_of(painter, i);
        const unsigned key[] = {texture->depth, texture->x, texture->y, texture->width,
                                texture->height};
        painter->owners[i] =
            map_keep_first(&first_user, arena_copy(arena, key, sizeof key), sizeof key, i);
        repeats += art_frame_of(painter, painter->owners[i]) != art_frame_of(painter, i);
    }
    if (repeats) {
        diag_report_as(
            painter->run->diag, SEVERITY_NOTE, CHECK_ART, painter->request->span,
            "%zu of the animation's frames reuse the texels of earlier ones, and show those again",
            repeats);
    }
}

static Picture picture_for(const Painter *painter, size_t number) {
    const Layout *layout = &painter->layout;
    const Slot *slot = &layout->slots.items[number];
    Arena scratch = {0};
    Picture art = cel_picture(&scratch, painter->request->sheet,
                              &painter->art.cels.items[art_frame_of(painter, number)],
                              slot->frame->texture.blend);
    Picture cell = picture_framed(&scratch, &art, layout->cell_width, layout->cell_height,
                                  (layout->cell_width - art.width) / 2,
                                  (layout->cell_height - art.height) / 2);
    Picture shown = picture_new(painter->run->arena, slot->view.width, slot->view.height);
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

static bool share_palette(const Texture *a, const Texture *b) {
    return a->depth == b->depth && a->clut_x == b->clut_x && a->clut_y == b->clut_y;
}

/* An 8-bit palette ends early where its row does, or where the animation's own data begins. */
static size_t palette_room(const Painter *painter, const Texture *texture) {
    Area palette = palette_area(texture);
    unsigned end = MIN(palette.x + palette.width, PAGE_ROW_WORDS);
    for (size_t i = 0; i < painter->layout.slots.count; i++) {
        Area texels = texel_area(texture_of(painter, i));
        Area other = palette_area(texture_of(painter, i));
        end = areas_overlap(texels, palette) ? MIN(end, MAX(texels.x, palette.x)) : end;
        end = areas_overlap(other, palette) && other.x > palette.x ? MIN(end, other.x) : end;
    }
    return end - palette.x;
}

static void write_palette(const Painter *painter, const Texture *texture, const Palette *palette) {
    Area area = palette_area(texture);
    for (unsigned entry = 0; entry < palette->count; entry++) {
        patch_set(painter->patch, DEPTH_16_BIT, area.x + entry, area.y, palette->colours[entry]);
    }
}

static bool fit_colours(const Painter *painter, const Texture *texture, PictureSet pictures,
                        Palette *palette) {
    enum { FEWEST_COLOURS = 4 };
    const Repaint *request = painter->request;
    Diag *diag = painter->run->diag;
    Area area = palette_area(texture);
    size_t room = palette_room(painter, texture);
    if (room < FEWEST_COLOURS) {
        diag_report(diag, CHECK_ART, request->span,
                    "the animation's palette lies inside its own texels");
        diag_cure(diag, "decompile the entry and move one of them");
        return false;
    }
    *palette = request->keep_palette ? (Palette){.count = room} : palette_choose(pictures, room);
    for (unsigned entry = 0; request->keep_palette && entry < room; entry++) {
        palette->colours[entry] =
            (Colour)texel_get(painter->page, DEPTH_16_BIT, area.x + entry, area.y);
    }
    Loss loss;
    if (!palette_apply(palette, pictures, request->dither, &loss)) {
        diag_report(
            diag, CHECK_ART, request->span,
            "the palette to be kept lacks a transparent or a visible colour, and the art needs it");
        diag_cure(diag, "let the palette be replaced, or change the art");
        return false;
    }
    report_loss(diag, request->span, request->sheet->path, &loss, palette->count);
    return true;
}

/* Colours every slot that has the palette of slot `first`. A slot that reuses their texels under
 * another palette gets the same colours, or it would show garbage. */
static bool colour_group(Painter *painter, size_t first, bool *is_done) {
    const Texture *texture = texture_of(painter, first);
    size_t count = painter->layout.slots.count;
    ARRAY_OF(Picture) group = {0};
    Ink ink = INK_SOLID;
    for (size_t i = first; i < count; i++) {
        if (painter->owners[i] == i && share_palette(texture, texture_of(painter, i))) {
            *ARRAY_PUSH(painter->run->arena, &group) = painter->pictures[i];
            ink = MAX(ink, ink_of(texture_of(painter, i)->blend));
            is_done[i] = true;
        }
    }
    Palette palette;
    if (!fit_colours(painter, texture, (PictureSet){group.items, group.count, ink}, &palette)) {
        return false;
    }
    for (size_t i = count; !painter->request->keep_palette && i-- > first;) {
        const Texture *user = texture_of(painter, i);
        bool is_unwritten =
            !patch_touches_area(painter->patch, (Area){palette_area(user).x, user->clut_y, 1, 1});
        if (i == first ||
            (is_unwritten && share_palette(texture, texture_of(painter, painter->owners[i])))) {
            write_palette(painter, user, &palette);
        }
    }
    return true;
}

static void write_texels(const Painter *painter, size_t number) {
    const Slot *slot = &painter->layout.slots.items[number];
    const Picture *picture = &painter->pictures[number];
    for (unsigned y = 0; y < picture->height; y++) {
        for (unsigned x = 0; x < picture->width; x++) {
            Point texel = view_texel(&slot->view, x, y);
            patch_set(painter->patch, slot->frame->texture.depth, texel.x, texel.y,
                      (uint16_t)*picture_at(picture, x, y));
        }
    }
}

bool repaint_animation(Run *run, const Repaint *request, const Animation *animation,
                       const uint8_t *page, Patch *patch) {
    Painter painter = {.run = run,
                       .request = request,
                       .page = page,
                       .patch = patch,
                       .layout = layout_of(run->arena, animation)};
    if (!can_be_painted(&painter, animation) || !select_art(&painter)) {
        return false;
    }
    size_t count = painter.layout.slots.count;
    bool *is_done = ARENA_NEW(run->arena, bool, count);
    find_owners(&painter);
    painter.pictures = ARENA_NEW(run->arena, Picture, count);
    for (size_t i = 0; i < count; i++) {
        is_done[i] = painter.owners[i] != i || texture_of(&painter, i)->depth == DEPTH_16_BIT;
        painter.pictures[i] = painter.owners[i] == i ? picture_for(&painter, i) : (Picture){0};
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_done[i] && !colour_group(&painter, i, is_done)) {
            return false;
        }
    }
    /* Backwards, so that the earlier of two overlapping frames is whole. */
    for (size_t i = count; i-- > 0;) {
        write_texels(&painter, i);
    }
    return true;
}
