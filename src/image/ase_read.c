/* The chunks of an .aseprite file, after docs/ase-file-specs.md of aseprite/aseprite. */
#include "image/ase.h"

enum {
    FILE_HEADER_SIZE = 128,
    FILE_MAGIC = 0xA5E0,
    FRAME_MAGIC = 0xF1FA,
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_6_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_TILESET = 0x2023,
};
enum { FILE_HAS_OPACITY = 1, FILE_FLATTENS_GROUPS = 2 };
enum { FLAG_VISIBLE = 1, FLAG_BACKGROUND = 8, FLAG_REFERENCE = 64 };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILEMAP };

typedef struct {
    AseFile file;
    uint32_t flags;
    /* The frame being read, and the number of this file's first among all that were decoded. */
    size_t frame, first_frame;
    Bitmap *palette;
    bool palette_is_shared, has_new_palette;
    /* The latest layer of each level. */
    size_t parents[LIMIT_LAYER_DEPTH];
} AseReader;

static const char *read_name(Arena *arena, Reader *reader) {
    size_t size = read_u16(reader);
    const uint8_t *text = read_bytes(reader, size);
    return text ? arena_copy(arena, text, size) : "";
}

static Bytes read_rest(Reader *reader) {
    size_t size = reader->bytes.size - reader->offset;
    return (Bytes){read_bytes(reader, size), size};
}

/* Frames and chunks start with their own size. */
static Reader read_sized(Reader *reader) {
    Reader start = *reader;
    size_t size = read_u32(&start);
    const uint8_t *data = read_bytes(reader, MAX(size, 4));
    reader->overrun |= start.overrun;
    return (Reader){.bytes = {data, data ? MAX(size, 4) : 4}, .offset = 4};
}

static bool read_layer(AseReader *ase, Reader *chunk) {
    AseFile *file = &ase->file;
    unsigned flags = read_u16(chunk);
    AseLayer layer = {.type = read_u16(chunk), .is_background = flags & FLAG_BACKGROUND};
    layer.level = read_u16(chunk);
    read_bytes(chunk, 4);
    layer.mode = read_u16(chunk);
    layer.opacity = read_u8(chunk);
    read_bytes(chunk, 3);
    layer.name = read_name(file->arena, chunk);
    layer.tileset = layer.type == ASE_TILEMAP_LAYER ? read_u32(chunk) : 0;
    /* A reference layer is for tracing over, and Aseprite never exports it. */
    layer.is_shown = flags & FLAG_VISIBLE && !(flags & FLAG_REFERENCE);
    layer.opacity = ase->flags & FILE_HAS_OPACITY && !layer.is_background ? layer.opacity : 255;
    layer.mode = layer.is_background ? LAYER_NORMAL : layer.mode;
    layer.end = file->layers.count + 1;

    const AseLayer *last = file->layers.count ? &file->layers.items[file->layers.count - 1] : NULL;
    if (layer.type > ASE_TILEMAP_LAYER || layer.mode >= LAYER_MODE_COUNT) {
        return decoded_refuse(file->decoded, "layer \"%s\" has an unknown type or blend mode",
                              layer.name);
    }
    if (layer.level > (last ? last->level + (last->type == ASE_GROUP) : 0)) {
        return decoded_refuse(file->decoded, "layer \"%s\" lies in no group", layer.name);
    }
    if (layer.level >= LIMIT_LAYER_DEPTH || file->layers.count > UINT16_MAX) {
        file->decoded->is_over_limit = true;
        file->decoded->cure =
            arena_printf(file->decoded->arena, "the limit is %d layers in %d levels; flatten some",
                         UINT16_MAX + 1, LIMIT_LAYER_DEPTH);
        return decoded_refuse(file->decoded, "has too many layers, or groups within groups");
    }
    for (unsigned level = 0; last && level < layer.level; level++) {
        file->layers.items[ase->parents[level]].end = layer.end;
    }
    ase->parents[layer.level] = file->layers.count;
    *ARRAY_PUSH(file->arena, &file->layers) = layer;
    return true;
}

static void read_grid(Reader *chunk, unsigned type, AseCel *cel) {
    cel->grid.width = read_u16(chunk);
    cel->grid.height = read_u16(chunk);
    if (type == CEL_TILEMAP) {
        cel->tile_bytes = read_u16(chunk) / 8U;
        cel->number_mask = read_u32(chunk);
        cel->x_flip_mask = read_u32(chunk);
        cel->y_flip_mask = read_u32(chunk);
        cel->transpose_mask = read_u32(chunk);
        read_bytes(chunk, 10);
    }
    cel->grid.is_packed = type != CEL_RAW;
    cel->grid.data = read_rest(chunk);
}

