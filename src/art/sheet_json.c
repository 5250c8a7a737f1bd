#include "art/sheet_json.h"

#include "art/timeline.h"
#include "base/path.h"
#include "base/text.h"
#include "diag/encoding.h"
#include "io/file.h"

#include <jansson.h>
#include <stdlib.h>

/* Aseprite escapes only quotes and backslashes, and old versions not even those. `at` is past the
 * opening quote, and the result past the closing one. */
static const char *mend_string(Buffer *out, const char *at, const char *end) {
    size_t line_ends = 0;
    while (at < end && *at != '"') {
        uint32_t letter;
        size_t length = utf8_decode(at, (size_t)(end - at), &letter);
        bool is_escape = *at == '\\' && at[1] &&
                         (strchr("\"\\/bfnrt", at[1]) ||
                          (at[1] == 'u' && strspn(at + 2, "0123456789ABCDEFabcdef") >= 4));
        if (is_escape || (length && letter >= ' ' && letter != '\\')) {
            length = is_escape ? 2 : length;
            buffer_append(out, at, length);
        } else {
            buffer_printf(out, "\\u%04X", length ? (unsigned)letter : 0xFFFDU);
            line_ends += *at == '\n';
        }
        at += MAX(length, 1);
    }
    buffer_u8(out, '"');
    /* So that jansson counts lines as an editor does. */
    memset(buffer_extend(out, line_ends), '\n', line_ends);
    return at + (at < end);
}

/* Makes true JSON of the text. In the Hash form several frames may have one name, of which a
 * parser keeps only one, so each key there gets a number and a space in front. */
static Bytes mend(Arena *arena, const Source *source) {
    Buffer out = {.arena = arena};
    const char *end = source->text + source->size;
    bool is_in_frames = false;
    size_t frame_count = 0;
    int depth = 0;
    for (const char *at = source->text; at < end;) {
        char c = *at++;
        buffer_u8(&out, (uint8_t)c);
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (c == '"') {
            is_in_frames = depth == 1 ? strncmp(at, "frames\"", 7) == 0 : is_in_frames;
            if (depth == 2 && is_in_frames) {
                buffer_printf(&out, "%zu ", frame_count++);
            }
            at = mend_string(&out, at, end);
        }
    }
    return buffer_bytes(&out);
}

/* Aseprite writes some numbers as strings. */
static unsigned number_in(Decoded *decoded, const json_t *object, const char *key, unsigned highest,
                          const char *owner) {
    const json_t *value = json_object_get(object, key);
    char *end = NULL;
    double number =
        json_is_string(value) ? strtod(json_string_value(value), &end) : json_number_value(value);
    bool is_number = end ? !*end && end != json_string_value(value) : json_is_number(value);
    if (is_number && number >= 0 && number <= highest && number == (unsigned)number) {
        return (unsigned)number;
    }
    decoded_refuse(decoded, "\"%s\" of %s is not a whole number from 0 to %u", key, owner, highest);
    return 0;
}

static const char *text_in(Arena *arena, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return arena_string(arena, text ? text : "");
}

/* Inner Padding adds the same on every side of "frame", and nothing to "spriteSourceSize". */
static void drop_padding(Cel *cel, const json_t *placed) {
    double width = json_number_value(json_object_get(placed, "w"));
    double height = json_number_value(json_object_get(placed, "h"));
    if (width >= 1 && height >= 1 && width < cel->width &&
        cel->width - width == cel->height - height) {
        unsigned padding = (cel->width - (unsigned)width) / 2;
        cel->x += padding;
        cel->y += padding;
        cel->width -= 2 * padding;
        cel->height -= 2 * padding;
    }
}

