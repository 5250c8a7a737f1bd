/* The tables that lead from an object's subtype to its code. They read any bytes safely. */
#ifndef CRASHSPR_ARCHIVE_PROGRAM_H
#define CRASHSPR_ARCHIVE_PROGRAM_H

#include "archive/gool.h"

enum { PROGRAM_NO_STATE = 0xFF, PROGRAM_NO_BLOCK = 0x3FFF };

/* The zeros that pad the table count as one more slot, as they do for the engine. */
size_t program_subtype_count(const Entry *entry);
/* The state in which the subtype starts, or PROGRAM_NO_STATE, also past the table. */
unsigned program_first_state(const Entry *entry, size_t subtype);

typedef struct {
    /* The entry that has its code: the program or a module. EID_NONE if the pool is too short. */
    Eid module;
    /* In words, or PROGRAM_NO_BLOCK. */
    unsigned event, trans, code;
} ProgramState;

/* False past the last state. */
bool program_state(const Entry *entry, size_t number, ProgramState *state);

#endif
