#include "lexer/encoding.h"

#include "base/text.h"

enum { DOS_END_OF_FILE = 0x1A };

static bool starts_with(Bytes content, const char *mark) {
    return content.size >= strlen(mark) && memcmp(content.data, mark, strlen(mark)) == 0;
}

static uint32_t unit_at(Bytes content, size_t at, bool big_endian) {
    return (uint32_t)content.data[at + big_endian] | (uint32_t)content.data[at + !big_endian] << 8;
}

static Bytes from_utf16(Arena *arena, Bytes content, bool big_endian) {
    Buffer out = {.arena = arena};
    for (size_t at = 0; at + 2 <= content.size; at += 2) {
        uint32_t c = unit_at(content, at, big_endian);
        uint32_t next = at + 4 <= content.size ? unit_at(content, at + 2, big_endian) : 0;
        if (c >> 10 == 0x36 && next >> 10 == 0x37) {
            c = 0x10000 + ((c & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        utf8_append(&out, c >> 11 == 0x1B ? 0xFFFD : c);
    }
    if (content.size % 2) {
        utf8_append(&out, 0xFFFD);
    }
    return buffer_bytes(&out);
}

static Bytes unify_line_ends(Arena *arena, Bytes text) {
    if (!memchr(text.data, '\r', text.size)) {
        return text;
    }
    uint8_t *out = arena_alloc(arena, text.size + 1, 1);
    size_t size = 0;
    for (size_t at = 0; at < text.size; at++) {
        bool is_return = text.data[at] == '\r';
        out[size++] = is_return ? '\n' : text.data[at];
        at += is_return && at + 1 < text.size && text.data[at + 1] == '\n';
    }
    return (Bytes){out, size};
}

const Source *source_decode(Diag *diag, const char *path, Bytes content) {
    /* Without a mark, the zero half of a first ASCII character gives UTF-16 away. */
    bool has_zero_half = content.size >= 2 && !content.data[0] != !content.data[1];
    if (starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF") || has_zero_half) {
        content = from_utf16(diag->arena, content, content.data[0] == 0xFE || !content.data[0]);
    }
    if (starts_with(content, "\xEF\xBB\xBF")) {
        content = (Bytes){content.data + 3, content.size - 3};
    }
    if (content.size && content.data[content.size - 1] == DOS_END_OF_FILE) {
        content.size--;
        content.data = arena_copy(diag->arena, content.data, content.size);
    }
    if (memchr(content.data, 0, content.size)) {
        diag_report(diag, CHECK_SYNTAX, span_of_file(diag->arena, path),
                    "this is not a text file in one encoding: it holds zero bytes");
        diag_cure(diag, "check that it is the right file, and save it as UTF-8; PowerShell's >> "
                        "adds UTF-16 to a file of any encoding");
        return NULL;
    }
    content = unify_line_ends(diag->arena, content);
    Source *source = ARENA_NEW(diag->arena, Source, 1);
    *source = (Source){.path = path, .text = (const char *)content.data, .size = content.size};
    return source;
}
