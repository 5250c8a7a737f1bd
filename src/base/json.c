#include "base/json.h"

#include "base/text.h"

json_t *json_text(Arena *arena, const char *text) {
    Buffer valid = {.arena = arena};
    for (size_t at = 0, size = strlen(text); at < size;) {
        uint32_t c;
        size_t length = utf8_decode(text + at, size - at, &c);
        utf8_append(&valid, length ? c : 0xFFFD);
        at += MAX(length, 1);
    }
    return json_string(buffer_text(&valid));
}

static int append_piece(const char *text, size_t size, void *out) {
    buffer_append(out, text, size);
    return 0;
}

void json_write(Buffer *out, json_t *value) {
    /* ASCII keeps C1 controls off the terminal and survives any Windows code page. */
    if (json_dump_callback(value, append_piece, out, JSON_INDENT(2) | JSON_ENSURE_ASCII) != 0) {
        out_of_memory();
    }
    buffer_u8(out, '\n');
    json_decref(value);
}
