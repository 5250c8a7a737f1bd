#include "gool/fold.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

Value *value_leaf(Program *program, ValueKind kind, int32_t number, Span span) {
    Value *value = ARENA_NEW(program->arena, Value, 1);
    value->kind = kind;
    value->number = number;
    value->span = span;
    value->terms = 1;
    value->is_settled = true;
    value->has_parameter = kind == VALUE_PARAMETER;
    return value;
}

Value *value_node(Program *program, const Value *model, Value *const *operands, size_t count) {
    if (!program_step(program, model->span)) {
        return program->error;
    }
    Value *value = arena_alloc(program->arena, 1, sizeof(Value) + count * sizeof(Value *));
    *value = *model;
    value->count = count;
    value->is_settled = count == 0 || value->kind == VALUE_CHOICE || value->kind == VALUE_ADDRESS;
    value->has_parameter = value->kind == VALUE_PARAMETER;
    value->depth = 0;
    size_t terms = 1;
    for (size_t i = 0; i < count; i++) {
        if (operands[i]->kind == VALUE_ERROR) {
            return program->error;
        }
        value->operands[i] = operands[i];
        value->has_parameter |= operands[i]->has_parameter;
        value->depth = MAX(value->depth, operands[i]->depth + 1);
        terms += operands[i]->terms;
    }
    if (value->depth > LIMIT_CODE_NESTING) {
        return program_report_nesting(program, value->span);
    }
    if (terms > LIMIT_CODE_TERMS) {
        program_report(program, CHECK_LIMIT, value->span,
                       "the expression grows to more than %d terms", LIMIT_CODE_TERMS);
        program_cure(program, "keep a part that is used several times in a variable");
        return program->error;
    }
    value->terms = (uint32_t)terms;
    return value;
}

static Value *operation(Program *program, Opcode opcode, Value *left, Value *right, Span span) {
    return value_node(program, &(Value){.kind = VALUE_OPERATION, .opcode = opcode, .span = span},
                      (Value *[]){left, right}, right ? 2 : 1);
}

static Value *number(Program *program, int64_t wrapping, Span span) {
    return value_leaf(program, VALUE_NUMBER, (int32_t)(uint32_t)wrapping, span);
}

/* Leftwards by a positive count. As on the console, only the count's low five bits matter. */
static int64_t shifted(int64_t a, int64_t count) {
    if (count >= 0) {
        return (uint32_t)a << (count & 31);
    }
    return a < 0 ? ~(~a >> (-count & 31)) : a >> (-count & 31);
}

/* False for an operation that only the engine can do. */
static bool compute(Opcode opcode, int64_t a, int64_t b, int64_t *result) {
    const struct {
        Opcode opcode;
        int64_t result;
    } plain[] = {
        {OP_ADD, a + b},
        {OP_SUBTRACT, a - b},
        {OP_MULTIPLY, a * b},
        {OP_DIVIDE, b ? a / b : 0},
        {OP_REMAINDER, b ? a % b : 0},
        {OP_EQUAL, a == b},
        {OP_AND, a && b},
        {OP_OR, a || b},
        {OP_BIT_AND, a & b},
        {OP_BIT_OR, a | b},
        {OP_BIT_XOR, a ^ b},
        {OP_LESS, a < b},
        {OP_AT_MOST, a <= b},
        {OP_GREATER, a > b},
        {OP_AT_LEAST, a >= b},
        {OP_HAS_BITS, (a & b) == b},
        {OP_SHIFT, shifted(a, b)},
        {OP_SHIFT_RIGHT, shifted(a, -b)},
        {OP_NOT, !a},
        {OP_COMPLEMENT, ~a},
        {OP_ABS, a < 0 ? -a : a},
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (plain[i].opcode == opcode) {
            *result = plain[i].result;
            return true;
        }
    }
    if (opcode == OP_SINE || opcode == OP_COSINE) {
        double angle = (double)a * pi / 2048;
        *result = llround(4096 * (opcode == OP_SINE ? sin(angle) : cos(angle)));
        return true;
    }
    if (opcode == OP_WAVE && b) {
        *result = (int64_t)((sin((double)a * pi / (double)b - pi / 2) + 1) * (double)b / 2);
        return true;
    }
    return false;
}

static bool is_number(const Value *value, int32_t wanted) {
    return value_is_number(value) && value->number == wanted;
}

/* k if the value is the number 2^k, else -1. */
static int power_of_two(const Value *value) {
    uint32_t bits = value_is_number(value) ? (uint32_t)value->number : 0;
    return bits && !(bits & (bits - 1)) ? __builtin_ctz(bits) : -1;
}

static bool is_negation(const Value *value) {
    return value_is(value, OP_SUBTRACT) && is_number(value->operands[0], 0);
}

static bool is_constant_random(const Value *value) {
    return value_is(value, OP_RANDOM) && value_is_number(value->operands[0]) &&
           value_is_number(value->operands[1]);
}

