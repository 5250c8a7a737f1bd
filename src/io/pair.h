/* Two files cannot be replaced in one step, so a run that is killed may leave one of each.
 *
 * Before it replaces them, a run writes FIRST.crashspr-journal, which says how to know its two new
 * files, and keeps each old content as NAME.crashspr-old. An old content is put back only over a
 * file that the journal knows, and so never over one that the user has since restored. */
#ifndef CRASHSPR_IO_PAIR_H
#define CRASHSPR_IO_PAIR_H

#include "io/run.h"

#define OLD_SUFFIX ".crashspr-old"
#define JOURNAL_SUFFIX ".crashspr-journal"

typedef struct {
    const char *first;
    const char *second;
} FilePair;

typedef enum {
    PAIR_WHOLE,
    /* A write stopped half way, and the pair from before it holds. */
    PAIR_INTERRUPTED,
    /* An old content is left, but the files are not as that write left them. */
    PAIR_IN_DOUBT,
} PairState;

/* Follows links, since the other names lie beside the files that get replaced. */
FilePair pair_resolve(Arena *arena, FilePair pair);
/* `readable` is where the true pair is to be read; in doubt, the files as they are. */
PairState pair_locate(Arena *arena, FilePair pair, FilePair *readable);
/* Gives the true pair its own names and removes all others. In doubt it reports and changes
 * nothing. The caller holds the folders. */
bool pair_repair(Run *run, FilePair pair);
/* Reports PAIR_IN_DOUBT. */
void pair_report_doubt(Run *run, FilePair pair, Severity severity);
/* `fresh` are the finished files that are about to be renamed. A failure sets errno. */
bool pair_write_journal(Arena *arena, const char *journal, FilePair fresh);

#endif
