#include "level/pictures.h"

#include "art/page_pictures.h"
#include "art/paint.h"
#include "art/sheet.h"
#include "base/text.h"
#include "tpage/palette_room.h"

enum { MOST_NAMED = 4 };

typedef struct {
    Run *run;
    const PackPicture *pictures;
    size_t count;
    /* A want's label is its picture; those of the level follow those of the pack. */
    PagePictures others;
    Painting job;
} PagePainter;

/* `image` covers the line's box, or is NULL. */
static void add_wants(PagePainter *painter, const PictureLine *line, const Image *image,
                      size_t label) {
    Arena *arena = painter->run->arena;
    TexelBox box = picture_box(line);
    for (size_t i = 0; i < line->rectangles.count; i++) {
        TexelBox part = line->rectangles.items[i];
        Want *want = ARRAY_PUSH(arena, &painter->job.wants);
        *want = (Want){.texture = picture_texture(line, part),
                       .is_fixed = label >= painter->count,
                       .label = label};
        want->picture = image ? picture_new(arena, part.width, part.height) : (Picture){0};
        for (unsigned y = 0; image && y < part.height; y++) {
            for (unsigned x = 0; x < part.width; x++) {
                *picture_at(&want->picture, x, y) =
                    picture_colour(line, *image_at(image, part.x - box.x + x, part.y - box.y + y));
            }
        }
    }
}

static bool add_pack_wants(PagePainter *painter) {
    size_t texel_count = 0;
    for (size_t i = 0; i < painter->count; i++) {
        const PictureLine *line = painter->pictures[i].line;
        const Bitmap *bitmap = NULL;
        if (painter->pictures[i].is_edited) {
            TexelBox box = picture_box(line);
            texel_count += MAX(picture_texel_count(line), (size_t)box.width * box.height);
            if (texel_count > LIMIT_PAINTED_TEXELS) {
                report_too_much_paint(painter->run->diag, line->span);
                return false;
            }
            bitmap = picture_open(painter->run, painter->run->arena, line->path, line->span);
            if (!bitmap) {
                return false;
            }
        }
        add_wants(painter, line, bitmap ? &bitmap->image : NULL, i);
    }
    return true;
}

/* The pack's own pictures count as uses, so that a level that has the page and shows none of them
 * paints it as the others do. */
static UseList uses_of_wants(Arena *arena, const Painting *job) {
    UseList uses = {0};
    for (size_t i = 0; i < job->wants.count; i++) {
        ARRAY_PUSH(arena, &uses)->texture = job->wants.items[i].texture;
    }
    return uses;
}

/* Leaves out repeats of an 8-bit palette, whose room is slow to work out. */
static UseList palette_users(Arena *arena, const UseList *uses) {
    UseList firsts = {0};
    bool is_done[CLUT_COLUMNS][PAGE_ROWS] = {0};
    for (size_t i = 0; i < uses->count; i++) {
        const Texture *texture = &uses->items[i].texture;
        if (texture->depth != DEPTH_8_BIT || !is_done[texture->clut_x][texture->clut_y]) {
            *ARRAY_PUSH(arena, &firsts) = uses->items[i];
        }
        is_done[texture->clut_x][texture->clut_y] |= texture->depth == DEPTH_8_BIT;
    }
    return firsts;
}

static const char *name_of(const PagePainter *painter, const Want *want) {
    Arena *arena = painter->run->arena;
    return want->label < painter->count
               ? arena_printf(arena, "'%s'", painter->pictures[want->label].line->path)
               : user_name(arena,
                           painter->others.items[want->label - painter->count].uses.items[0]);
}

static bool is_edited(const PagePainter *painter, const Want *want) {
    return want->label < painter->count && painter->pictures[want->label].is_edited;
}

