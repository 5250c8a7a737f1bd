/* Decompiling and compiling again returns the same bytes. The items are built here from the record
 * formats, without the product's encoder. */
#include "emit/item.h"
#include "emit/print.h"
#include "support/scripts.h"

enum { TRIALS = 200, PAGE_EID = 0x66AA0DEF };

typedef struct {
    Random random;
    Game game;
    /* Textures, text and fonts take any bits, not only those that gooc can write. */
    bool is_wild;
    Buffer out;
    uint32_t font_offset;
} Maker;

static unsigned pick(Maker *maker, unsigned low, unsigned high) {
    return random_between(&maker->random, low, high);
}

static void make_cell_texture(Maker *maker) {
    unsigned mode = pick(maker, 0, 2);
    unsigned across = pick(maker, 0, 4);
    unsigned down = pick(maker, 0, 4);
    unsigned cells = MAX((4U << across) / (8U >> mode), 1);
    buffer_u32(&maker->out, 1U << 31 | pick(maker, 0, 3) << 29 | pick(maker, 1, 0xFFFFFFF));
    uint32_t word = pick(maker, 0, 32 - (1U << down)) | mode << 20;
    word |= pick(maker, 0, 127) << 6;
    word |= pick(maker, 0, 32 - cells) << 13;
    word |= pick(maker, 0, 3) << 18;
    buffer_u32(&maker->out, word | (across + 5 * down + 25 * pick(maker, 0, 23)) << 22);
}

static void make_corner_texture(Maker *maker) {
    unsigned mode = pick(maker, 0, 2);
    uint32_t corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i] = pick(maker, 0, (256U >> mode) - 1);
        corners[i] |= pick(maker, 0, 127) << 8;
    }
    if (pick(maker, 0, 1)) {
        corners[1] = (corners[3] & 0xFF) | (corners[0] & 0xFF00);
        corners[2] = (corners[0] & 0xFF) | (corners[3] & 0xFF00);
    }
    uint32_t command = 0x2C + 2 * pick(maker, 0, 1);
    uint32_t palette = pick(maker, 0, 127) << 6;
    uint32_t page = pick(maker, 0, 1) << 5 | mode << 7;
    buffer_u32(&maker->out, command << 24 | pick(maker, 1, 0xFFFFFF));
    buffer_u32(&maker->out, corners[0] | (palette | pick(maker, 0, 15)) << 16);
    buffer_u32(&maker->out, corners[1] | (page | pick(maker, 0, 3)) << 16);
    buffer_u32(&maker->out, corners[2] | corners[3] << 16);
}

static void make_texture(Maker *maker) {
    size_t start = maker->out.size;
    if (maker->game == GAME_CRASH1) {
        make_cell_texture(maker);
    } else {
        make_corner_texture(maker);
    }
    /* Near misses and zeros find more than noise alone, which is almost never a valid texture. */
    unsigned damage = maker->is_wild ? pick(maker, 0, 4) : 0;
    for (size_t at = start; damage && at < maker->out.size; at++) {
        uint8_t *byte = &maker->out.data[at];
        if (damage == 1) {
            *byte = (uint8_t)pick(maker, 0, 255);
        } else if (damage == 2) {
            *byte ^= (uint8_t)(1U << pick(maker, 0, 31) & 0xFF);
        } else if (damage == 3 ? at < start + 4 : pick(maker, 0, 7) > 0) {
            *byte = 0;
        }
    }
}

static void make_frames(Maker *maker, unsigned count, unsigned extra_words) {
    for (unsigned i = 0; i < count; i++) {
        make_texture(maker);
        for (unsigned word = 0; word < extra_words; word++) {
            buffer_u32(&maker->out, random_word(&maker->random));
        }
    }
}

static void make_strings(Maker *maker, unsigned count) {
    buffer_u32(&maker->out,
               maker->is_wild && pick(maker, 0, 1) ? pick(maker, 0, 99) : maker->font_offset);
    for (unsigned i = 0; i < count; i++) {
        for (unsigned length = pick(maker, 0, 12); length > 0; length--) {
            unsigned plain = pick(maker, 0, 1) ? pick(maker, ' ', '~') : pick(maker, 0x80, 0xBD);
            buffer_u8(&maker->out, (uint8_t)(maker->is_wild ? pick(maker, 1, 255) : plain));
        }
        buffer_u8(&maker->out, 0);
    }
    buffer_align(&maker->out, 4);
}