static bool read_cel(AseReader *ase, Reader *chunk) {
    AseFile *file = &ase->file;
    uint16_t layer = read_u16(chunk);
    int x = (int16_t)read_u16(chunk);
    int y = (int16_t)read_u16(chunk);
    int opacity = read_u8(chunk);
    unsigned type = read_u16(chunk);
    int z_index = (int16_t)read_u16(chunk);
    read_bytes(chunk, 5);
    const AseCel *linked = type == CEL_LINKED ? ase_find_cel(file, read_u16(chunk), layer) : NULL;
    AseCel *cel = ARENA_NEW(file->arena, AseCel, 1);
    if (linked) {
        *cel = *linked;
    } else {
        read_grid(chunk, type, cel);
    }
    const char *fault =
        layer >= file->layers.count     ? "belongs to no layer"
        : type == CEL_LINKED && !linked ? "is linked to one that is missing"
        : type > CEL_TILEMAP || cel->tile_bytes > 4 || (type == CEL_TILEMAP && !cel->tile_bytes)
            ? "is of an unknown type"
            : NULL;
    if (fault) {
        return decoded_refuse(file->decoded, "a cel of frame %zu %s", ase->frame, fault);
    }
    cel->frame_and_layer[0] = (uint16_t)ase->frame;
    cel->frame_and_layer[1] = layer;
    cel->x = x;
    cel->y = y;
    cel->opacity = file->layers.items[layer].is_background ? 255 : opacity;
    cel->z_index = z_index;
    map_keep_first(&file->cel_numbers, cel->frame_and_layer, sizeof cel->frame_and_layer,
                   file->cels.count);
    *ARRAY_PUSH(file->arena, &file->cels) = cel;
    return true;
}

static void read_tileset(AseFile *file, Reader *chunk) {
    enum { HAS_LINK = 1, HAS_TILES = 2 };
    AseTileset *tileset = ARENA_NEW(file->arena, AseTileset, 1);
    tileset->id = read_u32(chunk);
    uint32_t flags = read_u32(chunk);
    uint64_t count = read_u32(chunk);
    tileset->grid.width = read_u16(chunk);
    tileset->tile_height = read_u16(chunk);
    tileset->grid.height = (unsigned)MIN(count * tileset->tile_height, UINT32_MAX);
    read_bytes(chunk, 16);
    read_bytes(chunk, read_u16(chunk));
    read_bytes(chunk, flags & HAS_LINK ? 8 : 0);
    if (flags & HAS_TILES) {
        read_u32(chunk);
        tileset->grid.is_packed = true;
        tileset->grid.data = read_rest(chunk);
    }
    map_keep_first(&file->tileset_numbers, &tileset->id, sizeof tileset->id, file->tilesets.count);
    *ARRAY_PUSH(file->arena, &file->tilesets) = tileset;
}

/* Aseprite leaves a tag as it is when frames at its end are deleted, and plays what remains. */
static void read_tags(const AseReader *ase, Reader *chunk) {
    Decoded *decoded = ase->file.decoded;
    size_t frame_count = ase->file.frames.count;
    unsigned count = read_u16(chunk);
    read_bytes(chunk, 8);
    for (unsigned i = 0; i < count && !chunk->overrun; i++) {
        size_t first = read_u16(chunk);
        size_t last = read_u16(chunk);
        unsigned direction = read_u8(chunk);
        Tag tag = {.first = ase->first_frame + first,
                   .last = ase->first_frame + MIN(last, frame_count - 1),
                   .direction = direction <= PLAY_PINGPONG_REVERSE ? direction : PLAY_FORWARD,
                   .repeat = read_u16(chunk)};
        read_bytes(chunk, 10);
        tag.name = read_name(decoded->arena, chunk);
        if (tag.first <= tag.last) {
            *ARRAY_PUSH(decoded->arena, &decoded->frames.tags) = tag;
        } else {
            *ARRAY_PUSH(decoded->arena, &decoded->lost_tags) =
                (LostTag){tag.name, "its frames are missing", "in Aseprite, set the tag's range"};
        }
    }
}

/* Earlier frames keep the palette that they had. */
static Image *palette_to_change(AseReader *ase) {
    if (ase->palette_is_shared) {
        const Image *old = &ase->palette->image;
        ase->palette = bitmap_new_palette(ase->file.decoded->arena, old->width);
        memcpy(ase->palette->image.pixels, old->pixels, old->width * sizeof(Pixel));
        ase->palette_is_shared = false;
    }
    return &ase->palette->image;
}