static void read_frame(Decoded *decoded, Timeline *timeline, const json_t *frame,
                       const char *name) {
    const char *owner = arena_printf(timeline->arena, "frame %zu", decoded->frames.cels.count);
    const json_t *box = json_object_get(frame, "frame");
    const json_t *placed = json_object_get(frame, "spriteSourceSize");
    const json_t *whole = json_object_get(frame, "sourceSize");
    Cel cel = {.is_turned = json_is_true(json_object_get(frame, "rotated"))};
    cel.x = number_in(decoded, box, "x", LIMIT_IMAGE_SIDE, owner);
    cel.y = number_in(decoded, box, "y", LIMIT_IMAGE_SIDE, owner);
    cel.width = number_in(decoded, box, "w", LIMIT_IMAGE_SIDE, owner);
    cel.height = number_in(decoded, box, "h", LIMIT_IMAGE_SIDE, owner);
    drop_padding(&cel, placed);
    cel.left = placed ? number_in(decoded, placed, "x", LIMIT_IMAGE_SIDE, owner) : 0;
    cel.top = placed ? number_in(decoded, placed, "y", LIMIT_IMAGE_SIDE, owner) : 0;
    cel.frame_width = whole ? number_in(decoded, whole, "w", LIMIT_IMAGE_SIDE, owner) : cel.width;
    cel.frame_height = whole ? number_in(decoded, whole, "h", LIMIT_IMAGE_SIDE, owner) : cel.height;
    if (json_object_get(frame, "duration")) {
        cel.duration = number_in(decoded, frame, "duration", INT32_MAX, owner);
    }
    /* With Split Grid a cell is the whole frame, and its place is the one it had on the canvas. */
    if (cel.width == cel.frame_width && cel.height == cel.frame_height && (cel.left || cel.top)) {
        cel.left = cel.top = 0;
        timeline->is_split_by_grid = true;
    }
    /* Trim By Grid takes whole cells, even where the canvas ends inside one. */
    if (json_is_true(json_object_get(frame, "trimmed")) && !cel.is_turned &&
        cel.left < cel.frame_width && cel.top < cel.frame_height) {
        cel.width = MIN(cel.width, cel.frame_width - cel.left);
        cel.height = MIN(cel.height, cel.frame_height - cel.top);
    }
    if (cel.left + cel.width > cel.frame_width || cel.top + cel.height > cel.frame_height) {
        decoded_refuse(decoded, "%s does not fit its \"sourceSize\"", owner);
    }
    if (decoded_reserve(decoded, cel.frame_width, cel.frame_height, 1)) {
        *ARRAY_PUSH(decoded->arena, &decoded->frames.cels) = cel;
        *ARRAY_PUSH(timeline->arena, &timeline->frame_names) = name;
    }
}

static void read_frames(Decoded *decoded, Timeline *timeline, json_t *frames) {
    for (size_t i = 0; !decoded->fault && i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i);
        read_frame(decoded, timeline, frame, text_in(timeline->arena, frame, "filename"));
    }
    for (void *at = json_object_iter(frames); at && !decoded->fault;
         at = json_object_iter_next(frames, at)) {
        const char *key = json_object_iter_key(at);
        key += strspn(key, "0123456789");
        read_frame(decoded, timeline, json_object_iter_value(at), key + (*key == ' '));
    }
    if (decoded->frames.cels.count == 0) {
        decoded_refuse(decoded, "it has no \"frames\"");
    }
}

static void read_tag(Decoded *decoded, Timeline *timeline, const json_t *object) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = json_string_value(json_object_get(object, "direction"));
    const char *name = text_in(decoded->arena, object, "name");
    json_int_t first = json_integer_value(json_object_get(object, "from"));
    if (timeline->tags_skip_empty &&
        (first < 0 || json_integer_value(json_object_get(object, "to")) < first)) {
        *ARRAY_PUSH(decoded->arena, &decoded->lost_tags) = (LostTag){
            name, "it has only missing frames", "export it without Ignore Empty, or draw in them"};
        return;
    }
    Tag *tag = ARRAY_PUSH(timeline->arena, &timeline->tags);
    tag->name = name;
    const char *owner = arena_printf(timeline->arena, "tag \"%s\"", tag->name);
    tag->first = number_in(decoded, object, "from", UINT16_MAX, owner);
    tag->last = number_in(decoded, object, "to", UINT16_MAX, owner);
    if (json_object_get(object, "repeat")) {
        tag->repeat = number_in(decoded, object, "repeat", UINT16_MAX, owner);
    }
    while (direction && tag->direction < COUNT_OF(directions) &&
           !text_equal_ignoring_case(direction, directions[tag->direction])) {
        tag->direction++;
    }
    if (tag->first > tag->last) {
        decoded_refuse(decoded, "%s ends before it starts", owner);
    } else if (tag->direction == COUNT_OF(directions)) {
        decoded_refuse(decoded, "%s has the unknown direction \"%s\"", owner, direction);
    }
}

