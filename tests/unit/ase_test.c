/* An .aseprite file is flattened as Aseprite does it. */
#include "image/ase.h"
#include "support/art_files.h"

#include <math.h>

enum { HAS_OPACITY = 1, FLATTENS_GROUPS = 2 };
enum { HIDDEN = 1, BACKGROUND = 8, REFERENCE = 64 };

static Sheet open_ase(const AseWriter *ase, const char *layer) {
    return open_bytes(buffer_bytes(&ase->file), (ArtOptions){.layer = layer});
}

static const char *shown(const AseWriter *ase, const char *layer) {
    Sheet sheet = open_ase(ase, layer);
    ASSERT_NO_ERRORS(run);
    return frames_as_text(&sheet.decoded.frames);
}

static Pixel first_pixel(const AseWriter *ase) {
    Sheet sheet = open_ase(ase, NULL);
    ASSERT_NO_ERRORS(run);
    return sheet.decoded.frames.cels.items[0].bitmap->image.pixels[0];
}

START_TEST(cels_are_placed_clipped_and_linked_at_every_depth) {
    AseWriter ase = ase_start(3, 2, 8U << _i, HAS_OPACITY);
    ase_layer(&ase, "body", (AseLayerSpec){0});
    ase_layer(&ase, "hat", (AseLayerSpec){0});
    ase_cel(&ase, (AseCelSpec){.x = -1, .y = -1}, "zzz/zab/zcd/zzz");
    ase_cel(&ase, (AseCelSpec){.layer = 1, .x = 1}, ".hz/i.z");
    ase_chunk(&ase, 0x2020, (Bytes){(const uint8_t *)"\0\0\0\0", 4});
    ase_end_frame(&ase, 70);
    ase_end_frame(&ase, 0);
    ase_cel_of_type(&ase, (AseCelSpec){.layer = 1, .x = 1}, 1, (Bytes){(const uint8_t *)"\0\0", 2});
    ase_end_frame(&ase, 250);
    ck_assert_str_eq(shown(&ase, NULL), "abh/ci. .../... ..h/.i.");
    const Cel *cels = open_ase(&ase, NULL).decoded.frames.cels.items;
    ck_assert(cels[0].duration == 70 && cels[1].duration == 100 && cels[2].duration == 250);
}
END_TEST

static AseWriter family(void) {
    static const struct {
        const char *name;
        AseLayerSpec spec;
    } layers[] = {{"sky", {0}},
                  {"left", {.type = ASE_GROUP}},
                  {"arm", {.level = 1}},
                  {"sketch", {.level = 1, .flipped_flags = HIDDEN}},
                  {"right", {.type = ASE_GROUP, .flipped_flags = HIDDEN}},
                  {"arm", {.level = 1}},
                  {"photo", {.flipped_flags = REFERENCE}}};
    AseWriter ase = ase_start(COUNT_OF(layers), 1, 32, HAS_OPACITY);
    for (unsigned i = 0; i < COUNT_OF(layers); i++) {
        ase_layer(&ase, layers[i].name, layers[i].spec);
        if (layers[i].spec.type != ASE_GROUP) {
            ase_cel(&ase, (AseCelSpec){.layer = i, .x = (int)i},
                    (const char[]){(char)('0' + i), 0});
        }
    }
    ase_end_frame(&ase, 100);
    return ase;
}

START_TEST(groups_hide_and_layer_chooses) {
    AseWriter ase = family();
    ck_assert_str_eq(shown(&ase, NULL), "0.2....");
    ck_assert_str_eq(shown(&ase, "left"), "..2....");
    ck_assert_str_eq(shown(&ase, "sketch"), "...3...");
    ck_assert_str_eq(shown(&ase, "right"), ".....5.");
    ck_assert_str_eq(shown(&ase, "right/arm"), ".....5.");
    open_ase(&ase, _i ? "arm" : "leg");
    assert_refused(_i ? "they are \"left/arm\", \"right/arm\""
                      : "its layers are \"sky\", \"left\"");
}
END_TEST

