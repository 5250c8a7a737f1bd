/* The names that the engine's fields, colours, globals and events have in scripts. */
#ifndef CRASHSPR_GOOL_NAMES_H
#define CRASHSPR_GOOL_NAMES_H

#include "model/game.h"

/* The fields that the compiler itself refers to. Those below GOOL_LINKS are the links. */
enum {
    GOOL_SELF = 0,
    GOOL_PLAYER = 5,
    GOOL_LINKS = 8,
    GOOL_FIRST_VECTOR = 8,
    GOOL_SCALE = 14,
    GOOL_ID = 30,
    GOOL_STACK = 31,
    GOOL_PC = 32,
    GOOL_TRANS_PC = 34,
    GOOL_EVENT_PC = 35,
    GOOL_EXIT_PC = 36,
    GOOL_MISC = 37,
    GOOL_VAR0 = 38,
    GOOL_ANIMSEQ = 42,
    GOOL_ANIMFRAME = 43,
    GOOL_PATHPROG = 45,
    GOOL_SPEED = 49,
    GOOL_FIRST_VARIABLE = 64,
    GOOL_FIELDS = 512,
};

typedef enum { NAME_NONE, NAME_FIELD, NAME_COLOUR, NAME_GLOBAL, NAME_EVENT } GoolNameKind;

typedef struct {
    const char *text;
    GoolNameKind kind;
    /* In Crash 1 and in the later games; negative where the name does not exist. */
    int16_t numbers[2];
} GoolName;

extern const GoolName gool_names[];
extern const size_t gool_name_count;

static inline int gool_name_number(const GoolName *name, Game game) {
    return name->numbers[game != GAME_CRASH1];
}

/* Reads GLOBAL_105 or Event07; NAME_NONE for any other name. */
GoolNameKind gool_numbered_name(const char *text, int32_t *number);
/* The usual name of a number, or NULL. */
const char *gool_name_of(Game game, GoolNameKind kind, int32_t number);
/* "field", "colour", "global" or "event". */
const char *gool_name_kind_text(GoolNameKind kind);

#endif
