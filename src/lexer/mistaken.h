/* Other files of a mod, named by mistake where a script belongs. */
#ifndef CRASHSPR_LEXER_MISTAKEN_H
#define CRASHSPR_LEXER_MISTAKEN_H

#include "base/bytes.h"
#include "diag/diag.h"

/* Returns true after reporting what the file is. One such message says more than a syntax error on
 * each of its lines. */
bool report_mistaken_file(Diag *diag, const char *path, Bytes content);

#endif