/* A hidden layer lies between the two, and counts. */
START_TEST(z_index_moves_a_cel_past_layers) {
    static const struct {
        int below, above;
        const char *top;
    } cases[] = {{0, 0, "b"}, {1, 0, "b"}, {2, 0, "a"}, {0, -1, "b"}, {0, -2, "a"}, {1, -1, "a"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        AseWriter ase = ase_start(1, 1, 32, HAS_OPACITY);
        for (unsigned layer = 0; layer < 3; layer++) {
            ase_layer(&ase, "", (AseLayerSpec){.flipped_flags = layer == 1});
        }
        ase_cel(&ase, (AseCelSpec){.z_index = cases[i].below}, "a");
        ase_cel(&ase, (AseCelSpec){.layer = 2, .z_index = cases[i].above}, "b");
        ase_end_frame(&ase, 100);
        ck_assert_str_eq(shown(&ase, NULL), cases[i].top);
    }
}
END_TEST

START_TEST(opacity_counts_where_the_header_says) {
    static const uint8_t alphas[] = {153, 51, 51, 26};
    static const uint32_t flags[] = {0, HAS_OPACITY, HAS_OPACITY | 4,
                                     HAS_OPACITY | FLATTENS_GROUPS};
    AseWriter ase = ase_start(1, 1, 32, flags[_i]);
    ase_layer(&ase, "", (AseLayerSpec){.type = ASE_GROUP, .transparency = 127});
    ase_layer(&ase, "", (AseLayerSpec){.level = 1, .transparency = 170});
    ase_cel(&ase, (AseCelSpec){.layer = 1, .transparency = 102}, "a");
    ase_end_frame(&ase, 100);
    ck_assert_uint_eq(first_pixel(&ase).alpha, alphas[_i]);
}
END_TEST

START_TEST(only_a_background_draws_the_transparent_index) {
    AseWriter ase = ase_start(1, 1, 8, HAS_OPACITY);
    ase_layer(&ase, "", (AseLayerSpec){.flipped_flags = _i ? BACKGROUND : 0});
    ase_cel(&ase, (AseCelSpec){0}, ".");
    ase_end_frame(&ase, 100);
    ck_assert_uint_eq(first_pixel(&ase).alpha, _i ? 255 : 0);
}
END_TEST

START_TEST(a_palette_change_holds_from_its_frame_on) {
    static const uint8_t old_palette[] = {1, 0, 'a', 1, 'x', 0, 0};
    static const uint8_t change[] = {128, [4] = 'a', [8] = 'a', [22] = 'y', [25] = 255};
    AseWriter ase = ase_start(1, 1, 8, HAS_OPACITY);
    if (_i) {
        ase.chunks.size = ase.chunk_count = 0;
    }
    ase_chunk(&ase, 4, (Bytes){old_palette, sizeof old_palette});
    ase_layer(&ase, "", (AseLayerSpec){0});
    ase_cel(&ase, (AseCelSpec){0}, "a");
    ase_end_frame(&ase, 100);
    ase_chunk(&ase, 0x2019, (Bytes){change, sizeof change});
    ase_cel(&ase, (AseCelSpec){0}, "a");
    ase_end_frame(&ase, 100);
    ck_assert_str_eq(shown(&ase, NULL), _i ? "x y" : "a y");
}
END_TEST

static void add_tiles(AseWriter *ase) {
    Buffer tileset = {.arena = run->arena};
    Bytes pixels = deflated((Bytes){(const uint8_t *)"....abcd", 8});
    const uint32_t fields[] = {0, 2 | 4, 2, 2 | 2 << 16};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        buffer_u32(&tileset, fields[i]);
    }
    buffer_extend(&tileset, 18);
    buffer_u32(&tileset, (uint32_t)pixels.size);
    buffer_append(&tileset, pixels.data, pixels.size);
    ase_chunk(ase, 0x2023, buffer_bytes(&tileset));
}