static void set_colour(Image *palette, size_t index, Pixel colour) {
    if (index < 256) {
        palette->pixels[index] = colour;
        palette->width = MAX(palette->width, (unsigned)index + 1);
    }
}

static void read_palette(AseReader *ase, Reader *chunk) {
    enum { HAS_NAME = 1 };
    Image *palette = palette_to_change(ase);
    uint32_t size = read_u32(chunk);
    uint64_t first = read_u32(chunk);
    uint64_t last = read_u32(chunk);
    read_bytes(chunk, 8);
    for (uint64_t i = first; i <= last && i < 256 && !chunk->overrun; i++) {
        unsigned flags = read_u16(chunk);
        const uint8_t *at = read_bytes(chunk, 4);
        set_colour(palette, (size_t)i, at ? (Pixel){at[0], at[1], at[2], at[3]} : (Pixel){0});
        read_bytes(chunk, flags & HAS_NAME ? read_u16(chunk) : 0);
    }
    palette->width = size ? MIN(size, 256) : palette->width;
    ase->has_new_palette = true;
}

static uint8_t read_channel(Reader *chunk, bool has_6_bits) {
    unsigned value = read_u8(chunk);
    return (uint8_t)(has_6_bits ? value << 2 | value >> 4 : value);
}

static void read_old_palette(AseReader *ase, Reader *chunk, bool has_6_bits) {
    Image *palette = palette_to_change(ase);
    size_t index = 0;
    for (unsigned packets = read_u16(chunk); packets && !chunk->overrun; packets--) {
        index += read_u8(chunk);
        unsigned count = read_u8(chunk);
        for (count = count ? count : 256; count; count--) {
            Pixel colour = {.red = read_channel(chunk, has_6_bits), .alpha = 255};
            colour.green = read_channel(chunk, has_6_bits);
            colour.blue = read_channel(chunk, has_6_bits);
            set_colour(palette, index++, colour);
        }
    }
}

static bool read_chunk(AseReader *ase, Reader chunk) {
    unsigned type = read_u16(&chunk);
    bool is_old_palette = type == CHUNK_OLD_PALETTE || type == CHUNK_OLD_6_BIT_PALETTE;
    if (type == CHUNK_LAYER) {
        read_layer(ase, &chunk);
    } else if (type == CHUNK_CEL) {
        read_cel(ase, &chunk);
    } else if (type == CHUNK_TILESET) {
        read_tileset(&ase->file, &chunk);
    } else if (type == CHUNK_TAGS) {
        read_tags(ase, &chunk);
    } else if (type == CHUNK_PALETTE && ase->palette) {
        read_palette(ase, &chunk);
    } else if (is_old_palette && ase->palette && !ase->has_new_palette) {
        read_old_palette(ase, &chunk, type == CHUNK_OLD_6_BIT_PALETTE);
    }
    if (chunk.overrun) {
        decoded_refuse(ase->file.decoded, "a chunk of frame %zu is cut short", ase->frame);
    }
    return !ase->file.decoded->fault;
}

static bool read_frame(AseReader *ase, Reader *reader, unsigned usual_duration) {
    Decoded *decoded = ase->file.decoded;
    Reader frame = read_sized(reader);
    if (reader->overrun) {
        return decoded_refuse(decoded, "the file is cut short");
    }
    if (read_u16(&frame) != FRAME_MAGIC) {
        return decoded_refuse(decoded, "the header of frame %zu is damaged", ase->frame);
    }
    uint32_t old_count = read_u16(&frame);
    unsigned duration = read_u16(&frame);
    read_bytes(&frame, 2);
    uint32_t count = read_u32(&frame);
    for (count = count ? count : old_count; count && read_chunk(ase, read_sized(&frame)); count--) {
    }
    ase->file.frames.items[ase->frame] =
        (AseFrame){duration ? duration : usual_duration, ase->palette};
    ase->palette_is_shared = true;
    return !decoded->fault;
}

/* A layer is named alone, or after its groups as in "body/hat". */
static const char *path_of_layer(Arena *arena, const AseLayer *layer, const char **paths) {
    paths[layer->level] =
        layer->level ? arena_printf(arena, "%.200s/%s", paths[layer->level - 1], layer->name)
                     : layer->name;
    return paths[layer->level];
}

