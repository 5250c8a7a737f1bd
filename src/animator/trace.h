/* What an animator shows at each tick, as text or JSON. */
#ifndef CRASHSPR_ANIMATOR_TRACE_H
#define CRASHSPR_ANIMATOR_TRACE_H

#include "animator/events.h"
#include "base/buffer.h"

typedef enum { TRACE_TEXT, TRACE_JSON } TraceForm;

enum { LIMIT_TRACE_BYTES = 127 << 20 };

/* Appends that many ticks. Reports and returns false if they pass LIMIT_TRACE_BYTES. */
bool trace_write(Diag *diag, const Script *script, Player player, uint32_t ticks, TraceForm form,
                 Buffer *out);

#endif
