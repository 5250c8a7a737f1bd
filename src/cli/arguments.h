/* Reading the command line. */
#ifndef CRASHSPR_CLI_ARGUMENTS_H
#define CRASHSPR_CLI_ARGUMENTS_H

#include "cli/commands.h"

/* Returns whether `*command` is to run. If not, there is a usage error, or help in `results`. */
bool parse_arguments(Cli *cli, int argc, char **argv, const Command **command);

#endif
