#include "art/sheet.h"

#include "art/series.h"
#include "art/sheet_json.h"
#include "base/path.h"
#include "io/file.h"

static const struct {
    FileKind kind;
    bool has_layers;
    bool (*decode)(Decoded *decoded, Bytes file);
} readers[] = {
    {FILE_PNG, false, png_decode},
    {FILE_GIF, false, gif_decode},
    {FILE_ASEPRITE, true, ase_decode},
    {FILE_TIM, false, tim_decode},
};

static bool report_fault(Diag *diag, const Decoded *decoded, const char *path, Span span) {
    if (decoded->is_over_limit) {
        diag_report(diag, CHECK_LIMIT, span, "'%s' %s", path, decoded->fault);
    } else {
        diag_report(diag, CHECK_ART, span, "cannot read '%s': %s", path, decoded->fault);
    }
    diag_cure(diag, "%s", decoded->cure ? decoded->cure : "export it again");
    return false;
}

static bool read_picture(Run *run, const char *path, Span span, Decoded *decoded) {
    File file;
    if (!file_load(run, path, LIMIT_IMAGE_FILE_BYTES, span, &file)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (readers[i].kind == file.kind) {
            bool is_read = decoded->layer && !readers[i].has_layers
                               ? decoded_refuse_layer(decoded, &(StringList){0})
                               : readers[i].decode(decoded, file.content);
            return is_read || report_fault(run->diag, decoded, path, span);
        }
    }
    diag_report(run->diag, CHECK_ART, span, "'%s' is %s, and no PNG, GIF, TIM or Aseprite file",
                path, file.content.size ? kind_name(run, path) : "empty");
    diag_cure(run->diag, "save it as PNG; changing the extension is not enough");
    return false;
}

static Span span_or_file(Run *run, const char *path, Span named_at) {
    return named_at.source ? named_at : span_of_file(run->arena, path);
}

static Bitmap *read_still(Run *run, Arena *arena, const char *path, Span span) {
    Decoded decoded = {.arena = arena};
    if (!read_picture(run, path, span, &decoded)) {
        return NULL;
    }
    if (decoded.frames.cels.count != 1) {
        diag_report(run->diag, CHECK_ART, span, "'%s' has %zu frames, where one picture is needed",
                    path, decoded.frames.cels.count);
        diag_cure(run->diag, "save it as a still PNG");
        return NULL;
    }
    return decoded.frames.cels.items[0].bitmap;
}

const Bitmap *picture_open(Run *run, Arena *arena, const char *path, Span named_at) {
    return read_still(run, arena, path, span_or_file(run, path, named_at));
}

static bool read_export(Run *run, const char *path, Span span, Decoded *decoded) {
    SheetPicture picture;
    if (!sheet_json_read(run, path, span, decoded, &picture)) {
        return decoded->fault && report_fault(run->diag, decoded, path, span);
    }
    Bitmap *bitmap = read_still(run, decoded->arena, picture.path, span);
    if (!bitmap) {
        return false;
    }
    const Image *image = &bitmap->image;
    for (size_t i = 0; i < decoded->frames.cels.count; i++) {
        Cel *cel = &decoded->frames.cels.items[i];
        cel->bitmap = bitmap;
        if (cel->x + (cel->is_turned ? cel->height : cel->width) > image->width ||
            cel->y + (cel->is_turned ? cel->width : cel->height) > image->height) {
            diag_report(run->diag, CHECK_ART, span,
                        "frame %zu of '%s' lies outside '%s', which is %u by %u", i, path,
                        picture.path, image->width, image->height);
            diag_cure(run->diag, "export the picture and the JSON data together again");
            return false;
        }
    }
    if (picture.width && (picture.width != image->width || picture.height != image->height)) {
        diag_report(run->diag, CHECK_SHEET_SIZE, span,
                    "'%s' describes a picture of %u by %u, but '%s' is %u by %u", path,
                    picture.width, picture.height, picture.path, image->width, image->height);
        diag_cure(run->diag, "the frames may have moved; export the two together again");
    }
    return true;
}

static bool read_series(Run *run, const char *pattern, Span span, Decoded *decoded) {
    StringList paths = {0};
    bool is_read = series_find(run, pattern, span, &paths);
    for (size_t i = 0; is_read && i < paths.count; i++) {
        is_read = read_picture(run, paths.items[i], span, decoded);
    }
    return is_read;
}

static uint32_t rgb_of(Pixel pixel) {
    return (uint32_t)pixel.red << 16 | (uint32_t)pixel.green << 8 | pixel.blue;
}

/* Returns whether the bitmap has that colour. */
static bool clear_key(Bitmap *bitmap, uint32_t key) {
    bool is_found = false;
    for (size_t i = 0; i < (size_t)bitmap->image.width * bitmap->image.height; i++) {
        Pixel *pixel = &bitmap->image.pixels[i];
        if (rgb_of(*pixel) == key) {
            pixel->alpha = 0;
            is_found = true;
        }
    }
    return is_found;
}

static void apply_key(Diag *diag, const Sheet *sheet, uint32_t key, Span span) {
    const CelList *frames = &sheet->decoded.frames;
    bool is_found = false;
    for (size_t i = 0; i < frames->cels.count; i++) {
        Bitmap *bitmap = frames->cels.items[i].bitmap;
        /* The cels of an export all have one bitmap. */
        if (i == 0 || bitmap != frames->cels.items[i - 1].bitmap) {
            is_found |= clear_key(bitmap, key);
        }
        if (bitmap->palette) {
            clear_key(bitmap->palette, key);
        }
    }
    if (!is_found) {
        Pixel corner = frames->cels.items[0].bitmap->image.pixels[0];
        diag_report_as(diag, SEVERITY_NOTE, CHECK_ART, span,
                       "no pixel of '%s' has the key colour 0x%06lX", sheet->path,
                       (unsigned long)key);
        if (corner.alpha) {
            diag_cure(diag, "all 24 bits must match; its top left pixel is 0x%06lX",
                      (unsigned long)rgb_of(corner));
        } else {
            diag_cure(diag, "it has transparency of its own, so leave the key out");
        }
    }
}

bool sheet_open(Run *run, Arena *arena, const char *path, const ArtOptions *options, Span named_at,
                Sheet *sheet) {
    Span span = span_or_file(run, path, named_at);
    *sheet = (Sheet){.path = path,
                     .decoded = {.arena = arena, .layer = options->layer},
                     .is_series = is_series(path),
                     .keeps_order = options->keep_order};
    Decoded *decoded = &sheet->decoded;
    sheet->is_export = !sheet->is_series && path_has_extension(path, ".json");
    if (!(sheet->is_series   ? read_series
          : sheet->is_export ? read_export
                             : read_picture)(run, path, span, decoded)) {
        return false;
    }
    if (options->has_key) {
        apply_key(run->diag, sheet, options->key, span);
    }
    sheet->is_cut = sheet->is_export || decoded->frames.cels.count > 1;
    sheet->width = decoded->frames.cels.items[0].frame_width;
    sheet->height = decoded->frames.cels.items[0].frame_height;
    return true;
}
