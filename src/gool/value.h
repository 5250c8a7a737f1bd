/* Expressions with their names resolved. Values are shared, and only `is_settled` ever changes. */
#ifndef CRASHSPR_GOOL_VALUE_H
#define CRASHSPR_GOOL_VALUE_H

#include "gool/builtins.h"
#include "gool/names.h"

typedef enum {
    /* Already reported. Whatever contains it is one too. */
    VALUE_ERROR,
    VALUE_NUMBER,
    VALUE_EID,
    VALUE_NIL,
    /* A number that is never folded. */
    VALUE_STATE,
    /* The offset of routine `number`. */
    VALUE_SUB,
    /* The address of word `number` of the arrays. */
    VALUE_ARRAY,
    /* Places. A field and a colour have a link. */
    VALUE_FRAME,
    VALUE_FIELD,
    VALUE_GLOBAL,
    VALUE_COLOUR,
    /* Parameter `number` of the inline sub in which it is written. */
    VALUE_PARAMETER,
    VALUE_ADDRESS,
    VALUE_CHOICE,
    /* An operand that first pushes its own operands. It is then `number`, or if that is negative
     * OPERAND_TWO_MORE. */
    VALUE_PUSHES,
    /* An instruction. It has an operand for each part of its format but the result. */
    VALUE_OPERATION,
} ValueKind;

typedef struct Value {
    ValueKind kind;
    Opcode opcode;
    int32_t number;
    uint8_t link;
    /* Folding has been over it and would change nothing more. */
    bool is_settled;
    bool has_parameter;
    uint32_t depth, terms;
    /* What an operation was called as; NULL for an operator. */
    const Builtin *builtin;
    Span span;
    size_t count;
    struct Value *operands[];
} Value;

static inline bool value_is_number(const Value *value) {
    return value->kind == VALUE_NUMBER || value->kind == VALUE_EID;
}

static inline bool value_is(const Value *value, Opcode opcode) {
    return value->kind == VALUE_OPERATION && value->opcode == opcode;
}

/* One of the fields that an instruction can name in six bits. */
static inline bool value_is_low_field(const Value *value) {
    return value->kind == VALUE_FIELD && value->link == GOOL_SELF &&
           value->number < GOOL_FIRST_VARIABLE;
}

static inline bool value_is_place(const Value *value) {
    return value->kind >= VALUE_FRAME && value->kind <= VALUE_COLOUR;
}

#endif