static void report_fault(const PagePainter *painter, const PaintResult *result) {
    Diag *diag = painter->run->diag;
    const Want *one = result->one;
    const Want *other = result->other ? result->other : one;
    if (!is_edited(painter, one) && other->label < painter->count) {
        one = other;
        other = result->one;
    }
    const PictureLine *line = painter->pictures[one->label < painter->count ? one->label : 0].line;
    if (result->fault == PAINT_TOO_LARGE) {
        report_too_much_paint(diag, line->span);
    } else if (one->label == other->label) {
        diag_report(
            diag, CHECK_TEXEL_CONFLICT, line->span,
            "the palette of %s in page %s has no room for its new colours: it holds texels, "
            "or colours that must stay",
            name_of(painter, one), eid_name(line->page).text);
        diag_cure(diag, "paint with the colours that it had");
    } else {
        diag_report(diag, CHECK_TEXEL_CONFLICT, line->span,
                    "%s and %s want different things of the same texels of page %s",
                    name_of(painter, one), name_of(painter, other), eid_name(line->page).text);
        diag_cure(diag,
                  result->fault == PAINT_OVERLAP
                      ? "they overlap under one palette: edit one, or both alike"
                      : "they are one drawing in two sets of colours: change only colours, or "
                        "draw the same shapes in both");
    }
}

static void note_loss(const PagePainter *painter, const Reduction *reduction) {
    Diag *diag = painter->run->diag;
    const Want *first = reduction->wants.items[0];
    size_t picture_count = 0;
    for (size_t i = reduction->wants.count; i-- > 0;) {
        const Want *want = reduction->wants.items[i];
        first = is_edited(painter, want) ? want : first;
        picture_count += i == 0 || want->label != reduction->wants.items[i - 1]->label;
    }
    const char *others =
        picture_count == 1
            ? ""
            : arena_printf(diag->arena, " and %zu other picture%s of its palette together",
                           picture_count - 1, plural(picture_count - 1));
    diag_report_as(diag, SEVERITY_NOTE, CHECK_ART, painter->pictures[first->label].line->span,
                   "reduced %s%s from %zu colours to %zu; PSNR %.1f dB", name_of(painter, first),
                   others, reduction->loss.colour_count, reduction->palette_size,
                   loss_psnr(&reduction->loss));
    size_t last = first->label;
    for (size_t i = 0, named = 0; i < reduction->wants.count && named < MOST_NAMED; i++) {
        const Want *want = reduction->wants.items[i];
        if (!is_edited(painter, want) && want->label != last) {
            diag_note(diag, (Span){0}, "%s is not edited, but may change", name_of(painter, want));
            last = want->label;
            named++;
        }
    }
}

static void paint(PagePainter *painter, const UseList *uses, uint8_t *page) {
    Arena *arena = painter->run->arena;
    if (!add_pack_wants(painter)) {
        return;
    }
    painter->others = page_pictures(arena, painter->pictures[0].line->page, uses);
    for (size_t i = 0; i < painter->others.count; i++) {
        add_wants(painter, &painter->others.items[i].line, NULL, painter->count + i);
    }
    UseList wanted = uses_of_wants(arena, &painter->job);
    UseList palettes = palette_users(arena, &wanted);
    for (size_t i = 0; i < palettes.count; i++) {
        space_add(&painter->job.rooms, palette_room(page, &palettes.items[i].texture, &wanted));
    }
    const uint8_t *before = arena_copy(arena, page, PAGE_BYTES);
    PaintResult result = paint_wants(arena, &painter->job, page);
    if (result.fault != PAINT_DONE) {
        report_fault(painter, &result);
        return;
    }
    for (size_t i = 0; i < palettes.count; i++) {
        palette_mark_end(&palettes.items[i].texture, &wanted, before, page);
    }
    for (size_t i = 0; i < result.reductions.count; i++) {
        note_loss(painter, &result.reductions.items[i]);
    }
}

void paint_pictures(Repainter *repainter, const PackPicture *pictures, size_t count) {
    const PackPicture *edited = pictures;
    while (!edited->is_edited) {
        edited++;
    }
    /* The export has warned of unknown uses, and the line has no word to overrule them with. */
    uint8_t *page = repainter_page(repainter, edited->line->page, edited->line->span, true);
    UseList uses = repainter_uses(repainter, edited->line->page);
    PagePainter painter = {
        .run = run_new(repainter->run), .pictures = pictures, .count = count, .job.is_edit = true};
    paint(&painter, &uses, page);
    run_absorb(repainter->run, painter.run);
}
