#include "gool/builtins.h"

#include "gool/names.h"

#include <string.h>

enum { ALL = IN_CRASH1 | IN_CRASH2 | IN_CRASH3, LATER = IN_CRASH2 | IN_CRASH3, ANY = ANY_NUMBER };

/* Slots: argument n; argument n or a default; no argument. */
#define A(n)                                                                                       \
    { n, USE_PLAIN, FILL_NIL, 0 }
#define AS(n, use)                                                                                 \
    { n, USE_##use, FILL_NIL, 0 }
#define OR(n, number)                                                                              \
    { n, USE_PLAIN, FILL_NUMBER, number }
#define OR_FIELD(n, field)                                                                         \
    { n, USE_PLAIN, FILL_FIELD, GOOL_##field }
#define AS_OR(n, use, number)                                                                      \
    { n, USE_##use, FILL_NUMBER, number }
#define N(number) OR(0, number)
#define FIELD(field) OR_FIELD(0, field)
#define NIL A(0)
#define EXTRAS(factor)                                                                             \
    { 0, USE_PLAIN, FILL_EXTRAS, factor }
#define IF(n)                                                                                      \
    { n, USE_CONDITION, FILL_FIELD, GOOL_MISC }
#define GIVEN(n)                                                                                   \
    { 0, USE_PLAIN, FILL_IS_GIVEN, n }

#define STATEMENT(name, parameters, games, least, named, most, opcode, ...)                        \
    {#name, parameters, false,       games,         least,                                         \
     named, most,       OP_##opcode, {__VA_ARGS__}, FORM_INSTRUCTION},
#define FUNCTION(name, parameters, games, least, most, opcode, ...)                                \
    {#name, parameters, true,        games,         least,                                         \
     most,  most,       OP_##opcode, {__VA_ARGS__}, FORM_INSTRUCTION},
#define COMPOUND(name, parameters, least, most, form)                                              \
    {#name, parameters, true, ALL, least, most, most, OP_NOTHING, {NIL}, FORM_##form},

const Builtin builtin_table[] = {
#include "gool/builtins.def"
};

const size_t builtin_count = COUNT_OF(builtin_table);

bool gool_name_is_reserved(const char *name) {
    static const char *const keywords[] = {
        "sub",   "inline",  "var",        "expr",   "array",  "state",   "code",
        "event", "return",  "if",         "unless", "else",   "do",      "while",
        "until", "break",   "continue",   "save",   "goto",   "mips",    "true",
        "false", "nil",     "null",       "__mips", "__args", "__trans", "__transargs",
        "once",  "nofirst", "return_sup", "default"};
    int32_t number;
    bool is_reserved = gool_numbered_name(name, &number) != NAME_NONE;
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        is_reserved |= strcmp(keywords[i], name) == 0;
    }
    for (size_t i = 0; i < gool_name_count; i++) {
        is_reserved |= strcmp(gool_names[i].text, name) == 0;
    }
    for (size_t i = 0; i < builtin_count; i++) {
        is_reserved |= builtin_table[i].is_function && strcmp(builtin_table[i].name, name) == 0;
    }
    return is_reserved;
}