static bool find_layer(const AseFile *file, size_t *found) {
    Decoded *decoded = file->decoded;
    const char *paths[LIMIT_LAYER_DEPTH] = {0};
    StringList names = {0};
    StringList by_name = {0};
    StringList by_path = {0};
    for (size_t i = 0; i < file->layers.count; i++) {
        const AseLayer *layer = &file->layers.items[i];
        const char *path = path_of_layer(file->arena, layer, paths);
        *ARRAY_PUSH(file->arena, &names) = path;
        if (strcmp(path, decoded->layer) == 0) {
            *ARRAY_PUSH(file->arena, &by_path) = path;
            *found = i;
        } else if (strcmp(layer->name, decoded->layer) == 0) {
            *ARRAY_PUSH(file->arena, &by_name) = path;
            *found = by_path.count ? *found : i;
        }
    }
    const StringList *matches = by_path.count ? &by_path : &by_name;
    if (matches->count > 1) {
        decoded->cure =
            arena_printf(decoded->arena, "they are %s; give the group too, or rename one",
                         quoted_names(file->arena, matches));
        return decoded_refuse(decoded, "%zu of its layers are named \"%s\"", matches->count,
                              decoded->layer);
    }
    return matches->count == 1 || decoded_refuse_layer(decoded, &names);
}

/* A layer that is asked for is shown even if hidden, but a group's hidden members stay so. */
static bool choose_layers(AseFile *file) {
    AseLayer *layers = file->layers.items;
    size_t wanted = 0;
    if (file->decoded->layer && !find_layer(file, &wanted)) {
        return false;
    }
    for (size_t i = 0; file->decoded->layer && i < file->layers.count; i++) {
        bool holds_wanted = i <= wanted && wanted < layers[i].end;
        bool is_member = wanted < i && i < layers[wanted].end;
        layers[i].is_shown = holds_wanted || (is_member && layers[i].is_shown);
    }
    bool has_background = false;
    for (size_t i = 0, hidden_until = 0; i < file->layers.count; i++) {
        layers[i].is_shown &= i >= hidden_until;
        hidden_until = layers[i].is_shown ? hidden_until : MAX(hidden_until, layers[i].end);
        has_background |= layers[i].is_shown && layers[i].is_background;
    }
    /* Only a background layer draws with the transparent index. */
    for (size_t i = 0; file->pixel_bytes == 1 && !has_background && i < file->frames.count; i++) {
        file->frames.items[i].palette->image.pixels[file->clear_index].alpha = 0;
    }
    return true;
}

static bool read_file(AseReader *ase, Bytes bytes) {
    AseFile *file = &ase->file;
    Reader reader = {.bytes = bytes};
    const uint8_t *header = read_bytes(&reader, FILE_HEADER_SIZE);
    if (!header || get_u16(header + 4) != FILE_MAGIC) {
        return decoded_refuse(file->decoded,
                              header ? "Aseprite did not write it" : "the file is cut short");
    }
    size_t frame_count = get_u16(header + 6);
    unsigned bits = get_u16(header + 12);
    file->width = get_u16(header + 8);
    file->height = get_u16(header + 10);
    file->pixel_bytes = bits / 8;
    file->clear_index = header[28];
    ase->flags = get_u32(header + 14);
    file->flattens_groups = ase->flags & FILE_FLATTENS_GROUPS;
    if (bits != 8 && bits != 16 && bits != 32) {
        return decoded_refuse(file->decoded, "it has %u bits a pixel, and not 8, 16 or 32", bits);
    }
    if (!decoded_reserve(file->decoded, file->width, file->height, frame_count)) {
        return false;
    }
    ase->palette = bits == 8 ? bitmap_new_palette(file->decoded->arena, 0) : NULL;
    file->frames.items = ARENA_NEW(file->arena, AseFrame, frame_count);
    file->frames.count = frame_count;
    for (; ase->frame < frame_count; ase->frame++) {
        if (!read_frame(ase, &reader, get_u16(header + 18))) {
            return false;
        }
    }
    return true;
}

bool ase_decode(Decoded *decoded, Bytes file) {
    Arena scratch = {0};
    AseReader ase = {.file = {.decoded = decoded,
                              .arena = &scratch,
                              .cel_numbers.arena = &scratch,
                              .tileset_numbers.arena = &scratch},
                     .first_frame = decoded->frames.cels.count};
    bool is_read = read_file(&ase, file) && choose_layers(&ase.file) && ase_draw_frames(&ase.file);
    arena_free(&scratch);
    return is_read;
}