START_TEST(tiles_are_flipped_and_turned) {
    static const uint32_t x_flip = 1U << 31, y_flip = 1U << 30, transpose = 1U << 29;
    const uint32_t tiles[] = {1, 0, 1 | x_flip, 1 | y_flip, 1 | transpose, 1 | transpose | x_flip,
                              9};
    const uint32_t masks[] = {transpose - 1, x_flip, y_flip, transpose};
    AseWriter ase = ase_start(14, 2, 8, HAS_OPACITY);
    if (_i == 0) {
        add_tiles(&ase);
    }
    ase_layer(&ase, "map", (AseLayerSpec){.type = ASE_TILEMAP_LAYER});
    Buffer words = {.arena = run->arena};
    Buffer rest = {.arena = run->arena};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        buffer_u32(&words, tiles[i]);
    }
    buffer_u32(&rest, COUNT_OF(tiles) | 1 << 16);
    buffer_u16(&rest, 32);
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        buffer_u32(&rest, masks[i]);
    }
    buffer_extend(&rest, 10);
    Bytes packed = deflated(buffer_bytes(&words));
    buffer_append(&rest, packed.data, packed.size);
    ase_cel_of_type(&ase, (AseCelSpec){0}, 3, buffer_bytes(&rest));
    ase_end_frame(&ase, 100);
    if (_i == 0) {
        ck_assert_str_eq(shown(&ase, NULL), "ab..bacdacca../cd..dcabbddb..");
    } else {
        open_ase(&ase, NULL);
        assert_refused("the tiles of layer \"map\" are not in the file");
    }
}
END_TEST

START_TEST(tags_keep_their_direction_and_end_with_the_file) {
    Buffer tags = {.arena = run->arena};
    buffer_u16(&tags, 2);
    buffer_extend(&tags, 8);
    for (uint32_t i = 0; i < 2; i++) {
        buffer_u32(&tags, (1 + 4 * i) | 7 << 16);
        buffer_u32(&tags, PLAY_PINGPONG | 3 << 8);
        buffer_extend(&tags, 9);
        buffer_append(&tags, i ? "\4\0gone" : "\4\0walk", 6);
    }
    AseWriter ase = ase_start(1, 1, 32, HAS_OPACITY);
    ase_chunk(&ase, 0x2018, buffer_bytes(&tags));
    for (int i = 0; i < 3; i++) {
        ase_end_frame(&ase, 100);
    }
    Sheet sheet = open_ase(&ase, NULL);
    const Tag *tag = sheet.decoded.frames.tags.items;
    ck_assert_str_eq(tag->name, "walk");
    ck_assert(tag->first == 1 && tag->last == 2 && tag->direction == PLAY_PINGPONG &&
              tag->repeat == 3);
    sheet_cut(run, &sheet, &(ArtOptions){.tag = "gone"}, (Span){0}, &(CelList){0});
    assert_refused("its frames are missing");
}
END_TEST

/* "Compositing and Blending", as the W3C writes it. */
static double css_channel(double b, double s, LayerMode mode) {
    double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double results[LAYER_MODE_COUNT] = {s,
                                              b * s,
                                              b + s - b * s,
                                              b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                                              fmin(b, s),
                                              fmax(b, s),
                                              b == 0       ? 0
                                              : b >= 1 - s ? 1
                                                           : b / (1 - s),
                                              b == 1       ? 1
                                              : 1 - b >= s ? 0
                                                           : 1 - (1 - b) / s,
                                              s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                                              s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b)
                                                       : b + (2 * s - 1) * (d - b),
                                              fabs(b - s),
                                              b + s - 2 * b * s,
                                              [LAYER_ADDITION] = fmin(b + s, 1),
                                              fmax(b - s, 0),
                                              b == 0   ? 0
                                              : b >= s ? 1
                                                       : b / s};
    return results[mode];
}

static double least(const double *c) {
    return fmin(c[0], fmin(c[1], c[2]));
}

static double most(const double *c) {
    return fmax(c[0], fmax(c[1], c[2]));
}

static double lum(const double *c) {
    return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
}

