#include "gool/opcodes.h"

enum { NO = -1 };

#define FIRST(name)                                                                                \
    { name, BITS_OPERAND, 0, 12 }
#define SECOND(name)                                                                               \
    { name, BITS_OPERAND, 12, 12 }
#define NUMBER(name, shift, width)                                                                 \
    { name, BITS_NUMBER, shift, width }
#define FORMAT(...) .count = sizeof((Bits[]){__VA_ARGS__}) / sizeof(Bits), .parts = {__VA_ARGS__}

static const Format two = {FORMAT(FIRST("operand"), SECOND("operand"))};
static const Format store = {FORMAT({"destination", BITS_DESTINATION, 0, 12}, SECOND("operand"))};
static const Format first_code_address = {
    FORMAT({"sub", BITS_CODE, 0, 14}, {"field", BITS_RESULT_FIELD, 14, 6})};
static const Format code_address = {
    FORMAT({"sub", BITS_CODE, 0, 15}, {"field", BITS_RESULT_FIELD, 18, 6})};
static const Format first_call = {FORMAT({"sub", BITS_CODE, 0, 14}, NUMBER("arguments", 20, 4)),
                                  .fixed = 38 << 14};
static const Format call = {FORMAT({"sub", BITS_CODE, 0, 15}, NUMBER("arguments", 20, 4))};
static const Format pad = {FORMAT(NUMBER("mask", 0, 12), NUMBER("kind", 12, 2),
                                  NUMBER("dirkind", 14, 2), NUMBER("direction", 16, 4),
                                  NUMBER("invert", 20, 1))};
static const Format misc = {FORMAT(FIRST("operand"), {"link", BITS_LINK, 12, 3},
                                   {"argument", BITS_SIGNED, 15, 5}, NUMBER("operation", 20, 4))};
static const Format get_colour = {FORMAT({"link", BITS_LINK, 12, 3}, NUMBER("colour", 15, 9))};
static const Format set_colour = {
    FORMAT(FIRST("operand"), {"link", BITS_LINK, 12, 3}, NUMBER("colour", 15, 9))};
static const Format control = {FORMAT({"state", BITS_TARGET, 0, 10}, NUMBER("arguments", 10, 4),
                                      {"condition", BITS_FIELD, 14, 6}, NUMBER("test", 20, 2),
                                      NUMBER("action", 22, 2))};
static const Format animation = {FORMAT(NUMBER("frame", 0, 7), {"animation", BITS_ANIMATION, 7, 9},
                                        NUMBER("wait", 16, 6), NUMBER("mirror", 22, 2))};
static const Format frame = {
    FORMAT(FIRST("frame"), NUMBER("wait", 16, 6), NUMBER("mirror", 22, 2))};
static const Format vector = {FORMAT(FIRST("operand"), NUMBER("vector", 12, 3),
                                     NUMBER("vector", 15, 3), NUMBER("operation", 18, 3),
                                     {"link", BITS_LINK, 21, 3})};
static const Format send = {FORMAT(FIRST("event"), {"condition", BITS_FIELD, 12, 6},
                                   NUMBER("arguments", 18, 3), {"link", BITS_LINK, 21, 3})};
static const Format broadcast = {FORMAT(FIRST("event"), {"condition", BITS_FIELD, 12, 6},
                                        NUMBER("arguments", 18, 3), NUMBER("mode", 21, 3))};
static const Format spawn = {FORMAT(NUMBER("count", 0, 6), NUMBER("subtype", 6, 6),
                                    NUMBER("program", 12, 8), NUMBER("arguments", 20, 4))};
static const Format sound = {FORMAT(FIRST("operand"), {"voice", BITS_FIELD, 12, 6},
                                    NUMBER("flags", 18, 2), NUMBER("kind", 20, 4))};

const OpcodeInfo opcode_table[] = {
#define OPCODE(id, name, one, two, three, first, later)                                            \
    {name, {one, two, three}, {&(first), &(later)}},
#include "gool/opcodes.def"
};

uint32_t opcode_encode(Opcode opcode, Game game, const uint32_t *parts) {
    const Format *format = opcode_format(opcode, game);
    uint32_t word = (uint32_t)opcode_code(opcode, game) << 24 | format->fixed;
    for (size_t i = 0; i < format->count; i++) {
        word |= bits_put(&format->parts[i], parts[i]);
    }
    return word;
}

static Opcode first_control(uint32_t word) {
    uint32_t action = bits_get(&control.parts[CONTROL_ACTION], word);
    uint32_t test = bits_get(&control.parts[CONTROL_TEST], word);
    if (action > ACTION_RETURN || test > TEST_ZERO) {
        return OP_COUNT;
    }
    return action == ACTION_RETURN ? OP_RETURN
                                   : (Opcode)((action == ACTION_JUMP ? OP_JUMP : OP_STATE) + test);
}

Opcode opcode_decode(uint32_t word, Game game) {
    Opcode opcode = 0;
    while (opcode < OP_COUNT && opcode_code(opcode, game) != (int)(word >> 24)) {
        opcode++;
    }
    return opcode == OP_RETURN && game == GAME_CRASH1 ? first_control(word) : opcode;
}

bool operand_of_number(int32_t number, uint32_t *operand) {
    if (number % 256 == 0 && number >= -65536 && number < 65536) {
        *operand = OPERAND_WHOLE + ((uint32_t)(number / 256) & 0x1FF);
        return true;
    }
    if (number % 16 == 0 && number >= -2048 && number < 2048) {
        *operand = OPERAND_FRACTION + ((uint32_t)(number / 16) & 0xFF);
        return true;
    }
    return false;
}
