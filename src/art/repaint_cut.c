#include "art/repaint_cut.h"

#include "art/grid.h"
#include "base/text.h"

typedef struct {
    Run *run;
    const Reskin *request;
    const Sheet *sheet;
    const Layout *layout;
    bool is_font;
    CelList art;
} Matcher;

/* A sheet does not say how large its cells are. Cutting it at the animation's size must not put two
 * drawings in one frame, or one in several. */
static bool grid_is_evident(const Matcher *matcher, const ArtOptions *grid) {
    const Layout *layout = matcher->layout;
    size_t columns = matcher->sheet->width / grid->width;
    size_t rows = matcher->sheet->height / grid->height;
    bool is_low = grid->height < layout->cell_height;
    if (is_low && grid->width % grid->height == 0) {
        return false;
    }
    bool fills_font = matcher->is_font && (rows - 1) * columns < layout->cell_count;
    if (grid->margin || grid->spacing || grid->chars || columns * rows == layout->cell_count ||
        (!is_low && fills_font)) {
        return true;
    }
    Arena scratch = {0};
    Picture whole = cel_picture(&scratch, matcher->sheet, matcher->sheet->decoded.frames.cels.items,
                                BLEND_AVERAGE);
    /* In a strip one side is the animation's own, so only gaps elsewhere speak against the other.
     */
    bool is_strip = !is_low && (rows == 1 || columns == 1);
    bool is_evident =
        is_strip ? !strip_has_other_pitch(&whole, rows > 1, rows > 1 ? grid->height : grid->width)
                 : !grid_cuts_drawings(&whole, grid->width, grid->height);
    arena_free(&scratch);
    return is_evident;
}

static void note_frame_size(const Matcher *matcher) {
    diag_note(matcher->run->diag, (Span){0}, "the animation's frames are %u by %u",
              matcher->layout->cell_width, matcher->layout->cell_height);
}

static bool cut_sheet(Matcher *matcher) {
    const Sheet *sheet = matcher->sheet;
    const Layout *layout = matcher->layout;
    const Reskin *request = matcher->request;
    Diag *diag = matcher->run->diag;
    ArtOptions options = request->options;
    bool is_guessed = !options.width && !sheet->is_cut &&
                      (sheet->width > layout->cell_width || sheet->height > layout->cell_height);
    if (is_guessed) {
        options.width = layout->cell_width;
        options.height = MIN(layout->cell_height, sheet->height);
    }
    if (!sheet_cut(matcher->run, sheet, &options, request->span, &matcher->art)) {
        if (options.width) {
            note_frame_size(matcher);
        }
        if (is_guessed) {
            diag_note(diag, (Span){0}, "%s cuts smaller ones",
                      reskin_option(request, "'size W H'", "--size W H"));
        }
        return false;
    }
    if (is_guessed && !grid_is_evident(matcher, &options)) {
        diag_report(
            diag, CHECK_ART, request->span,
            "'%s' is %u by %u, and its frames seem to have another size than the animation's",
            sheet->path, sheet->width, sheet->height);
        diag_cure(diag, "give the size of one with %s; smaller ones are centred",
                  reskin_option(request, "'size W H'", "--size W H"));
        note_frame_size(matcher);
        return false;
    }
    return true;
}

static bool cels_fit(const Matcher *matcher) {
    const Layout *layout = matcher->layout;
    Diag *diag = matcher->run->diag;
    for (size_t i = 0; i < matcher->art.cels.count; i++) {
        const Cel *cel = &matcher->art.cels.items[i];
        if (cel->frame_width > layout->cell_width || cel->frame_height > layout->cell_height) {
            diag_report(diag, CHECK_ART, matcher->request->span,
                        "the art's frames are %u by %u, and the animation's only %u by %u",
                        cel->frame_width, cel->frame_height, layout->cell_width,
                        layout->cell_height);
            diag_cure(diag, "draw them at that size or smaller");
            return false;
        }
    }
    return true;
}

const char *glyph_name(Arena *arena, size_t glyph) {
    size_t code = glyph + ' ';
    return code < 127 ? arena_printf(arena, "'%c'", (int)code)
                      : arena_printf(arena, "code %zu", code);
}

/* A glyph is its cell, never a moment in time: the cells are not spread. */
static bool match_glyphs(const Matcher *matcher, const Cel **cels) {
    const Layout *layout = matcher->layout;
    const CelList *art = &matcher->art;
    Diag *diag = matcher->run->diag;
    bool *is_drawn = ARENA_NEW(matcher->run->arena, bool, layout->cell_count);
    for (size_t i = 0; i < layout->slots.count; i++) {
        is_drawn[layout->slots.items[i].cell] = true;
    }
    size_t lost_count = 0;
    size_t first_lost = 0;
    for (size_t i = art->cels.count; i-- > 0;) {
        size_t glyph = art->glyphs ? art->glyphs[i] : i;
        if (glyph < layout->cell_count && is_drawn[glyph]) {
            cels[glyph] = &art->cels.items[i];
        } else if (cel_has_ink(matcher->sheet, &art->cels.items[i])) {
            lost_count++;
            first_lost = glyph;
        }
    }
    if (lost_count) {
        diag_report_as(diag, art->glyphs ? SEVERITY_ERROR : SEVERITY_NOTE, CHECK_ART,
                       matcher->request->span,
                       "the font has no texels for %zu glyph%s of the art, from %s on", lost_count,
                       plural(lost_count), glyph_name(diag->arena, first_lost));
        diag_cure(diag, "draw over a glyph that the font has and your texts do not need");
    }
    if (!art->glyphs && art->cels.count < layout->cell_count) {
        diag_report_as(
            diag, SEVERITY_NOTE, CHECK_ART, matcher->request->span,
            "the art has %zu of the font's %zu glyphs, from the space to %s; the rest stay",
            art->cels.count, layout->cell_count, glyph_name(diag->arena, art->cels.count - 1));
        diag_cure(diag, "if its cells are other glyphs, name them with %s",
                  reskin_option(matcher->request, "'chars'", "--chars"));
    }
    return !(lost_count && art->glyphs);
}

static void spread_frames(const Matcher *matcher, const Cel **cels) {
    size_t have = matcher->art.cels.count;
    size_t need = matcher->layout->cell_count;
    for (size_t i = 0; i < need; i++) {
        cels[i] = &matcher->art.cels.items[i * have / need];
    }
    if (have > need) {
        diag_report_as(
            matcher->run->diag, SEVERITY_NOTE, CHECK_ART, matcher->request->span,
            "the art has %zu frames and the animation only %zu, so some are left out, evenly", have,
            need);
    }
}

const Cel **cut_for_layout(Run *run, const Reskin *request, const Sheet *sheet,
                           const Layout *layout, bool is_font) {
    Matcher matcher = {
        .run = run, .request = request, .sheet = sheet, .layout = layout, .is_font = is_font};
    if (request->options.chars && !is_font) {
        diag_report(run->diag, CHECK_ART, request->span,
                    "%s names the glyphs of a font, and this animation is none",
                    reskin_option(request, "'chars'", "--chars"));
        diag_cure(run->diag, "leave it out, or pick a font; 'crashspr list' shows them");
        return NULL;
    }
    if (!cut_sheet(&matcher) || !cels_fit(&matcher)) {
        return NULL;
    }
    const Cel **cels = ARENA_NEW(run->arena, const Cel *, layout->cell_count);
    if (is_font) {
        return match_glyphs(&matcher, cels) ? cels : NULL;
    }
    spread_frames(&matcher, cels);
    return cels;
}
