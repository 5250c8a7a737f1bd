/* --watch: waiting for an input to change. */
#ifndef CRASHSPR_CLI_WATCH_H
#define CRASHSPR_CLI_WATCH_H

#include "io/run.h"

/* Reports an input that could not be read again. */
void watch_check_inputs(Run *run);
/* Returns once a file that the last round read or looked for has changed and come to rest, and
 * makes the run forget its inputs. False at once if they cannot be watched. */
bool watch_wait(Run *run, bool is_quiet);

#endif