static double css_colour(const double *b, const double *s, LayerMode mode, size_t channel) {
    if (mode < LAYER_HUE || mode > LAYER_LUMINOSITY) {
        return css_channel(b[channel], s[channel], mode);
    }
    const double *hue = mode == LAYER_HUE || mode == LAYER_COLOUR ? s : b;
    const double *saturation = mode == LAYER_SATURATION || mode == LAYER_COLOUR ? s : b;
    double l = lum(mode == LAYER_LUMINOSITY ? s : b);
    double c[3];
    for (size_t i = 0; i < 3; i++) {
        c[i] = (hue[i] - least(hue)) * (most(saturation) - least(saturation)) /
               fmax(most(hue) - least(hue), 1e-9);
    }
    double shift = l - lum(c);
    double low = least(c) + shift;
    double high = most(c) + shift;
    double away = c[channel] + shift - l;
    return l + (low < 0 ? away * l / (l - low) : high > 1 ? away * (1 - l) / (high - l) : away);
}

START_TEST(every_blend_mode_follows_its_formula) {
    enum { COUNT = 2000 };
    Random random = {(uint64_t)_i + 1};
    AseWriter ase = ase_start(COUNT, 1, 32, HAS_OPACITY);
    Image images[2];
    for (unsigned layer = 0; layer < 2; layer++) {
        images[layer] = image_new(run->arena, COUNT, 1);
        for (size_t i = 0; i < COUNT; i++) {
            put_u32(&images[layer].pixels[i].red, random_word(&random) | (i % 2 ? 255U : 16U)
                                                                             << 24);
        }
        ase_layer(&ase, "", (AseLayerSpec){.mode = (unsigned)_i});
        ase_image(&ase, (AseCelSpec){.layer = layer}, images[layer]);
    }
    ase_end_frame(&ase, 100);
    const Pixel *got = open_ase(&ase, NULL).decoded.frames.cels.items[0].bitmap->image.pixels;
    for (size_t i = 0; i < COUNT; i++) {
        Pixel under = images[0].pixels[i];
        Pixel over = images[1].pixels[i];
        const double b[] = {under.red / 255.0, under.green / 255.0, under.blue / 255.0,
                            under.alpha / 255.0};
        const double s[] = {over.red / 255.0, over.green / 255.0, over.blue / 255.0,
                            over.alpha / 255.0};
        const uint8_t channels[] = {got[i].red, got[i].green, got[i].blue};
        double alpha = b[3] + s[3] - b[3] * s[3];
        double share = 1 - (1 - b[3]) * (1 - b[3] * s[3]);
        for (size_t c = 0; c < 3; c++) {
            double top = s[c] + (css_colour(b, s, (LayerMode)_i, c) - s[c]) * share;
            double wanted = 255 * (b[c] + (top - b[c]) * s[3] / alpha);
            if (fabs(channels[c] - wanted) > (i % 2 ? 1.5 : 4) ||
                fabs(got[i].alpha - 255 * alpha) > 1) {
                ck_abort_msg("pixel %zu: %d for %.1f", i, channels[c], wanted);
            }
        }
    }
}
END_TEST

START_TEST(a_file_cut_anywhere_is_refused) {
    AseWriter ase = family();
    for (size_t size = 0; size < ase.file.size; size++) {
        ck_assert(!ase_decode(&(Decoded){.arena = run->arena}, (Bytes){ase.file.data, size}));
    }
    ase.file.data[ase.file.size - 1] ^= 1;
    open_ase(&ase, "photo");
    assert_refused("the pixels of layer \"photo\" in frame 0 are damaged");
}
END_TEST

static Bytes claimed_size(unsigned width, unsigned height) {
    Buffer rest = {.arena = run->arena};
    buffer_u32(&rest, width | height << 16);
    return buffer_bytes(&rest);
}

