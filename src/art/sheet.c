#include "art/sheet.h"

#include "art/aseprite.h"
#include "base/path.h"
#include "base/text.h"
#include "io/file.h"

static bool load_picture(Run *run, Arena *arena, const char *path, Span span, Decoded *decoded) {
    Bytes file;
    if (!file_read(run, path, LIMIT_IMAGE_FILE_BYTES, span, &file)) {
        return false;
    }
    if (!is_png(file) && !is_tim(file)) {
        bool is_project = path_has_extension(path, ".ase") || path_has_extension(path, ".aseprite");
        diag_report(run->diag, CHECK_ART, span, "'%s' is neither a PNG nor a TIM", path);
        diag_cure(
            run->diag,
            is_project
                ? "in Aseprite, use File > Export Sprite Sheet with JSON data, and name the .json"
                : "save it as PNG; changing the extension is not enough");
        return false;
    }
    *decoded = is_png(file) ? png_decode(arena, file) : tim_decode(arena, file);
    if (decoded->is_too_large) {
        diag_report(run->diag, CHECK_LIMIT, span, "'%s' is %u by %u pixels", path,
                    decoded->image.width, decoded->image.height);
        diag_cure(run->diag, "the limit is %d on a side and %d in all; scale it down or split it",
                  LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
    } else if (decoded->fault) {
        diag_report(run->diag, CHECK_ART, span, "cannot read '%s': %s", path, decoded->fault);
        diag_cure(run->diag, "export it again");
    }
    return !decoded->fault;
}

static bool cels_lie_inside(Run *run, const Sheet *sheet, const char *picture, Span span) {
    const Image *image = &sheet->decoded.image;
    for (size_t i = 0; i < sheet->cut.cels.count; i++) {
        const Cel *cel = &sheet->cut.cels.items[i];
        if (cel->x + cel->width > image->width || cel->y + cel->height > image->height) {
            diag_report(run->diag, CHECK_ART, span,
                        "frame %zu of '%s' lies outside '%s', which is %u by %u", i, sheet->path,
                        picture, image->width, image->height);
            diag_cure(run->diag, "export the picture and the JSON data together again");
            return false;
        }
    }
    return true;
}

bool sheet_load(Run *run, Arena *arena, const char *path, Span named_at, Sheet *sheet) {
    Span span = named_at.source ? named_at : span_of_file(run->arena, path);
    *sheet = (Sheet){.path = path, .is_cut = path_has_extension(path, ".json")};
    if (!sheet->is_cut) {
        return load_picture(run, arena, path, span, &sheet->decoded);
    }
    Bytes file;
    const char *picture;
    return file_read(run, path, LIMIT_SCRIPT_BYTES, span, &file) &&
           aseprite_read(run->diag, arena, path, file, span, &sheet->cut, &picture) &&
           load_picture(run, arena, picture, span, &sheet->decoded) &&
           cels_lie_inside(run, sheet, picture, span);
}

static bool select_tag(Run *run, const Sheet *sheet, const char *name, Span span,
                       CelList *selection) {
    enum { MOST_NAMES_SHOWN = 20 };
    Buffer names = {.arena = run->arena};
    for (size_t i = 0; i < sheet->cut.tags.count; i++) {
        Tag tag = sheet->cut.tags.items[i];
        if (strcmp(tag.name, name) == 0) {
            selection->cels.items = sheet->cut.cels.items + tag.first;
            selection->cels.count = tag.last - tag.first + 1;
            tag.last -= tag.first;
            tag.first = 0;
            *ARRAY_PUSH(run->arena, &selection->tags) = tag;
            return true;
        }
        if (i < MOST_NAMES_SHOWN) {
            buffer_printf(&names, "%s\"%s\"", i ? ", " : "its tags are ", tag.name);
        }
    }
    diag_report(run->diag, CHECK_ART, span, "'%s' has no tag \"%s\"", sheet->path, name);
    diag_cure(run->diag, "%s",
              names.size ? buffer_text(&names)
                         : "tags come from an Aseprite JSON export made with Tags ticked");
    return false;
}

static bool select_grid(Run *run, const Sheet *sheet, unsigned width, unsigned height, Span span,
                        CelList *selection) {
    const Image *image = &sheet->decoded.image;
    if (image->width % width || image->height % height) {
        diag_report(run->diag, CHECK_ART, span,
                    "'%s' is %u by %u, which is no whole number of %u by %u frames", sheet->path,
                    image->width, image->height, width, height);
        diag_cure(run->diag, "the frames must fill the sheet, with no borders or gaps");
        return false;
    }
    size_t count = (size_t)(image->width / width) * (image->height / height);
    if (count > LIMIT_IMAGE_FRAMES) {
        diag_report(run->diag, CHECK_LIMIT, span, "'%s' would give %zu frames", sheet->path, count);
        diag_cure(run->diag, "the limit is %d, which is more than an entry holds; check the size",
                  LIMIT_IMAGE_FRAMES);
        return false;
    }
    for (unsigned y = 0; y < image->height; y += height) {
        for (unsigned x = 0; x < image->width; x += width) {
            *ARRAY_PUSH(run->arena, &selection->cels) =
                (Cel){x, y, width, height, 0, 0, width, height, 0};
        }
    }
    return true;
}

bool sheet_select(Run *run, const Sheet *sheet, const char *tag, unsigned width, unsigned height,
                  Span span, CelList *selection) {
    *selection = (CelList){0};
    if (sheet->is_cut && width) {
        diag_report(run->diag, CHECK_ART, span, "'%s' says itself where its frames are",
                    sheet->path);
        diag_cure(run->diag, "leave the size out, or name the PNG");
        return false;
    }
    if (tag) {
        return select_tag(run, sheet, tag, span, selection);
    }
    if (sheet->is_cut) {
        *selection = sheet->cut;
        return true;
    }
    const Image *image = &sheet->decoded.image;
    return select_grid(run, sheet, width ? width : image->width, height ? height : image->height,
                       span, selection);
}

Ink ink_of(Blend blend) {
    return blend == BLEND_SOLID ? INK_SOLID : blend == BLEND_AVERAGE ? INK_HALF : INK_LIGHT;
}

Picture cel_picture(Arena *arena, const Sheet *sheet, const Cel *cel, Blend blend) {
    const Image *image = &sheet->decoded.image;
    Ink ink = ink_of(blend);
    const Colour *exact = ink == INK_SOLID ? NULL : sheet->decoded.colours;
    Picture picture = picture_new(arena, cel->frame_width, cel->frame_height);
    for (unsigned y = 0; y < cel->height; y++) {
        for (unsigned x = 0; x < cel->width; x++) {
            size_t at = (size_t)(cel->y + y) * image->width + cel->x + x;
            *picture_at(&picture, cel->left + x, cel->top + y) =
                exact ? colour_refined(exact[at]) : colour_from_pixel(image->pixels[at], ink);
        }
    }
    return picture;
}
