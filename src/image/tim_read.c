/* A TIM is a magic word, a word of flags, an optional block of palettes and a block of texels. */
#include "image/decode.h"

enum { TIM_4_BIT, TIM_8_BIT, TIM_16_BIT, TIM_24_BIT };
enum { TIM_DEPTH_MASK = 7, TIM_HAS_PALETTE = 8, BLOCK_HEADER_SIZE = 12 };

typedef struct {
    /* In bytes, with its header, as the block itself says. */
    uint32_t length;
    /* In 16-bit words. */
    unsigned width, height;
    /* NULL if the file is too short for them. */
    const uint8_t *words;
    size_t end;
} Block;

/* Tools disagree about the block's length field, so the size comes from its rectangle. */
static Block block_at(Bytes file, size_t offset) {
    Reader reader = {.bytes = file, .offset = offset};
    Block block = {.length = read_u32(&reader)};
    read_u32(&reader);
    block.width = read_u16(&reader);
    block.height = read_u16(&reader);
    uint64_t size = (uint64_t)block.width * block.height * 2;
    block.words = read_bytes(&reader, (size_t)MIN(size, file.size));
    block.words = reader.overrun ? NULL : block.words;
    block.end = reader.offset;
    return block;
}

/* A palette block may be padded past its rectangle. Its length field is believed if a block
 * stands where it points whose own length is right. */
static Block texels_after(Bytes file, size_t start, Block palette) {
    Block padded = block_at(file, start + MIN(palette.length, file.size));
    uint64_t size = BLOCK_HEADER_SIZE + (uint64_t)padded.width * padded.height * 2;
    bool is_sound = padded.words && size > BLOCK_HEADER_SIZE && padded.length >= size &&
                    padded.length <= file.size;
    return is_sound && start + palette.length > palette.end ? padded : block_at(file, palette.end);
}

static void set_colours(Bitmap *bitmap, Colour *colours) {
    for (size_t i = 0; i < (size_t)bitmap->image.width * bitmap->image.height; i++) {
        bitmap->image.pixels[i] = pixel_from_colour(colours[i], INK_SOLID);
        bitmap->colours = colours[i] > COLOUR_STP ? colours : bitmap->colours;
    }
}

static bool fill_indexed(Decoded *decoded, Bitmap *bitmap, unsigned depth, Block palette,
                         Block texels) {
    size_t count = (size_t)bitmap->image.width * bitmap->image.height;
    size_t entry_count = bitmap->palette->image.width;
    Colour *entries = ARENA_NEW(decoded->arena, Colour, 256);
    Colour *colours = ARENA_NEW(decoded->arena, Colour, count);
    for (size_t i = 0; i < entry_count; i++) {
        entries[i] = get_u16(palette.words + 2 * i);
    }
    for (size_t i = 0; i < count; i++) {
        size_t index =
            depth == TIM_4_BIT ? (size_t)texels.words[i / 2] >> i % 2 * 4 & 15 : texels.words[i];
        if (index >= entry_count) {
            return decoded_refuse(decoded, "a texel names a colour past the end of its palette");
        }
        bitmap->indices[i] = (uint8_t)index;
        colours[i] = entries[index];
    }
    set_colours(bitmap, colours);
    set_colours(bitmap->palette, entries);
    bitmap->palette->colours = bitmap->colours ? entries : NULL;
    return true;
}

static void fill_direct(Arena *arena, Bitmap *bitmap, unsigned depth, Block texels) {
    const Image *image = &bitmap->image;
    size_t count = (size_t)image->width * image->height;
    if (depth == TIM_24_BIT) {
        for (size_t i = 0; i < count; i++) {
            const uint8_t *at =
                texels.words + i / image->width * texels.width * 2 + i % image->width * 3;
            image->pixels[i] = (Pixel){at[0], at[1], at[2], 255};
        }
        return;
    }
    Colour *colours = ARENA_NEW(arena, Colour, count);
    for (size_t i = 0; i < count; i++) {
        colours[i] = get_u16(texels.words + 2 * i);
    }
    set_colours(bitmap, colours);
}

bool tim_decode(Decoded *decoded, Bytes file) {
    enum { FIRST_BLOCK = 8 };
    uint32_t flags = read_u32(&(Reader){.bytes = file, .offset = 4});
    unsigned depth = flags & TIM_DEPTH_MASK;
    Block first = block_at(file, FIRST_BLOCK);
    Block texels = flags & TIM_HAS_PALETTE ? texels_after(file, FIRST_BLOCK, first) : first;
    if (depth > TIM_24_BIT) {
        return decoded_refuse(decoded, "only TIM files of 4, 8, 16 and 24 bits are read");
    }
    if (!first.words || !texels.words) {
        return decoded_refuse(decoded, "the file is cut short");
    }
    if (depth < TIM_16_BIT && !(flags & TIM_HAS_PALETTE)) {
        return decoded_refuse(decoded, "it has no palette");
    }
    unsigned width = depth == TIM_24_BIT ? texels.width * 2 / 3 : texels.width * (4U >> depth);
    if (!decoded_reserve(decoded, width, texels.height, 1)) {
        return false;
    }
    Arena *arena = decoded->arena;
    unsigned entry_count = MIN(first.width * first.height, depth == TIM_4_BIT ? 16U : 256U);
    Bitmap *bitmap = bitmap_new(arena, width, texels.height,
                                depth < TIM_16_BIT ? bitmap_new_palette(arena, entry_count) : NULL);
    decoded_add(decoded, bitmap, 0);
    if (depth < TIM_16_BIT) {
        return fill_indexed(decoded, bitmap, depth, first, texels);
    }
    fill_direct(arena, bitmap, depth, texels);
    return true;
}
