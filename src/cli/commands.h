/* The table of commands. */
#ifndef CRASHSPR_CLI_COMMANDS_H
#define CRASHSPR_CLI_COMMANDS_H

#include "cli/cli.h"

/* One bit for each command, so that a flag can say which commands take it. */
enum {
    FOR_CHECK = 1 << 0,
    FOR_COMPILE = 1 << 1,
    FOR_DECOMPILE = 1 << 2,
    FOR_PACK = 1 << 3,
    FOR_UNPACK = 1 << 4,
    FOR_LIST = 1 << 5,
    FOR_PREVIEW = 1 << 6,
    FOR_RESKIN = 1 << 7,
    FOR_BUILD = 1 << 8,
    FOR_PLAY = 1 << 9,
    FOR_EXPORT = 1 << 10,
    FOR_DIFF = 1 << 11,
    FOR_ALL = (1 << 12) - 1,
};

typedef struct {
    const char *name;
    unsigned bit;
    bool needs_output;
    void (*run)(Cli *cli);
    size_t fewest_operands, most_operands;
    const char *usage;
    const char *purpose;
    const char *example;
} Command;

/* The last row has no name. */
extern const Command commands[];

#endif
