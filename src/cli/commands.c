#include "cli/commands.h"

const Command commands[] = {
    {0},
};
