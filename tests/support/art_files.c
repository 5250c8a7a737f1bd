#include "support/art_files.h"

#include <png.h>
#include <zlib.h>

Image image_from_text(const char *text) {
    size_t width = strcspn(text, "/");
    Image image =
        image_new(run->arena, (unsigned)width, (unsigned)((strlen(text) + 1) / (width + 1)));
    for (size_t i = 0; i < width * image.height; i++) {
        uint8_t code = (uint8_t)text[i + i / width];
        image.pixels[i] = (Pixel){code, 0, 0, code == '.' ? 0 : 255};
    }
    return image;
}

const char *frames_as_text(const CelList *frames) {
    Buffer text = {.arena = run->arena};
    for (size_t i = 0; i < frames->cels.count; i++) {
        const Cel *cel = &frames->cels.items[i];
        Picture picture = cel_picture(run->arena, &(Sheet){0}, cel, BLEND_SOLID);
        for (size_t at = 0; at < (size_t)picture.width * picture.height; at++) {
            uint32_t value = picture.values[at];
            buffer_puts(&text, at % picture.width ? "" : at ? "/" : i ? " " : "");
            buffer_u8(&text, (uint8_t)(value ? fine_channel(value, 0) : '.'));
        }
    }
    return buffer_text(&text);
}

Sheet open_bytes(Bytes file, ArtOptions options) {
    /* A file is read once, so each content needs a name of its own. */
    const char *name =
        arena_printf(run->arena, "art-%lx-%zu", crc32(0, file.data, (uInt)file.size), file.size);
    Sheet sheet;
    return sheet_open(run, run->arena, scratch_file(name, file), &options, (Span){0}, &sheet)
               ? sheet
               : (Sheet){0};
}

void assert_refused(const char *words) {
    ck_assert_msg(run->diag->error_count == 1 && strstr(messages_of(run), words),
                  "wanted '%s' in: %.900s", words, messages_of(run));
}

Bytes deflated(Bytes data) {
    uLongf size = compressBound((uLong)data.size);
    uint8_t *packed = arena_alloc(run->arena, size, 1);
    ck_assert_int_eq(compress(packed, &size, data.data, (uLong)data.size), Z_OK);
    return (Bytes){packed, size};
}

AseWriter ase_start(unsigned width, unsigned height, unsigned bits, uint32_t flags) {
    AseWriter ase = {{.arena = run->arena}, {.arena = run->arena}, bits, 0};
    uint8_t *header = buffer_extend(&ase.file, 128);
    put_u16(header + 4, 0xA5E0);
    put_u16(header + 8, (uint16_t)width);
    put_u16(header + 10, (uint16_t)height);
    put_u16(header + 12, (uint16_t)bits);
    put_u32(header + 14, flags);
    put_u16(header + 18, 100);
    header[28] = '.';
    if (bits == 8) {
        Buffer palette = {.arena = run->arena};
        buffer_u32(&palette, 128);
        buffer_u32(&palette, 0);
        buffer_u32(&palette, 127);
        buffer_extend(&palette, 8);
        for (uint32_t i = 0; i < 128; i++) {
            buffer_u16(&palette, 0);
            buffer_u32(&palette, i | 0xFF000000);
        }
        ase_chunk(&ase, 0x2019, buffer_bytes(&palette));
    }
    return ase;
}

void ase_chunk(AseWriter *ase, uint16_t type, Bytes data) {
    buffer_u32(&ase->chunks, (uint32_t)data.size + 6);
    buffer_u16(&ase->chunks, type);
    buffer_append(&ase->chunks, data.data, data.size);
    ase->chunk_count++;
}

