/* A program on its way to an entry: what the stages of the compiler share, and their messages. */
#ifndef CRASHSPR_GOOL_PROGRAM_H
#define CRASHSPR_GOOL_PROGRAM_H

#include "base/map.h"
#include "gool/limits.h"
#include "gool/source.h"
#include "gool/value.h"

/* What the layout must add to an instruction, once it knows the pool and the offsets. */
typedef enum {
    PATCH_NONE,
    /* Operands */
    PATCH_NUMBER,
    PATCH_EID,
    PATCH_ARRAY,
    PATCH_OFFSET,
    /* A routine, in a part of kind BITS_CODE */
    PATCH_CODE,
} PatchKind;

typedef struct {
    PatchKind kind;
    int32_t value;
} Patch;

typedef struct {
    uint32_t word;
    /* For bit 0 and bit 12. */
    Patch patches[2];
    Span span;
} Instruction;

typedef struct {
    Eid eid;
    Span span;
    bool is_main, has_purge, is_purged;
    ARRAY_OF(struct Routine *) routines;
} Module;

/* A sub, a state's block or an event's handler. An inline sub is one too, without code. */
typedef struct Routine {
    CodeName name;
    const CodeBlock *block;
    /* The number of its declaration. It sees the names that were declared before. */
    size_t position;
    /* The next of the same name. */
    struct Routine *overload;
    int32_t number;
    Module *module;
    bool is_trans;
    /* The parameters that are fields, and those on the stack; either may be NULL. */
    const CodeNames *field_parameters, *parameters;
    ARRAY_OF(Instruction) code;
    size_t offset;
    /* The earlier routine whose words it shares, or NULL. */
    const struct Routine *twin;
} Routine;

enum { STATE_BLOCKS = PART_EVENT + 1 };

typedef struct {
    CodeName name;
    int32_t number;
    Module *module;
    uint32_t flags, status;
    /* By CodePartKind. A routine is NULL until a borrowed block has been found. */
    const CodeBlock *blocks[STATE_BLOCKS];
    const Routine *routines[STATE_BLOCKS];
} State;

typedef struct {
    /* One of these, or neither. */
    const State *state;
    const Routine *routine;
} Handler;

/* What a declaration can make of a name, in the order in which they hide each other. */
typedef enum { AS_MACRO, AS_ARRAY, AS_VARIABLE, AS_SPAWN, AS_ANIMATION, MEANINGS } MeaningKind;

typedef struct {
    Span span;
    size_t position;
    /* For a macro: NULL while its expression has not been resolved. */
    Value *value;
    const CodeExpr *expression;
} Meaning;

/* All that one name means. */
typedef struct {
    const char *name;
    GoolNameKind kind;
    int32_t number;
    const Builtin *builtin;
    Meaning *meanings[MEANINGS];
    State *state;
    Routine *sub, *inline_sub;
} Symbol;

/* The use of a macro or the call of an inline sub that the compiler is inside. */
typedef struct Expansion {
    const struct Expansion *outer;
    CodeName name;
    bool is_macro;
} Expansion;

typedef struct {
    Diag *diag;
    Arena *arena;
    const GoolSource *source;
    Game game;

    Map index;
    ARRAY_OF(Symbol *) symbols;
    ARRAY_OF(Module *) modules;
    ARRAY_OF(Routine *) routines;
    ARRAY_OF(State *) states;
    ARRAY_OF(Handler) events;
    /* The state of each spawn, or NULL. */
    ARRAY_OF(const State *) spawns;
    CodeExprs array_words;
    int32_t variable_count;

    const Expansion *expansion;
    size_t nesting, steps;
    /* Nothing is reported: a macro is being tried where it is defined, and may never be used. */
    bool is_quiet;
    /* The script has passed a limit after which no more is compiled or reported. */
    bool has_stopped;
    bool is_reporting;
    Value *error;
} Program;

/* Finds a name, or enters it with no meaning but that of GLOBAL_n and EventN. */
Symbol *program_symbol(Program *program, const char *name);

/* These are diag_report(), diag_cure() and diag_note(), with a note for each expansion. The first
 * two return the error value. */
COLD Value *program_report(Program *program, CheckId check, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
COLD void program_warn(Program *program, CheckId check, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
COLD void program_cure(Program *program, const char *format, ...) PRINTF_LIKE(2, 3);
COLD void program_note(Program *program, Span span, const char *text);

/* What a name was wanted as, for messages and suggestions. */
typedef enum {
    WANT_VALUE,
    WANT_MEMBER,
    WANT_STATE,
    WANT_SUB,
    WANT_EVENT,
    WANT_FUNCTION,
    WANT_STATEMENT,
} Wanted;

/* `locals` are further names to suggest. */
COLD Value *program_report_unknown(Program *program, Wanted wanted, CodeName name,
                                   const StringList *locals);

/* Counts one step, or one more level of nesting; false past the limit. After a true
 * program_enter(), the caller lowers `nesting` again. */
bool program_step(Program *program, Span span);
bool program_enter(Program *program, Span span);
COLD Value *program_report_nesting(Program *program, Span span);

#endif