/* The name may be a path on the artist's machine, be out of date, or be missing. What lies beside
 * the data goes before an absolute path, since folders are copied whole. */
static const char *find_picture(Run *run, const char *path, const char *named) {
    const char *folder = path_folder(run->arena, path);
    const char *namesake = path_with_extension(run->arena, path_name(path), ".png");
    const char *last = named + strlen(named);
    while (last > named && last[-1] != '/' && last[-1] != '\\') {
        last--;
    }
    const char *choices[] = {os_is_absolute(named) ? last : named, last, named, namesake};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *found = file_find(run, folder, choices[i]);
        if (found) {
            return found;
        }
    }
    return path_join(run->arena, folder, *last ? last : namesake);
}

/* Aseprite 1.1.8 to 1.2.34, and the betas of 1.3 up to 14. */
static bool version_skips_empty(const char *version) {
    static const struct {
        const char *start;
        unsigned long first, last;
    } ranges[] = {{"1.1.", 8, 13}, {"1.2-beta", 2, 12}, {"1.2.", 1, 34}, {"1.3-beta", 1, 14}};
    bool is_found = strcmp(version, "1.2") == 0;
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        size_t size = strlen(ranges[i].start);
        if (strncmp(version, ranges[i].start, size) == 0) {
            unsigned long number = strtoul(version + size, NULL, 10);
            is_found = number >= ranges[i].first && number <= ranges[i].last;
        }
    }
    return is_found;
}

static void read_meta(Decoded *decoded, Timeline *timeline, const json_t *meta,
                      SheetPicture *picture) {
    const json_t *tags = json_object_get(meta, "frameTags");
    const json_t *layers = json_object_get(meta, "layers");
    const json_t *size = json_object_get(meta, "size");
    timeline->tags_skip_empty = version_skips_empty(text_in(timeline->arena, meta, "version"));
    for (size_t i = 0; !decoded->fault && i < json_array_size(tags); i++) {
        read_tag(decoded, timeline, json_array_get(tags, i));
    }
    for (size_t i = 0; i < json_array_size(layers); i++) {
        *ARRAY_PUSH(timeline->arena, &timeline->layer_names) =
            text_in(timeline->arena, json_array_get(layers, i), "name");
    }
    picture->width = (unsigned)json_integer_value(json_object_get(size, "w"));
    picture->height = (unsigned)json_integer_value(json_object_get(size, "h"));
}

bool sheet_json_read(Run *run, const char *path, Span span, Decoded *decoded,
                     SheetPicture *picture) {
    Bytes file;
    const Source *source = file_read(run, path, LIMIT_SCRIPT_BYTES, span, &file)
                               ? source_decode(run->diag, path, file)
                               : NULL;
    if (!source) {
        return false;
    }
    Arena scratch = {0};
    Timeline timeline = {.arena = &scratch};
    Bytes text = mend(&scratch, source);
    json_error_t error;
    json_t *root = json_loadb(text.size ? (const char *)text.data : "", text.size,
                              JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        decoded_refuse(decoded, "line %d: %s", error.line, error.text);
    }
    const json_t *meta = json_object_get(root, "meta");
    read_frames(decoded, &timeline, json_object_get(root, "frames"));
    read_meta(decoded, &timeline, meta, picture);
    if (!decoded->fault && timeline_place_tags(&timeline, decoded)) {
        picture->path = find_picture(run, path, text_in(run->arena, meta, "image"));
    } else if (!decoded->cure) {
        decoded->cure = "export it again with File > Export Sprite Sheet, as Array or Hash";
    }
    json_decref(root);
    arena_free(&scratch);
    return !decoded->fault;
}
