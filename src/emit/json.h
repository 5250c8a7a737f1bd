/* A script's animations as JSON. docs/commands.md describes the keys. */
#ifndef CRASHSPR_EMIT_JSON_H
#define CRASHSPR_EMIT_JSON_H

#include "base/json.h"
#include "model/script.h"

json_t *script_to_json(Arena *arena, const Script *script);
/* An array with each animation's number, offset, type, page and frame count, and with
 * `in_full` its frames and strings. */
json_t *animations_to_json(Arena *arena, const Script *script, bool in_full);

#endif