static Value *rewrite_sum(Program *program, Value *a, Value *b, Span span) {
    if (is_number(a, 0) || is_number(b, 0)) {
        return is_number(b, 0) ? a : b;
    }
    Value *random = value_is_number(b) ? a : b;
    Value *addend = value_is_number(b) ? b : a;
    if (value_is_number(addend) && is_constant_random(random)) {
        int64_t n = addend->number;
        return operation(program, OP_RANDOM, number(program, random->operands[0]->number + n, span),
                         number(program, random->operands[1]->number + n, span), span);
    }
    if (value_is(a, OP_SUBTRACT)) {
        return is_negation(a) ? operation(program, OP_SUBTRACT, b, a->operands[1], span) : NULL;
    }
    return is_negation(b) ? operation(program, OP_SUBTRACT, a, b->operands[1], span) : NULL;
}

static Value *rewrite_product(Program *program, Value *a, Value *b, Span span) {
    Value *factor = value_is_number(b) ? a : b;
    int k = power_of_two(value_is_number(b) ? b : a);
    return k < 0    ? NULL
           : k == 0 ? factor
                    : operation(program, OP_SHIFT, factor, number(program, k, span), span);
}

static Value *inverted_pad(Program *program, const Value *pad) {
    Value *operands[MOST_PARTS];
    memcpy(operands, pad->operands, sizeof operands);
    operands[PAD_INVERT] = number(program, !operands[PAD_INVERT]->number, pad->span);
    return value_node(program, pad, operands, pad->count);
}

/* NULL if no rule fits. */
static Value *rewrite(Program *program, const Value *value) {
    Opcode opcode = value->opcode;
    Value *a = value->operands[0];
    Value *b = value->operands[value->count > 1];
    Span span = value->span;
    if (value_is_number(a) && value_is_number(b)) {
        if (b->number == 0 &&
            (opcode == OP_DIVIDE || opcode == OP_REMAINDER || opcode == OP_WAVE)) {
            program_report(program, CHECK_DIVIDE_BY_ZERO, span, "division by zero");
            program_cure(program, "give the %s a value other than 0",
                         opcode == OP_WAVE ? "height" : "divisor");
            return program->error;
        }
        int64_t result;
        return compute(opcode, a->number, b->number, &result) ? number(program, result, span)
                                                              : NULL;
    }
    int k = power_of_two(b);
    switch (opcode) {
    case OP_ADD:
        return rewrite_sum(program, a, b, span);
    case OP_SUBTRACT:
        return is_number(b, 0) ? a : NULL;
    case OP_MULTIPLY:
        return rewrite_product(program, a, b, span);
    case OP_DIVIDE:
        return k < 0    ? NULL
               : k == 0 ? a
                        : operation(program, OP_SHIFT_RIGHT, a, number(program, k, span), span);
    case OP_REMAINDER:
        return k < 0 ? NULL
                     : operation(program, OP_BIT_AND, a,
                                 number(program, (int64_t)b->number - 1, span), span);
    case OP_EQUAL:
        return is_number(b, 0)   ? operation(program, OP_NOT, a, NULL, span)
               : is_number(a, 0) ? operation(program, OP_NOT, b, NULL, span)
                                 : NULL;
    case OP_HAS_BITS:
        return k < 0 ? NULL : operation(program, OP_BIT_AND, a, b, span);
    case OP_NOT:
        return value_is(a, OP_PAD) ? inverted_pad(program, a) : NULL;
    default:
        return NULL;
    }
}

/* The value with `change` applied to each operand; the same value if none changed. */
static Value *map_operands(Program *program, Value *value,
                           Value *(*change)(Program *, Value *, Value *const *),
                           Value *const *arguments) {
    Value **operands = NULL;
    for (size_t i = 0; i < value->count; i++) {
        Value *changed = change(program, value->operands[i], arguments);
        if (changed != value->operands[i] && !operands) {
            operands = arena_copy(program->arena, value->operands, value->count * sizeof(Value *));
        }
        if (operands) {
            operands[i] = changed;
        }
    }
    return operands ? value_node(program, value, operands, value->count) : value;
}

static Value *visit(Program *program, Value *value, Value *const *unused) {
    if (value->is_settled) {
        return value;
    }
    if (!program_step(program, value->span)) {
        return program->error;
    }
    value = map_operands(program, value, visit, unused);
    Value *rewritten = value->kind == VALUE_OPERATION ? rewrite(program, value) : NULL;
    if (rewritten) {
        return rewritten;
    }
    value->is_settled = true;
    for (size_t i = 0; i < value->count; i++) {
        value->is_settled &= value->operands[i]->is_settled;
    }
    return value;
}

Value *fold(Program *program, Value *value) {
    return visit(program, value, NULL);
}

Value *fold_operator(Program *program, Opcode opcode, Value *left, Value *right, Span span) {
    return fold(program, operation(program, opcode, left, right, span));
}

static Value *substitute(Program *program, Value *value, Value *const *arguments) {
    if (!value->has_parameter) {
        return value;
    }
    if (value->kind == VALUE_PARAMETER) {
        return arguments[value->number];
    }
    return program_step(program, value->span) ? map_operands(program, value, substitute, arguments)
                                              : program->error;
}

Value *fold_with_arguments(Program *program, Value *value, Value *const *arguments) {
    return fold(program, substitute(program, value, arguments));
}
