/* The built-in statements and functions, and the instruction that each one is. */
#ifndef CRASHSPR_GOOL_BUILTINS_H
#define CRASHSPR_GOOL_BUILTINS_H

#include "gool/opcodes.h"

/* What fills a part of the instruction when no argument does. */
typedef enum {
    FILL_NUMBER,
    FILL_FIELD,
    FILL_NIL,
    /* The number of extra arguments, times `value`. */
    FILL_EXTRAS,
    /* 1 if argument number `value` is given, else 0. */
    FILL_IS_GIVEN,
} Fill;

/* What an argument must be, beyond what the part's kind says. */
typedef enum {
    USE_PLAIN,
    /* A vector's number, or its first field. */
    USE_VECTOR,
    /* A number is a truth value, not the number of a field. */
    USE_CONDITION,
    /* Pushed unless it is a number or an own field 0-63. */
    USE_LATE,
    USE_PLACE,
    USE_STATE,
    USE_SUB,
    /* The low half of a spawn's value. */
    USE_SUBTYPE,
    /* -16 to 15. */
    USE_INDEX,
    /* 3 or 6. */
    USE_VERTEX_OPERATION,
    /* This argument and the next are both pushed. */
    USE_PAIR,
} Use;

typedef struct {
    /* From 1; 0 for none. */
    uint8_t argument;
    uint8_t use;
    uint8_t fill;
    uint16_t value;
} Slot;

/* Functions that are no single instruction. */
typedef enum {
    FORM_INSTRUCTION,
    FORM_AVERAGE,
    FORM_RANDOM_INCLUSIVE,
    FORM_AUTOPAL,
    FORM_AUTONTSC,
    FORM_OFFSET,
    FORM_IS_LOADED,
    FORM_PAYLOAD,
} Form;

enum { IN_CRASH1 = 1 << GAME_CRASH1, IN_CRASH2 = 1 << GAME_CRASH2, IN_CRASH3 = 1 << GAME_CRASH3 };
enum { ANY_NUMBER = UINT8_MAX };

/* One way to call a built-in. Those of one name are adjacent. */
typedef struct {
    const char *name;
    /* As messages and the manual show them. */
    const char *parameters;
    bool is_function;
    uint8_t games;
    /* Arguments after the first `named` are extra: they are pushed before all else. */
    uint8_t least, named, most;
    Opcode opcode;
    /* For each part of the opcode's format. A function's result needs none. */
    Slot slots[MOST_PARTS];
    Form form;
} Builtin;

extern const Builtin builtin_table[];
extern const size_t builtin_count;

/* Whether code in any game gives the name a meaning that a declaration cannot have: a keyword, a
 * function, or a field, colour, global or event. */
bool gool_name_is_reserved(const char *name);

#endif
