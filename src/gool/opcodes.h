/* The instruction set, for the compiler and for listings.
 *
 * An instruction is one word: the opcode in bits 24-31, and below it the parts that its format
 * lists. Most have two operands of 12 bits. The engine fetches the second one first, so two
 * operands that both name the stack arrive in the order in which they were pushed. */
#ifndef CRASHSPR_GOOL_OPCODES_H
#define CRASHSPR_GOOL_OPCODES_H

#include "model/game.h"

/* Where the kinds of operand begin. */
enum {
    /* + an index in the program's pool, or the module's */
    OPERAND_POOL = 0x000,
    OPERAND_MODULE_POOL = 0x400,
    /* + a number / 256, in 9 bits */
    OPERAND_WHOLE = 0x800,
    /* + a number / 16, in 8 bits */
    OPERAND_FRACTION = 0xA00,
    /* + a slot of the frame, in 7 bits: parameters lie below 0 */
    OPERAND_FRAME = 0xB00,
    OPERAND_NIL = 0xBE0,
    /* Two further values lie on the stack. */
    OPERAND_TWO_MORE = 0xBF0,
    /* + 64 x link + field */
    OPERAND_LINKED = 0xC00,
    /* + field */
    OPERAND_OWN = 0xE00,
    /* Reading pops and writing pushes. */
    OPERAND_STACK = 0xE1F,
};

/* Values of the two parts that control instructions share. */
enum { TEST_ALWAYS, TEST_NOT_ZERO, TEST_ZERO };
enum { ACTION_JUMP, ACTION_STATE, ACTION_RETURN };

/* In Crash 2 and 3 this marks an offset as one into the module. */
enum { GOOL_IN_MODULE = 0x4000 };
enum { GOOL_NO_STATE = 255, GOOL_NO_BLOCK = 0x3FFF, GOOL_HANDLER = 0x8000 };

typedef enum {
    BITS_OPERAND,
    /* An operand that takes the result. */
    BITS_DESTINATION,
    BITS_NUMBER,
    /* A number that the engine reads with a sign, or as a mask. */
    BITS_SIGNED,
    BITS_LINK,
    /* The number of an own field 0-63, whose value the instruction reads. */
    BITS_FIELD,
    /* The number of an own field 0-63 that takes the result. */
    BITS_RESULT_FIELD,
    /* A state, or a jump's distance, as the instruction's action says. */
    BITS_TARGET,
    BITS_CODE,
    BITS_ANIMATION,
} BitsKind;

/* One part of an instruction. */
typedef struct {
    const char *name;
    BitsKind kind;
    uint8_t shift, width;
} Bits;

enum { MOST_PARTS = 5 };

typedef struct {
    size_t count;
    Bits parts[MOST_PARTS];
    /* Bits that are always set. */
    uint32_t fixed;
} Format;

/* The order of the parts in the formats of control instructions and of OP_PAD. */
enum { CONTROL_TARGET, CONTROL_POPS, CONTROL_FIELD, CONTROL_TEST, CONTROL_ACTION };
enum { PAD_INVERT = 4 };

typedef enum {
#define OPCODE(id, ...) OP_##id,
#include "gool/opcodes.def"
#undef OPCODE
    OP_COUNT
} Opcode;

typedef struct {
    const char *name;
    /* For each game; negative where it has no such instruction. */
    int16_t codes[3];
    /* In Crash 1 and in the later games. */
    const Format *formats[2];
} OpcodeInfo;

extern const OpcodeInfo opcode_table[];

static inline const Format *opcode_format(Opcode opcode, Game game) {
    return opcode_table[opcode].formats[game != GAME_CRASH1];
}

static inline int opcode_code(Opcode opcode, Game game) {
    return opcode_table[opcode].codes[game - GAME_CRASH1];
}

static inline bool bits_take_result(const Bits *bits) {
    return bits->kind == BITS_DESTINATION || bits->kind == BITS_RESULT_FIELD;
}

static inline uint32_t bits_get(const Bits *bits, uint32_t word) {
    return word >> bits->shift & ((1U << bits->width) - 1);
}

static inline uint32_t bits_put(const Bits *bits, uint32_t value) {
    return (value & ((1U << bits->width) - 1)) << bits->shift;
}

/* Takes one value for each part of the format, and cuts it to the part's width. */
uint32_t opcode_encode(Opcode opcode, Game game, const uint32_t *parts);
/* OP_COUNT if the game has no such instruction. */
Opcode opcode_decode(uint32_t word, Game game);

/* The operand that holds the number itself, if there is one. */
bool operand_of_number(int32_t number, uint32_t *operand);

#endif
