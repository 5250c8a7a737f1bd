#include "gool/parts.h"

enum { VECTOR_FIELDS = 3, VERTEX_OPERATION = 6, OTHER_VERTEX_OPERATION = 3 };

static void report_variable(Program *program, const Builtin *builtin, const Bits *bits, Use use,
                            const Value *value) {
    const char *name = use == USE_INDEX ? "index" : bits->name;
    if (use == USE_STATE || use == USE_SUB) {
        program_report(program, CHECK_NOT_CONSTANT, value->span, "'%s' takes the name of a %s",
                       builtin->name, name);
        program_cure(program, "to choose one while the game runs, use `if`");
        return;
    }
    program_report(program, CHECK_NOT_CONSTANT, value->span, "the %s of '%s' must be %s", name,
                   builtin->name, bits->kind == BITS_LINK ? "one of the eight links" : "constant");
    if (bits->kind == BITS_LINK) {
        program_cure(program, "copy the object into a link such as interrupter, and name that");
    } else if (builtin->opcode == OP_PLAY_ANIMATION && bits->shift < 16) {
        program_cure(program, "write `animseq = getanim(ANIMATION)` and `playframe(FRAME)`");
    } else {
        program_cure(program,
                     "it is stored in the instruction: write a number, or a macro for one");
    }
}

static void report_range(Program *program, const Builtin *builtin, const Bits *bits, Use use,
                         const Value *value, int32_t least, int32_t most) {
    if (bits->kind == BITS_ANIMATION) {
        program_report(program, CHECK_OPERAND_RANGE, value->span,
                       "'%s' reaches only animations that start in the first %d bytes",
                       builtin->name, 4 * (most + 1));
        program_cure(program, "define the animation earlier, or write "
                              "`animseq = getanim(ANIMATION)` and `playframe(FRAME)`");
        return;
    }
    program_report(program, CHECK_OPERAND_RANGE, value->span, "the %s of '%s' is %d, not %d to %d",
                   use == USE_INDEX ? "index" : bits->name, builtin->name, value->number, least,
                   most);
    if (value->number % 256 == 0 && value->number / 256 >= least && value->number / 256 <= most) {
        program_cure(program, "write %d: here %d.0 is 256 times too much", value->number / 256,
                     value->number / 256);
    } else {
        program_cure(program, "the instruction has %d bits for it", bits->width);
    }
}

uint32_t constant_part(Program *program, const Builtin *builtin, const Bits *bits, Use use,
                       const Value *value) {
    int32_t number = value->number;
    bool is_named = value_is_low_field(value) && (number < GOOL_LINKS || use == USE_VECTOR) &&
                    use != USE_STATE && use != USE_SUB;
    bool is_state = value->kind == VALUE_STATE && use != USE_SUB;
    if (!value_is_number(value) && !is_named && !is_state) {
        report_variable(program, builtin, bits, use, value);
        return 0;
    }
    if (use == USE_VECTOR && number >= GOOL_FIRST_VECTOR) {
        number = (number - GOOL_FIRST_VECTOR) / VECTOR_FIELDS;
    } else if (use == USE_SUBTYPE) {
        number &= 0xFFFF;
    } else if (use == USE_VERTEX_OPERATION && number != VERTEX_OPERATION &&
               number != OTHER_VERTEX_OPERATION) {
        program_report(program, CHECK_OPERAND_RANGE, value->span, "'%s' has no operation %d",
                       builtin->name, number);
        program_cure(program, "write %d or %d", OTHER_VERTEX_OPERATION, VERTEX_OPERATION);
        return 0;
    } else if (bits->kind == BITS_ANIMATION && number % 256 != 0) {
        program_report(program, CHECK_OPERAND_RANGE, value->span, "%d is not an animation", number);
        program_cure(program, "write the animation's name");
        return 0;
    } else if (bits->kind == BITS_ANIMATION) {
        number /= 256;
    }
    int32_t half = 1 << (bits->width - 1);
    int32_t least = bits->kind == BITS_SIGNED ? -half : 0;
    int32_t most = use == USE_INDEX ? half - 1 : 2 * half - 1;
    if (number < least || number > most) {
        report_range(program, builtin, bits, use, value, least, most);
    }
    return (uint32_t)number;
}