START_TEST(limits_hold_before_pixels_are_read) {
    static const struct {
        unsigned width, height, frames, levels, cel_side;
        const char *words;
    } cases[] = {{16385, 1, 1, 0, 0, "is 16385 by 1 pixels"},
                 {1, 1, 8193, 0, 0, "8193 frames"},
                 {2048, 2048, 5, 0, 0, "5 frames, of 2048 by 2048"},
                 {1, 1, 1, 65, 0, "in 64 levels"},
                 {1, 1, 1, 0, 4097, "too many pixels in its layers"},
                 {1024, 1024, 1, 17, 0, "too many pixels in its layers"}};
    AseWriter ase = ase_start(cases[_i].width, cases[_i].height, 32, FLATTENS_GROUPS);
    for (unsigned level = 0; level < cases[_i].levels; level++) {
        ase_layer(&ase, "", (AseLayerSpec){.type = ASE_GROUP, .level = level});
    }
    if (cases[_i].cel_side) {
        ase_layer(&ase, "", (AseLayerSpec){0});
        ase_cel_of_type(&ase, (AseCelSpec){0}, 2,
                        claimed_size(cases[_i].cel_side, cases[_i].cel_side));
    }
    for (unsigned frame = 0; frame < cases[_i].frames; frame++) {
        ase_end_frame(&ase, 100);
    }
    open_ase(&ase, NULL);
    assert_refused(cases[_i].words);
    ck_assert_uint_eq(reported(run, CHECK_LIMIT), 1);
}
END_TEST

START_TEST(a_cel_can_name_every_layer) {
    AseWriter ase = ase_start(1, 1, 32, HAS_OPACITY);
    for (int layer = 0; layer <= UINT16_MAX + _i; layer++) {
        ase_layer(&ase, "", (AseLayerSpec){0});
    }
    ase_cel(&ase, (AseCelSpec){.layer = UINT16_MAX}, "a");
    ase_end_frame(&ase, 100);
    if (_i == 0) {
        ck_assert_str_eq(shown(&ase, NULL), "a");
    } else {
        open_ase(&ase, NULL);
        assert_refused("the limit is 65536 layers");
    }
}
END_TEST

/* Each link costs 24 bytes of the file, and a whole cel of work. */
START_TEST(work_is_limited_too) {
    enum { SIDE = 2048 };
    Buffer rest = {.arena = run->arena};
    buffer_u32(&rest, SIDE | SIDE << 16);
    buffer_extend(&rest, (size_t)SIDE * SIDE);
    AseWriter ase = ase_start(1, 1, 8, HAS_OPACITY);
    ase_layer(&ase, "", (AseLayerSpec){0});
    ase_cel_of_type(&ase, (AseCelSpec){0}, 0, buffer_bytes(&rest));
    for (int frame = 0; frame < LIMIT_ART_PIXELS / SIDE / SIDE; frame++) {
        ase_end_frame(&ase, 100);
        ase_cel_of_type(&ase, (AseCelSpec){0}, 1, (Bytes){(const uint8_t *)"\0\0", 2});
    }
    open_ase(&ase, NULL);
    assert_refused("too many pixels in its layers");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, cels_are_placed_clipped_and_linked_at_every_depth, 0, 3);
    tcase_add_loop_test(tests, groups_hide_and_layer_chooses, 0, 2);
    tcase_add_test(tests, z_index_moves_a_cel_past_layers);
    tcase_add_loop_test(tests, opacity_counts_where_the_header_says, 0, 4);
    tcase_add_loop_test(tests, only_a_background_draws_the_transparent_index, 0, 2);
    tcase_add_loop_test(tests, a_palette_change_holds_from_its_frame_on, 0, 2);
    tcase_add_loop_test(tests, tiles_are_flipped_and_turned, 0, 2);
    tcase_add_test(tests, tags_keep_their_direction_and_end_with_the_file);
    tcase_add_loop_test(tests, every_blend_mode_follows_its_formula, 0, LAYER_MODE_COUNT);
    tcase_add_test(tests, a_file_cut_anywhere_is_refused);
    tcase_add_loop_test(tests, limits_hold_before_pixels_are_read, 0, 6);
    tcase_add_loop_test(tests, a_cel_can_name_every_layer, 0, 2);
    tcase_add_test(tests, work_is_limited_too);
}