void ase_layer(AseWriter *ase, const char *name, AseLayerSpec layer) {
    Buffer data = {.arena = run->arena};
    buffer_u16(&data, (uint16_t)(1 ^ layer.flipped_flags));
    buffer_u16(&data, (uint16_t)layer.type);
    buffer_u16(&data, (uint16_t)layer.level);
    buffer_u32(&data, 0);
    buffer_u16(&data, (uint16_t)layer.mode);
    buffer_u32(&data, 255 - layer.transparency);
    buffer_u16(&data, (uint16_t)strlen(name));
    buffer_puts(&data, name);
    /* A tilemap's tileset. */
    buffer_u32(&data, 0);
    ase_chunk(ase, 0x2004, buffer_bytes(&data));
}

void ase_cel_of_type(AseWriter *ase, AseCelSpec cel, uint16_t type, Bytes rest) {
    Buffer data = {.arena = run->arena};
    buffer_u16(&data, (uint16_t)cel.layer);
    buffer_u16(&data, (uint16_t)cel.x);
    buffer_u16(&data, (uint16_t)cel.y);
    buffer_u8(&data, (uint8_t)(255 - cel.transparency));
    buffer_u16(&data, type);
    buffer_u16(&data, (uint16_t)cel.z_index);
    buffer_extend(&data, 5);
    buffer_append(&data, rest.data, rest.size);
    ase_chunk(ase, 0x2005, buffer_bytes(&data));
}

void ase_image(AseWriter *ase, AseCelSpec cel, Image image) {
    Buffer pixels = {.arena = run->arena};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        buffer_append(&pixels, &image.pixels[i], ase->bits == 32 ? 3 : 1);
        buffer_append(&pixels, &image.pixels[i].alpha, ase->bits > 8);
    }
    Buffer rest = {.arena = run->arena};
    Bytes packed = deflated(buffer_bytes(&pixels));
    buffer_u32(&rest, image.width | image.height << 16);
    buffer_append(&rest, packed.data, packed.size);
    ase_cel_of_type(ase, cel, 2, buffer_bytes(&rest));
}

void ase_cel(AseWriter *ase, AseCelSpec cel, const char *text) {
    ase_image(ase, cel, image_from_text(text));
}

void ase_end_frame(AseWriter *ase, uint16_t duration) {
    buffer_u32(&ase->file, (uint32_t)ase->chunks.size + 16);
    buffer_u16(&ase->file, 0xF1FA);
    buffer_u16(&ase->file, (uint16_t)ase->chunk_count);
    buffer_u32(&ase->file, duration);
    buffer_u32(&ase->file, ase->chunk_count);
    buffer_append(&ase->file, ase->chunks.data, ase->chunks.size);
    put_u32(ase->file.data, (uint32_t)ase->file.size);
    put_u16(ase->file.data + 6, (uint16_t)(get_u16(ase->file.data + 6) + 1));
    ase->chunks = (Buffer){.arena = run->arena};
    ase->chunk_count = 0;
}

void png_chunk(Buffer *file, const char *name, Bytes data) {
    png_save_uint_32(buffer_extend(file, 4), (png_uint_32)data.size);
    buffer_puts(file, name);
    buffer_append(file, data.data, data.size);
    uLong crc = crc32(0, file->data + file->size - data.size - 4, (uInt)data.size + 4);
    png_save_uint_32(buffer_extend(file, 4), (png_uint_32)crc);
}

Buffer png_start(unsigned width, unsigned height, uint8_t colour_type) {
    Buffer file = {.arena = run->arena};
    uint8_t header[13] = {[8] = 8, colour_type};
    png_save_uint_32(header, width);
    png_save_uint_32(header + 4, height);
    buffer_puts(&file, "\x89PNG\r\n\x1A\n");
    png_chunk(&file, "IHDR", (Bytes){header, sizeof header});
    return file;
}

Bytes png_pixels(const char *text, bool is_indexed) {
    Image image = image_from_text(text);
    Buffer rows = {.arena = run->arena};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        if (i % image.width == 0) {
            buffer_u8(&rows, PNG_FILTER_VALUE_NONE);
        }
        buffer_append(&rows, &image.pixels[i], is_indexed ? 1 : 4);
    }
    return deflated(buffer_bytes(&rows));
}
