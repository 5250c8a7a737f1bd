/* Chooses a sheet's cels: by tag, then by grid, then by number. */
#include "art/sheet.h"
#include "base/text.h"
#include "model/charset.h"

typedef struct {
    Arena *arena;
    Diag *diag;
    const Sheet *sheet;
    const ArtOptions *options;
    Span span;
    CelList *selection;
} Selector;

const char *art_options_key(Arena *arena, const ArtOptions *options) {
    const char *texts[] = {options->tag, options->layer, options->chars};
    Buffer key = {.arena = arena};
    buffer_printf(&key, "%u %u %u %u %d %u %u %d %lu %d", options->width, options->height,
                  options->margin, options->spacing, options->has_frames, options->first_frame,
                  options->last_frame, options->has_key, (unsigned long)options->key,
                  options->keep_order);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_printf(&key, " %zu:%s", texts[i] ? strlen(texts[i]) + 1 : 0,
                      texts[i] ? texts[i] : "");
    }
    return buffer_text(&key);
}

/* Keeps those cels, and of each tag what lies among them. */
static void narrow(const Selector *selector, size_t first, size_t last) {
    CelList all = *selector->selection;
    *selector->selection = (CelList){.cels = {all.cels.items + first, last - first + 1, 0}};
    for (size_t i = 0; i < all.tags.count; i++) {
        Tag tag = all.tags.items[i];
        if (tag.first <= last && tag.last >= first) {
            tag.first = MAX(tag.first, first) - first;
            tag.last = MIN(tag.last, last) - first;
            *ARRAY_PUSH(selector->arena, &selector->selection->tags) = tag;
        }
    }
}

static bool refuse_unknown_tag(const Selector *selector) {
    const Decoded *decoded = &selector->sheet->decoded;
    StringList names = {0};
    for (size_t i = 0; i < decoded->frames.tags.count; i++) {
        *ARRAY_PUSH(selector->arena, &names) = decoded->frames.tags.items[i].name;
    }
    for (size_t i = 0; i < decoded->lost_tags.count; i++) {
        *ARRAY_PUSH(selector->arena, &names) = decoded->lost_tags.items[i].name;
    }
    diag_report(selector->diag, CHECK_ART, selector->span, "'%s' has no tag \"%s\"",
                selector->sheet->path, selector->options->tag);
    if (names.count) {
        diag_cure(selector->diag, "its tags are %s", quoted_names(selector->arena, &names));
    } else {
        diag_cure(selector->diag, "tags come from an .aseprite file, or JSON data exported with "
                                  "Tags ticked; otherwise choose with 'frames A B'");
    }
    return false;
}

static bool select_tag(const Selector *selector) {
    const Sheet *sheet = selector->sheet;
    const char *name = selector->options->tag;
    CelList *selection = selector->selection;
    for (size_t i = 0; i < sheet->decoded.lost_tags.count; i++) {
        const LostTag *lost = &sheet->decoded.lost_tags.items[i];
        if (strcmp(lost->name, name) == 0) {
            diag_report(selector->diag, CHECK_SHEET_TAG, selector->span,
                        "cannot tell which frames of '%s' are tag \"%s\": %s", sheet->path, name,
                        lost->cause);
            diag_cure(selector->diag, "%s", lost->cure);
            return false;
        }
    }
    Tag *found = NULL;
    for (size_t i = 0; i < selection->tags.count; i++) {
        Tag *tag = &selection->tags.items[i];
        if (strcmp(tag->name, name) != 0) {
            continue;
        }
        if (found && (found->first != tag->first || found->last != tag->last)) {
            diag_report(selector->diag, CHECK_SHEET_TAG, selector->span,
                        "'%s' has two tags of one name, \"%s\"", sheet->path, name);
            diag_cure(
                selector->diag,
                "rename one, or in place of the tag take 'frames %zu %zu' or 'frames %zu %zu'",
                found->first, found->last, tag->first, tag->last);
            return false;
        }
        found = found ? found : tag;
    }
    if (!found) {
        return refuse_unknown_tag(selector);
    }
    selection->tags.items = found;
    selection->tags.count = 1;
    narrow(selector, found->first, found->last);
    return true;
}