static void make_record(Maker *maker, unsigned type) {
    Buffer *out = &maker->out;
    unsigned count = pick(maker, 0, 4);
    maker->font_offset = type == 3 ? (uint32_t)(out->size / 4) : maker->font_offset;
    buffer_u32(out, type | count << 16);
    bool is_long_form = type == 1 && maker->game == GAME_CRASH3 && pick(maker, 0, 1);
    if (is_long_form) {
        buffer_u32(out, pick(maker, 0, 1));
        buffer_u32(out, random_word(&maker->random));
        buffer_u32(out, PAGE_EID);
    }
    buffer_u32(out, pick(maker, 1, 0x3FFFFFFF) << 1 | 1);
    if (type == 1 && maker->game != GAME_CRASH1 && !is_long_form) {
        buffer_u32(out, pick(maker, 0, 1));
    } else if (type == 2 || type == 3) {
        make_frames(maker, count, type - 2);
    } else if (type == 4) {
        make_strings(maker, count);
    } else if (type == 5) {
        unsigned each = pick(maker, 1, 3);
        buffer_u32(out, each);
        make_frames(maker, count * each, 2);
    }
}

/* Returns the decompiled text. */
static const char *round_trip(Bytes item, Game game, Dialect dialect) {
    Script script = {.game = game, .animations = item_decode(run->arena, game, item, (Span){0})};
    Buffer text = {.arena = run->arena};
    script_print(run->diag, &script, dialect, &text);
    ASSERT_NO_ERRORS(run);
    Run *trial = run_new(NULL);
    Script again = compile_text(trial, game, dialect, buffer_text(&text));
    ASSERT_NO_ERRORS(trial);
    ck_assert_msg(bytes_equal(again.item, item), "%.900s", buffer_text(&text));
    run_free(trial);
    return buffer_text(&text);
}

static Bytes make_item(Game game, unsigned seed, bool is_wild) {
    Maker maker = {{seed}, game, is_wild, {.arena = run->arena}, 0};
    static const unsigned every_type[] = {1, 2, 3, 4, 5};
    for (size_t i = 0; i < COUNT_OF(every_type) + 4; i++) {
        make_record(&maker, i < COUNT_OF(every_type) ? every_type[i] : pick(&maker, 1, 5));
    }
    return buffer_bytes(&maker.out);
}

START_TEST(all_five_types_return_through_both_dialects) {
    for (unsigned seed = 0; seed < TRIALS; seed++) {
        Bytes item = make_item((Game)_i, seed, false);
        round_trip(item, (Game)_i, DIALECT_GOOC);
        const char *text = round_trip(item, (Game)_i, DIALECT_SPR);
        ck_assert_ptr_null(strstr(text, _i == GAME_CRASH1 ? "raw" : "#raw"));
    }
}
END_TEST

START_TEST(arbitrary_texture_bits_return_through_spr) {
    for (unsigned seed = 0; seed < TRIALS * 3; seed++) {
        const char *text = round_trip(make_item((Game)_i, seed, true), (Game)_i, DIALECT_SPR);
        ck_assert_ptr_null(strstr(text, "#raw"));
    }
}
END_TEST

START_TEST(damaged_items_return_through_spr) {
    Random random = {(uint64_t)_i};
    for (unsigned seed = 0; seed < TRIALS; seed++) {
        Bytes item = make_item((Game)_i, seed, true);
        uint8_t *bytes = arena_copy(run->arena, item.data, item.size);
        size_t size = random_between(&random, 1, (unsigned)item.size);
        for (int i = 0; i < 4; i++) {
            size_t at = random_between(&random, 0, (unsigned)size - 1);
            bytes[at] = (uint8_t)random_word(&random);
        }
        round_trip((Bytes){bytes, size}, (Game)_i, DIALECT_SPR);
    }
}
END_TEST

/* gooc counts one frame too many here, and the surplus is exactly the sprite that follows. */
START_TEST(goocs_fragment_count_hides_no_record) {
    static const uint32_t words[] = {0x00020005, PAGE_EID,   1,        0xE1808080, 0x04810004, 0,
                                     0x00C800C8, 0x00010002, PAGE_EID, 0xE1808080, 0x04810004};
    Buffer item = {.arena = run->arena};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        buffer_u32(&item, words[i]);
    }
    const char *text = round_trip(buffer_bytes(&item), GAME_CRASH1, DIALECT_SPR);
    ck_assert_ptr_nonnull(
        strstr(text, "] 1 miscounted\n#frag 0x808080 0 3 64 16 1 0 32 32  0 0 200 200\n\n#sprite"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, all_five_types_return_through_both_dialects, GAME_CRASH1,
                        GAME_CRASH3 + 1);
    tcase_add_loop_test(tests, arbitrary_texture_bits_return_through_spr, GAME_CRASH1,
                        GAME_CRASH3 + 1);
    tcase_add_loop_test(tests, damaged_items_return_through_spr, GAME_CRASH1, GAME_CRASH3 + 1);
    tcase_add_test(tests, goocs_fragment_count_hides_no_record);
}
