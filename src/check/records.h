/* Records that encode well, but that the game would misread. */
#ifndef CRASHSPR_CHECK_RECORDS_H
#define CRASHSPR_CHECK_RECORDS_H

#include "model/script.h"

/* Letters of a text that its font has no glyph for, and Crash 3's vertex records in the short
 * form. `region` is NULL where it is not known. */
void check_record_use(Diag *diag, const Script *script, const char *region);

#endif
