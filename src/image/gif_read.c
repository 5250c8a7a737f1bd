/* GIF, through giflib. The file is read twice: once to measure it, and once for its pixels. */
#include "image/flipbook.h"

#include <gif_lib.h>

typedef struct {
    Reader reader;
    GifFileType *gif;
    /* Of the next frame. */
    GraphicsControlBlock control;
    Flipbook book;
    size_t frame_count;
    /* Of all patches, which may reach outside the picture. */
    uint64_t patch_pixels;
} GifFile;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_more(GifFileType *gif, GifByteType *out, int size) {
    const uint8_t *bytes = read_bytes(gif->UserData, (size_t)size);
    if (!bytes) {
        return 0;
    }
    memcpy(out, bytes, (size_t)size);
    return size;
}

static bool read_extension(GifFile *file) {
    int code;
    GifByteType *block;
    bool is_read = DGifGetExtension(file->gif, &code, &block);
    if (is_read && block && code == GRAPHICS_EXT_FUNC_CODE) {
        is_read = DGifExtensionToGCB(block[0], block + 1, &file->control);
    }
    while (is_read && block) {
        is_read = DGifGetExtensionNext(file->gif, &block);
    }
    return is_read;
}

static bool measure_frame(GifFile *file) {
    const GifImageDesc *place = &file->gif->Image;
    Flipbook *book = &file->book;
    /* Browsers enlarge a picture that is too small for its first frame. */
    if (file->frame_count++ == 0) {
        book->width = (unsigned)MAX(file->gif->SWidth, place->Left + place->Width);
        book->height = (unsigned)MAX(file->gif->SHeight, place->Top + place->Height);
    }
    file->patch_pixels += (uint64_t)place->Width * (uint64_t)place->Height;
    if (file->frame_count > LIMIT_IMAGE_FRAMES) {
        return decoded_reserve(book->decoded, book->width, book->height, file->frame_count);
    }
    int code_size;
    GifByteType *block;
    bool is_read = DGifGetCode(file->gif, &code_size, &block);
    while (is_read && block) {
        is_read = DGifGetCodeNext(file->gif, &block);
    }
    return is_read;
}

static bool read_rows(GifFileType *gif, Bitmap *patch) {
    static const struct {
        unsigned first, step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const Image *image = &patch->image;
    size_t end = gif->Image.Interlace ? COUNT_OF(passes) : 1;
    for (size_t pass = gif->Image.Interlace; pass < end; pass++) {
        for (unsigned y = passes[pass].first; y < image->height; y += passes[pass].step) {
            if (!DGifGetLine(gif, patch->indices + (size_t)y * image->width, gif->Image.Width)) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        image->pixels[i] = patch->palette->image.pixels[patch->indices[i]];
    }
    return true;
}

static Bitmap *palette_of(Arena *arena, const ColorMapObject *map, int clear) {
    Bitmap *palette = bitmap_new_palette(arena, (unsigned)map->ColorCount);
    for (int i = 0; i < (int)palette->image.width; i++) {
        GifColorType colour = map->Colors[i];
        palette->image.pixels[i] =
            (Pixel){colour.Red, colour.Green, colour.Blue, i == clear ? 0 : 255};
    }
    return palette;
}

static bool play_frame(GifFile *file) {
    /* An early draft of the format had 4 for undoing, and browsers still take it so. */
    enum { OLD_DISPOSE_PREVIOUS = 4 };
    const GifImageDesc *place = &file->gif->Image;
    const ColorMapObject *map = place->ColorMap ? place->ColorMap : file->gif->SColorMap;
    Flipbook *book = &file->book;
    if (!map || !place->Width || !place->Height) {
        return decoded_refuse(book->decoded, "a frame has no %s", map ? "pixels" : "palette");
    }
    if (!book->palette) {
        book->palette = palette_of(book->decoded->arena, map, file->control.TransparentColor);
    }
    Arena scratch = {0};
    Bitmap *bitmap = bitmap_new(&scratch, (unsigned)place->Width, (unsigned)place->Height,
                                palette_of(&scratch, map, file->control.TransparentColor));
    int mode = file->control.DisposalMode;
    FramePatch patch = {.bitmap = bitmap,
                        .x = (unsigned)place->Left,
                        .y = (unsigned)place->Top,
                        .is_laid_over = true,
                        .disposal = mode == DISPOSE_BACKGROUND ? DISPOSE_CLEAR : DISPOSE_KEEP,
                        .milliseconds = (unsigned)file->control.DelayTime * 10};
    if (mode == DISPOSE_PREVIOUS || mode == OLD_DISPOSE_PREVIOUS) {
        patch.disposal = DISPOSE_UNDO;
    }
    bool is_read = read_rows(file->gif, bitmap);
    if (is_read) {
        flipbook_add(book, &patch);
    }
    arena_free(&scratch);
    return is_read;
}

static bool for_each_frame(GifFile *file, bool (*visit)(GifFile *file)) {
    int error = 0;
    file->reader.offset = 0;
    file->control = no_control;
    file->gif = DGifOpen(&file->reader, read_more, &error);
    bool is_read = file->gif != NULL;
    for (GifRecordType type = UNDEFINED_RECORD_TYPE; is_read && type != TERMINATE_RECORD_TYPE;) {
        /* Some encoders end a block twice. */
        while (read_u8(&(Reader){file->reader.bytes, file->reader.offset, false}) == 0 &&
               read_bytes(&file->reader, 1)) {
        }
        is_read = DGifGetRecordType(file->gif, &type);
        if (is_read && type == EXTENSION_RECORD_TYPE) {
            is_read = read_extension(file);
        } else if (is_read && type == IMAGE_DESC_RECORD_TYPE) {
            is_read = DGifGetImageDesc(file->gif) && visit(file);
            file->control = no_control;
        }
    }
    if (file->gif) {
        error = file->gif->Error;
        DGifCloseFile(file->gif, NULL);
    }
    /* giflib also calls a field that it refuses a failure to read. */
    const char *cause = file->reader.overrun             ? "the file is cut short"
                        : error == D_GIF_ERR_READ_FAILED ? NULL
                                                         : GifErrorString(error);
    return is_read ||
           decoded_refuse(file->book.decoded, "%s", cause ? cause : "a block is damaged");
}

bool gif_decode(Decoded *decoded, Bytes file) {
    GifFile gif = {.reader.bytes = file, .book = {.decoded = decoded, .width = 1, .height = 1}};
    if (!for_each_frame(&gif, measure_frame) ||
        !decoded_reserve(decoded, gif.book.width, gif.book.height, gif.frame_count)) {
        return false;
    }
    if (gif.patch_pixels > LIMIT_IMAGE_PIXELS) {
        return decoded_refuse(decoded, "its frames reach far outside the picture");
    }
    return for_each_frame(&gif, play_frame);
}
