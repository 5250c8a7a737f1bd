/* The table of flags, which drives both their parsing and --help. */
#ifndef CRASHSPR_CLI_FLAGS_H
#define CRASHSPR_CLI_FLAGS_H

#include "cli/commands.h"

typedef enum { FLAG_SWITCH, FLAG_TEXT, FLAG_LIST, FLAG_NUMBER, FLAG_PAIR, FLAG_PARSED } FlagKind;

typedef struct {
    const char *name;
    /* How --help shows the value; NULL if the flag takes none. */
    const char *value;
    unsigned commands;
    FlagKind kind;
    /* The member of Options that receives it, or for FLAG_PARSED the function that does. */
    size_t member;
    void (*parse)(Cli *cli, const char *value);
    const char *help;
} Flag;

/* The last row has no name. */
extern const Flag flags[];

#endif
