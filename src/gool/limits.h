/* Bounds on object code. The first group is ours; the second is what the bytecode can say. */
#ifndef CRASHSPR_GOOL_LIMITS_H
#define CRASHSPR_GOOL_LIMITS_H

#include "parser/code_tree.h"

enum {
    /* Terms of one expression, with its macros and inline arguments written out. */
    LIMIT_CODE_TERMS = 20000,
    /* Terms and statements that one script makes the compiler go through. */
    LIMIT_CODE_STEPS = 1000000,
};

enum {
    GOOL_MOST_POOL_WORDS = 1024,
    GOOL_MOST_CODE_WORDS = 0x3FFF,
    GOOL_MOST_STATES = 1024,
    GOOL_MOST_PARAMETERS = 64,
    GOOL_FIRST_LOCAL = 3,
    GOOL_MOST_LOCALS = 64 - GOOL_FIRST_LOCAL,
    GOOL_MOST_POPS = 15,
    GOOL_JUMP_REACH = 512,
    GOOL_MOST_EVENTS = 10000,
};

#endif
