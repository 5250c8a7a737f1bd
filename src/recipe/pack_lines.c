#include "recipe/pack_lines.h"

#include "art/page_pictures.h"
#include "art/paint.h"
#include "art/sheet.h"
#include "base/text.h"
#include "level/pictures.h"
#include "tpage/texels.h"

/* A file as lines of one size and blend mode read it. */
typedef struct PictureFile {
    bool is_sound, has_holes;
    uint64_t digest;
    /* The first line that finds it edited. One level with any of its places satisfies them all. */
    Span word;
} PictureFile;

typedef struct {
    const PictureLine *line;
    const PictureFile *file;
} FiledLine;

typedef struct PageLines {
    Eid page;
    ARRAY_OF(FiledLine) lines;
    bool has_edits;
} PageLines;

/* A picture of overlapping rectangles has corners that no texture shows. */
static void note_paint_outside(Run *run, const PictureLine *line, const Image *image) {
    TexelBox box = picture_box(line);
    bool *is_inside = ARENA_NEW(run->arena, bool, (size_t)box.width *box.height);
    for (size_t i = 0; i < line->rectangles.count; i++) {
        TexelBox part = line->rectangles.items[i];
        for (size_t y = part.y - box.y; y < part.y - box.y + part.height; y++) {
            memset(is_inside + y * box.width + (part.x - box.x), true, part.width);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < (size_t)box.width * box.height; i++) {
        count += !is_inside[i] && picture_colour(line, image->pixels[i]) != COLOUR_CLEAR;
    }
    if (count) {
        diag_report_as(run->diag, SEVERITY_NOTE, CHECK_ART, line->span,
                       "left out %zu pixel%s of '%s' outside what the game shows of it", count,
                       plural(count), line->path);
    }
}

static PictureFile read_file(Run *run, const PictureLine *line) {
    const Bitmap *bitmap = picture_open(run, run->arena, line->path, line->span);
    TexelBox box = picture_box(line);
    if (!bitmap) {
        if (!os_file_info(line->path).exists) {
            diag_cure(run->diag, "a pack needs its unedited pictures too: take this one from a new "
                                 "export, or delete its #picture lines");
        }
        return (PictureFile){0};
    }
    const Image *image = &bitmap->image;
    if (image->width != box.width || image->height != box.height) {
        diag_report(run->diag, CHECK_PICTURE_SIZE, line->span,
                    "'%s' is %u by %u, but was exported as %u by %u", line->path, image->width,
                    image->height, box.width, box.height);
        diag_cure(run->diag, "scale it to that size; a texture cannot grow or shrink in its page");
        return (PictureFile){0};
    }
    note_paint_outside(run, line, image);
    PictureFile file = {.is_sound = true, .digest = picture_digest(line, image)};
    for (size_t i = 0; !file.has_holes && i < (size_t)box.width * box.height; i++) {
        file.has_holes = picture_colour(line, image->pixels[i]) == COLOUR_CLEAR;
    }
    return file;
}

/* Editors that flatten a picture, or know no alpha, fill its holes without a word. */
static void warn_of_lost_holes(Diag *diag, const PictureLine *line, const uint8_t *page) {
    bool has_holes = false;
    for (size_t i = 0; i < line->rectangles.count; i++) {
        Texture part = picture_texture(line, line->rectangles.items[i]);
        for (unsigned y = part.y; !has_holes && y < part.y + part.height; y++) {
            for (unsigned x = part.x; x < part.x + part.width; x++) {
                has_holes |= texture_colour_at(page, &part, x, y) == COLOUR_CLEAR;
            }
        }
    }
    if (has_holes) {
        diag_report(diag, CHECK_LOST_ALPHA, line->span,
                    "'%s' was exported with transparent pixels, and now has none", line->path);
        diag_cure(diag, "save it with its alpha channel, unless it is meant to be opaque");
    }
}

static PictureFile *file_of(PackLines *lines, Run *run, const PictureLine *line) {
    TexelBox box = picture_box(line);
    const char *key = arena_printf(run->arena, "%u %u %d %s", box.width, box.height,
                                   (int)line->blend, line->path);
    size_t number = lines->files.count;
    if (!map_find(&lines->file_numbers, key, strlen(key), &number)) {
        map_keep_first(&lines->file_numbers, arena_string(lines->arena, key), strlen(key), number);
        PictureFile *file = *ARRAY_PUSH(lines->arena, &lines->files) =
            ARENA_NEW(lines->arena, PictureFile, 1);
        Run *scratch = run_new(run);
        *file = read_file(scratch, line);
        run_absorb(run, scratch);
    }
    return lines->files.items[number];
}

static PageLines *lines_of_page(PackLines *lines, Eid page) {
    size_t number = lines->pages.count;
    if (!map_find(&lines->page_numbers, &page, sizeof page, &number)) {
        PageLines *new = *ARRAY_PUSH(lines->arena, &lines->pages) =
            ARENA_NEW(lines->arena, PageLines, 1);
        new->page = page;
        map_keep_first(&lines->page_numbers, &new->page, sizeof page, number);
    }
    return lines->pages.items[number];
}

static void sort_by_page(PackLines *lines, Run *run, const Recipe *recipe, LineCoverage *coverage) {
    lines->steps = recipe->steps.items;
    lines->pages.count = 0;
    lines->page_numbers = (Map){.arena = lines->arena};
    lines->file_numbers.arena = lines->arena;
    for (size_t i = 0; i < recipe->steps.count; i++) {
        const RecipeStep *step = &recipe->steps.items[i];
        if (step->directive != DIRECTIVE_PICTURE) {
            continue;
        }
        if (picture_texel_count(&step->picture) > LIMIT_PAINTED_TEXELS) {
            report_too_much_paint(run->diag, step->span);
            continue;
        }
        PictureFile *file = file_of(lines, run, &step->picture);
        bool is_edited = file->is_sound && file->digest != step->picture.digest;
        if (is_edited && !file->word.source) {
            file->word = step->word;
        }
        if (file->word.source && file->word.offset == step->word.offset) {
            coverage_passed_over(coverage, step->word,
                                 "the picture that the file was exported from");
        } else {
            coverage_applied(coverage, step->word);
        }
        if (file->is_sound) {
            PageLines *page = lines_of_page(lines, step->picture.page);
            *ARRAY_PUSH(lines->arena, &page->lines) = (FiledLine){&step->picture, file};
            page->has_edits |= is_edited;
        }
    }
}

static void apply_to_page(const PageLines *lines, const uint8_t *page, Repainter *repainter,
                          LineCoverage *coverage) {
    Arena scratch = {0};
    ARRAY_OF(PackPicture) found = {0};
    bool has_edits = false;
    for (size_t i = 0; i < lines->lines.count; i++) {
        const PictureLine *line = lines->lines.items[i].line;
        const PictureFile *file = lines->lines.items[i].file;
        uint64_t shown = picture_digest_in(line, page);
        if (shown != line->digest && shown != file->digest) {
            continue;
        }
        *ARRAY_PUSH(&scratch, &found) = (PackPicture){line, shown != file->digest};
        has_edits |= shown != file->digest;
        if (shown != file->digest && !file->has_holes) {
            warn_of_lost_holes(repainter->run->diag, line, page);
        }
        if (file->word.source) {
            coverage_applied(coverage, file->word);
        }
    }
    if (has_edits) {
        paint_pictures(repainter, found.items, found.count);
    }
    arena_free(&scratch);
}

void apply_pack_lines(PackLines *lines, const Recipe *recipe, Repainter *repainter,
                      LineCoverage *coverage) {
    if (lines->steps != recipe->steps.items) {
        sort_by_page(lines, repainter->run, recipe, coverage);
    }
    PageList pages = lines->pages.count ? edit_pages(repainter->edit) : (PageList){0};
    for (size_t i = 0, number; i < pages.count; i++) {
        if (map_find(&lines->page_numbers, &pages.items[i].eid, sizeof(Eid), &number) &&
            lines->pages.items[number]->has_edits) {
            apply_to_page(lines->pages.items[number], pages.items[i].bytes, repainter, coverage);
        }
    }
}
