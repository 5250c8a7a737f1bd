/* A TIM is a magic word, a word of flags, an optional block of palettes and a block of texels. */
#include "image/decode.h"

enum { TIM_MAGIC = 0x10, TIM_DEPTH_MASK = 7, TIM_HAS_PALETTE = 8, TIM_16_BIT = 2 };

typedef struct {
    /* In 16-bit words. */
    unsigned width, height;
    const uint8_t *words;
} Block;

/* Tools disagree about the block's length field, so the size comes from its rectangle. */
static Block read_block(Reader *reader) {
    read_bytes(reader, 8);
    Block block = {.width = read_u16(reader)};
    block.height = read_u16(reader);
    uint64_t size = (uint64_t)block.width * block.height * 2;
    block.words = read_bytes(reader, (size_t)MIN(size, reader->bytes.size));
    return block;
}

bool is_tim(Bytes file) {
    return file.size >= 8 && get_u32(file.data) == TIM_MAGIC;
}

static const char *fill(Arena *arena, Decoded *decoded, unsigned depth, Block palette,
                        Block texels) {
    size_t count = (size_t)decoded->image.width * decoded->image.height;
    Colour *colours = ARENA_NEW(arena, Colour, count);
    for (size_t i = 0; i < count; i++) {
        size_t index = depth == 0 ? (size_t)texels.words[i / 2] >> i % 2 * 4 & 15 : texels.words[i];
        if (depth != TIM_16_BIT && index >= (size_t)palette.width * palette.height) {
            return "a texel names a colour past the end of its palette";
        }
        colours[i] =
            get_u16(depth == TIM_16_BIT ? texels.words + 2 * i : palette.words + 2 * index);
        decoded->image.pixels[i] = pixel_from_colour(colours[i], INK_SOLID);
        if (colours[i] > COLOUR_STP) {
            decoded->colours = colours;
        }
    }
    return NULL;
}

Decoded tim_decode(Arena *arena, Bytes file) {
    Reader reader = {.bytes = file, .offset = 4};
    uint32_t flags = read_u32(&reader);
    unsigned depth = flags & TIM_DEPTH_MASK;
    Block palette = flags & TIM_HAS_PALETTE ? read_block(&reader) : (Block){0};
    Block texels = read_block(&reader);
    Decoded decoded = {0};
    if (depth > TIM_16_BIT) {
        decoded.fault = "only TIM files of 4, 8 and 16 bits are read";
    } else if (reader.overrun || !texels.words) {
        decoded.fault = "the file is cut short";
    } else if (depth != TIM_16_BIT && !palette.words) {
        decoded.fault = "it has no palette";
    } else if (texels.width == 0 || texels.height == 0) {
        decoded.fault = "it has no texels";
    } else if (decoded_allocate(arena, &decoded, texels.width * (4U >> depth), texels.height)) {
        decoded.fault = fill(arena, &decoded, depth, palette, texels);
    }
    return decoded;
}
