/* One line on standard error that shows how far long work has come. */
#ifndef CRASHSPR_CLI_PROGRESS_H
#define CRASHSPR_CLI_PROGRESS_H

#include "cli/cli.h"
#include "io/progress.h"

/* NULL unless a person is watching. */
ShowProgress *cli_progress(const Cli *cli);

#endif
