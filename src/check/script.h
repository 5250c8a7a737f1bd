/* The checks that look at more than one frame. */
#ifndef CRASHSPR_CHECK_SCRIPT_H
#define CRASHSPR_CHECK_SCRIPT_H

#include "model/script.h"
#include "tpage/page.h"

/* Page names, empty animations and fragment counts. */
void check_animations(Diag *diag, const Script *script);
/* Every page that the script draws from must be in one of the lists; `made` may be NULL. */
void check_pages_exist(Diag *diag, const Script *script, const PageList *existing,
                       const PageList *made);
/* The records, already laid out, must fit an entry that has `other_bytes` besides them. */
void check_entry_size(Diag *diag, const Script *script, size_t other_bytes);

#endif
