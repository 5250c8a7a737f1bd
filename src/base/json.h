/* What every writer of JSON needs on top of jansson. */
#ifndef CRASHSPR_BASE_JSON_H
#define CRASHSPR_BASE_JSON_H

#include "base/buffer.h"

#include <jansson.h>

/* A JSON string of any bytes: those that are not UTF-8 become U+FFFD. */
json_t *json_text(Arena *arena, const char *text);
/* Appends `value`, indented and with a last newline, and releases it. */
void json_write(Buffer *out, json_t *value);

#endif
