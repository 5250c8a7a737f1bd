/* Text files as editors save them, brought to one form. */
#ifndef CRASHSPR_DIAG_ENCODING_H
#define CRASHSPR_DIAG_ENCODING_H

#include "base/bytes.h"
#include "diag/diag.h"

/* Drops a byte-order mark, converts UTF-16 and unifies line ends. Other bytes stay as they are, so
 * comments may be in any encoding. A NUL must follow `content`, and follows the result.
 * Returns NULL after reporting a file that is not text. */
Source *source_decode(Diag *diag, const char *path, Bytes content);

#endif
