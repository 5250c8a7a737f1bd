/* What the commands that change one level share: -o, --in-place, --dry-run and the plan. */
#ifndef CRASHSPR_CLI_EDITING_H
#define CRASHSPR_CLI_EDITING_H

#include "cli/cli.h"
#include "level/edit.h"

/* Returns false after a usage error. */
bool editing_check_flags(Cli *cli);
/* Opens the level in the way that those flags need. NULL after an error. */
Level *editing_open(Cli *cli, const char *path);
/* Finishes the edit, prints its plan, stages the result and closes the level. Call it in any case:
 * both pointers may be NULL. `remark` ends the summary line, and may be "". */
void editing_finish(Cli *cli, Level *level, LevelEdit *edit, const char *remark);

#endif