/* How many cells fill that length exactly, or 0. */
static unsigned cells_in(unsigned length, unsigned cell, const ArtOptions *options) {
    int64_t room = (int64_t)length - 2 * (int64_t)options->margin + options->spacing;
    int64_t step = (int64_t)cell + options->spacing;
    return room > 0 && room % step == 0 ? (unsigned)(room / step) : 0;
}

static bool refuse_grid(const Selector *selector, const Cel *whole) {
    const ArtOptions *options = selector->options;
    bool has_gaps = options->margin || options->spacing;
    diag_report(selector->diag, CHECK_ART, selector->span,
                "%s'%s' is %u by %u, which is no whole number of %u by %u frames%s",
                selector->sheet->is_series ? "a file of " : "", selector->sheet->path, whole->width,
                whole->height, options->width, options->height,
                has_gaps ? arena_printf(selector->arena, " with margin %u and spacing %u",
                                        options->margin, options->spacing)
                         : "");
    diag_cure(selector->diag,
              has_gaps ? "the margin lies on all four sides, and the spacing only between frames"
                       : "the frames must fill the sheet; for a border or gaps, give 'margin' "
                         "and 'spacing'");
    return false;
}

static bool add_cells(const Selector *selector, const Cel *whole) {
    const ArtOptions *options = selector->options;
    unsigned columns = cells_in(whole->width, options->width, options);
    unsigned rows = cells_in(whole->height, options->height, options);
    size_t count = selector->selection->cels.count + (size_t)columns * rows;
    if (!columns || !rows) {
        return refuse_grid(selector, whole);
    }
    if (count > LIMIT_IMAGE_FRAMES) {
        diag_report(selector->diag, CHECK_LIMIT, selector->span, "'%s' would give %zu frames",
                    selector->sheet->path, count);
        diag_cure(selector->diag,
                  "the limit is %d, which is more than an entry holds; check the size",
                  LIMIT_IMAGE_FRAMES);
        return false;
    }
    for (unsigned i = 0; i < columns * rows; i++) {
        Cel *cel = ARRAY_PUSH(selector->arena, &selector->selection->cels);
        *cel = *whole;
        cel->x = options->margin + i % columns * (options->width + options->spacing);
        cel->y = options->margin + i / columns * (options->height + options->spacing);
        cel->width = cel->frame_width = options->width;
        cel->height = cel->frame_height = options->height;
    }
    return true;
}

/* A series is cut file by file. Cutting an animation so would shuffle its frames. */
static bool select_grid(const Selector *selector) {
    const Sheet *sheet = selector->sheet;
    CelList wholes = *selector->selection;
    bool is_export = sheet->is_export;
    bool keeps_frames_whole =
        cells_in(sheet->width, selector->options->width, selector->options) == 1 &&
        cells_in(sheet->height, selector->options->height, selector->options) == 1;
    if (is_export || (wholes.cels.count > 1 && !sheet->is_series && !keeps_frames_whole)) {
        diag_report(selector->diag, CHECK_ART, selector->span,
                    "'%s' says itself where its frames are", sheet->path);
        diag_cure(selector->diag, is_export ? "leave the size out, or name the PNG"
                                            : "leave the size out; it cuts, and does not scale");
        return false;
    }
    *selector->selection = (CelList){0};
    size_t *starts = ARENA_NEW(selector->arena, size_t, wholes.cels.count + 1);
    for (size_t i = 0; i < wholes.cels.count; i++) {
        if (!add_cells(selector, &wholes.cels.items[i])) {
            return false;
        }
        starts[i + 1] = selector->selection->cels.count;
    }
    for (size_t i = 0; i < wholes.tags.count; i++) {
        Tag tag = wholes.tags.items[i];
        tag.first = starts[tag.first];
        tag.last = starts[tag.last + 1] - 1;
        *ARRAY_PUSH(selector->arena, &selector->selection->tags) = tag;
    }
    return true;
}

