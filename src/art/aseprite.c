#include "art/aseprite.h"

#include "base/path.h"
#include "lexer/encoding.h"

#include <jansson.h>
#include <stdlib.h>

typedef struct {
    Arena *arena;
    CelList *cut;
    /* The first thing found wrong. */
    const char *fault;
    uint64_t pixel_count;
} Export;

PRINTF_LIKE(2, 3) static void refuse(Export *export, const char *format, ...) {
    if (!export->fault) {
        va_list arguments;
        va_start(arguments, format);
        export->fault = arena_vprintf(export->arena, format, arguments);
        va_end(arguments);
    }
}

/* Aseprite writes some numbers as strings. */
static unsigned number_in(Export *export, const json_t *object, const char *key, unsigned highest,
                          const char *owner) {
    const json_t *value = json_object_get(object, key);
    char *end = NULL;
    double number =
        json_is_string(value) ? strtod(json_string_value(value), &end) : json_number_value(value);
    bool is_number = end ? !*end && end != json_string_value(value) : json_is_number(value);
    if (is_number && number >= 0 && number <= highest && number == (unsigned)number) {
        return (unsigned)number;
    }
    refuse(export, "\"%s\" of %s is not a whole number from 0 to %u", key, owner, highest);
    return 0;
}

static void read_frame(Export *export, const json_t *frame) {
    const char *owner = arena_printf(export->arena, "frame %zu", export->cut->cels.count);
    const json_t *box = json_object_get(frame, "frame");
    const json_t *placed = json_object_get(frame, "spriteSourceSize");
    const json_t *whole = json_object_get(frame, "sourceSize");
    Cel *cel = ARRAY_PUSH(export->arena, &export->cut->cels);
    cel->x = number_in(export, box, "x", LIMIT_IMAGE_SIDE, owner);
    cel->y = number_in(export, box, "y", LIMIT_IMAGE_SIDE, owner);
    cel->width = number_in(export, box, "w", LIMIT_IMAGE_SIDE, owner);
    cel->height = number_in(export, box, "h", LIMIT_IMAGE_SIDE, owner);
    cel->left = placed ? number_in(export, placed, "x", LIMIT_IMAGE_SIDE, owner) : 0;
    cel->top = placed ? number_in(export, placed, "y", LIMIT_IMAGE_SIDE, owner) : 0;
    cel->frame_width = whole ? number_in(export, whole, "w", LIMIT_IMAGE_SIDE, owner) : cel->width;
    cel->frame_height =
        whole ? number_in(export, whole, "h", LIMIT_IMAGE_SIDE, owner) : cel->height;
    if (json_object_get(frame, "duration")) {
        cel->duration = number_in(export, frame, "duration", INT32_MAX, owner);
    }
    export->pixel_count += (uint64_t)cel->frame_width * cel->frame_height;
    if (json_is_true(json_object_get(frame, "rotated"))) {
        refuse(export, "%s is stored rotated, which Aseprite never does", owner);
    } else if (!cel->frame_width || !cel->frame_height ||
               cel->left + cel->width > cel->frame_width ||
               cel->top + cel->height > cel->frame_height) {
        refuse(export, "%s does not fit its \"sourceSize\"; Inner Padding does that", owner);
    } else if (export->cut->cels.count > LIMIT_IMAGE_FRAMES ||
               export->pixel_count > LIMIT_IMAGE_PIXELS) {
        refuse(export, "it passes the limit of %d frames or %d pixels", LIMIT_IMAGE_FRAMES,
               LIMIT_IMAGE_PIXELS);
    }
}

static void read_frames(Export *export, json_t *frames) {
    for (size_t i = 0; !export->fault && i < json_array_size(frames); i++) {
        read_frame(export, json_array_get(frames, i));
    }
    for (void *at = json_object_iter(frames); at && !export->fault;
         at = json_object_iter_next(frames, at)) {
        read_frame(export, json_object_iter_value(at));
    }
    if (export->cut->cels.count == 0) {
        refuse(export, "it has no \"frames\"");
    }
}

static void read_tag(Export *export, const json_t *object) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = json_string_value(json_object_get(object, "name"));
    const char *direction = json_string_value(json_object_get(object, "direction"));
    const char *owner = arena_printf(export->arena, "tag \"%s\"", name ? name : "");
    unsigned last_frame = (unsigned)export->cut->cels.count - 1;
    Tag *tag = ARRAY_PUSH(export->arena, &export->cut->tags);
    tag->name = arena_string(export->arena, name ? name : "");
    tag->first = number_in(export, object, "from", last_frame, owner);
    tag->last = number_in(export, object, "to", last_frame, owner);
    if (json_object_get(object, "repeat")) {
        tag->repeat = number_in(export, object, "repeat", UINT16_MAX, owner);
    }
    while (direction && tag->direction < COUNT_OF(directions) &&
           strcmp(direction, directions[tag->direction]) != 0) {
        tag->direction++;
    }
    if (tag->first > tag->last || tag->direction == COUNT_OF(directions)) {
        refuse(export, "%s ends before it starts or has an unknown direction", owner);
    }
}

/* The name may be a path on the artist's machine, or be missing. */
static const char *find_picture(Arena *arena, const char *path, const char *named) {
    const char *folder = path_folder(arena, path);
    named = named && *named ? named : path_with_extension(arena, path_name(path), ".png");
    const char *last = named + strlen(named);
    while (last > named && last[-1] != '/' && last[-1] != '\\') {
        last--;
    }
    const char *found = path_find(arena, folder, named);
    found = found ? found : path_find(arena, folder, last);
    return arena_string(arena, found ? found : path_join(arena, folder, last));
}

bool aseprite_read(Diag *diag, Arena *arena, const char *path, Bytes file, Span span, CelList *cut,
                   const char **picture) {
    const Source *source = source_decode(diag, path, file);
    if (!source) {
        return false;
    }
    json_error_t error;
    json_t *root = json_loadb(source->text, source->size, JSON_REJECT_DUPLICATES, &error);
    Export export = {.arena = arena, .cut = cut};
    if (!root) {
        refuse(&export, "line %d: %s", error.line, error.text);
    }
    read_frames(&export, json_object_get(root, "frames"));
    const json_t *meta = json_object_get(root, "meta");
    const json_t *tags = json_object_get(meta, "frameTags");
    for (size_t i = 0; !export.fault && i < json_array_size(tags); i++) {
        read_tag(&export, json_array_get(tags, i));
    }
    *picture = find_picture(diag->arena, path, json_string_value(json_object_get(meta, "image")));
    json_decref(root);
    if (export.fault) {
        diag_report(diag, CHECK_ART, span, "cannot use '%s': %s", path, export.fault);
        diag_cure(diag, "export it again with File > Export Sprite Sheet, as Array or Hash");
    }
    return !export.fault;
}
