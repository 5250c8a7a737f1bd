/* Messages as text for people and as JSON for editors. */
#ifndef CRASHSPR_DIAG_RENDER_H
#define CRASHSPR_DIAG_RENDER_H

#include "base/buffer.h"
#include "diag/diag.h"

void diag_render_text(const Diag *diag, bool colour, Buffer *out);
/* One array, which is empty when there are no messages. */
void diag_render_json(const Diag *diag, Buffer *out);

#endif