static bool select_range(const Selector *selector) {
    const ArtOptions *options = selector->options;
    size_t count = selector->selection->cels.count;
    if (options->first_frame <= options->last_frame && options->last_frame < count) {
        narrow(selector, options->first_frame, options->last_frame);
        return true;
    }
    diag_report(selector->diag, CHECK_RANGE, selector->span,
                "%s'%s' has %zu frame%s, and so no frames %u to %u",
                options->tag ? arena_printf(selector->arena, "tag \"%s\" of ", options->tag) : "",
                selector->sheet->path, count, plural(count), options->first_frame,
                options->last_frame);
    diag_cure(selector->diag, "give the first and then the last, from 0 to %zu", count - 1);
    return false;
}

/* A byte that is no UTF-8 stands for itself, so that an escape can name any glyph. */
static bool read_glyphs(const Selector *selector, unsigned *glyphs, size_t *count) {
    bool is_taken[256] = {0};
    const char *end = selector->options->chars + strlen(selector->options->chars);
    for (const char *at = selector->options->chars; at < end;) {
        Buffer encoded = {.arena = selector->arena};
        uint32_t letter;
        size_t length = utf8_decode(at, (size_t)(end - at), &letter);
        if (length) {
            charset_encode(&encoded, letter);
        } else {
            buffer_u8(&encoded, (uint8_t)*at);
            length = 1;
        }
        bool is_glyph = encoded.size == 1 && encoded.data[0] >= ' ';
        if (!is_glyph || is_taken[encoded.data[0]]) {
            diag_report(selector->diag, CHECK_CHARSET, selector->span,
                        is_glyph ? "'%.*s' stands twice in 'chars'"
                                 : "'%.*s' in 'chars' is no single glyph of the games' fonts",
                        (int)length, at);
            diag_cure(selector->diag, "name each cell once; for a letter that the games lack, take "
                                      "a character that your texts do not need");
            return false;
        }
        is_taken[encoded.data[0]] = true;
        glyphs[(*count)++] = encoded.data[0] - (unsigned)' ';
        at += length;
    }
    return true;
}

/* The last row of a sheet often ends in empty cells, which need no name. */
static bool select_glyphs(const Selector *selector) {
    CelList *selection = selector->selection;
    unsigned *glyphs = ARENA_NEW(selector->arena, unsigned, 256);
    size_t count = 0;
    if (!read_glyphs(selector, glyphs, &count)) {
        return false;
    }
    size_t cell_count = selection->cels.count;
    while (cell_count > MAX(count, 1) &&
           !cel_has_ink(selector->sheet, &selection->cels.items[cell_count - 1])) {
        cell_count--;
    }
    if (cell_count != count) {
        diag_report(selector->diag, CHECK_ART, selector->span,
                    "'%s' has %zu cell%s, but 'chars' names %zu", selector->sheet->path, cell_count,
                    plural(cell_count), count);
        diag_cure(selector->diag,
                  "give one character for each cell, row by row, or leave some out with 'frames'");
        return false;
    }
    selection->cels.count = count;
    selection->tags.count = 0;
    selection->glyphs = glyphs;
    return true;
}

static void note_lost_tags(const Selector *selector) {
    const Decoded *decoded = &selector->sheet->decoded;
    size_t count = decoded->lost_tags.count;
    if (count && !selector->options->has_frames) {
        diag_report_as(selector->diag, SEVERITY_NOTE, CHECK_SHEET_TAG, selector->span,
                       "all frames of '%s' are taken, but not its tag \"%s\"%s: %s",
                       selector->sheet->path, decoded->lost_tags.items[0].name,
                       count > 1 ? arena_printf(selector->arena, " and %zu more", count - 1) : "",
                       decoded->lost_tags.items[0].cause);
    }
}

bool sheet_cut(Run *run, const Sheet *sheet, const ArtOptions *options, Span span,
               CelList *selection) {
    Selector selector = {run->arena, run->diag, sheet, options, span, selection};
    *selection = sheet->decoded.frames;
    if (!options->width && (options->margin || options->spacing)) {
        diag_report(run->diag, CHECK_ART, span, "'%s' means nothing without the size of a frame",
                    options->margin ? "margin" : "spacing");
        diag_cure(run->diag, "give 'size' too");
        return false;
    }
    if (!options->tag) {
        note_lost_tags(&selector);
    }
    return (!options->tag || select_tag(&selector)) &&
           (!options->width || select_grid(&selector)) &&
           (!options->has_frames || select_range(&selector)) &&
           (!options->chars || select_glyphs(&selector));
}
