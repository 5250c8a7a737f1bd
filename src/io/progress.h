/* How long work tells how far it has come. */
#ifndef CRASHSPR_IO_PROGRESS_H
#define CRASHSPR_IO_PROGRESS_H

#include <stdint.h>

/* Called by one thread at a time. `done` equals `total` in the last call, even after an error. */
typedef void ShowProgress(const char *things, uint64_t done, uint64_t total);

#endif
