#include "image/decode.h"

#include "base/buffer.h"

bool decoded_refuse(Decoded *decoded, const char *format, ...) {
    if (!decoded->fault) {
        va_list arguments;
        va_start(arguments, format);
        decoded->fault = arena_vprintf(decoded->arena, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool decoded_reserve(Decoded *decoded, unsigned width, unsigned height, size_t frame_count) {
    uint64_t pixels = (uint64_t)width * height;
    size_t total = decoded->frames.cels.count + frame_count;
    if (decoded->fault) {
        return false;
    }
    if (!pixels || !frame_count) {
        return decoded_refuse(decoded, "it has no %s", pixels ? "frames" : "pixels");
    }
    if (width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE || pixels > LIMIT_IMAGE_PIXELS) {
        decoded_refuse(decoded, "is %u by %u pixels", width, height);
        decoded->cure = arena_printf(
            decoded->arena, "the limit is %d on a side and %d in all; scale it down or split it",
            LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS);
    } else if (total > LIMIT_IMAGE_FRAMES ||
               decoded->pixel_count + pixels * frame_count > LIMIT_IMAGE_PIXELS) {
        decoded_refuse(decoded, "brings the art to %zu frames, of %u by %u pixels", total, width,
                       height);
        decoded->cure =
            arena_printf(decoded->arena,
                         "the limit is %d frames and %d pixels in all; scale it down or split it",
                         LIMIT_IMAGE_FRAMES, LIMIT_IMAGE_PIXELS);
    } else {
        decoded->pixel_count += pixels * frame_count;
        return true;
    }
    decoded->is_over_limit = true;
    return false;
}

bool decoded_refuse_layer(Decoded *decoded, const StringList *names) {
    decoded->cure = names->count ? arena_printf(decoded->arena, "its layers are %s",
                                                quoted_names(decoded->arena, names))
                                 : "it has no separate layers; name the .aseprite file itself";
    return decoded_refuse(decoded, "it has no layer \"%s\"", decoded->layer);
}

void decoded_add(Decoded *decoded, Bitmap *bitmap, unsigned duration) {
    unsigned width = bitmap->image.width;
    unsigned height = bitmap->image.height;
    *ARRAY_PUSH(decoded->arena, &decoded->frames.cels) =
        (Cel){bitmap, 0, 0, width, height, 0, 0, width, height, false, duration};
}

Bitmap *bitmap_new(Arena *arena, unsigned width, unsigned height, Bitmap *palette) {
    Bitmap *bitmap = ARENA_NEW(arena, Bitmap, 1);
    bitmap->image = image_new(arena, width, height);
    bitmap->indices = palette ? ARENA_NEW(arena, uint8_t, (size_t)width * height) : NULL;
    bitmap->palette = palette;
    return bitmap;
}

Bitmap *bitmap_new_palette(Arena *arena, unsigned count) {
    Bitmap *palette = bitmap_new(arena, 256, 1, NULL);
    palette->image.width = MIN(count, 256);
    return palette;
}

const char *quoted_names(Arena *arena, const StringList *names) {
    enum { MOST_NAMES_SHOWN = 20 };
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < MIN(names->count, MOST_NAMES_SHOWN); i++) {
        buffer_printf(&text, "%s\"%s\"", i ? ", " : "", names->items[i]);
    }
    if (names->count > MOST_NAMES_SHOWN) {
        buffer_printf(&text, " and %zu more", names->count - MOST_NAMES_SHOWN);
    }
    return buffer_text(&text);
}
