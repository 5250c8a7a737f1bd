#include "diag/encoding.h"

#include "base/os.h"

enum { DOS_END_OF_FILE = 0x1A };

static bool starts_with(Bytes content, const char *mark) {
    return content.size >= strlen(mark) && memcmp(content.data, mark, strlen(mark)) == 0;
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

Source *source_decode(Diag *diag, const char *path, Bytes content) {
    /* Without a mark, the zero half of a first ASCII character gives UTF-16 away. */
    bool has_zero_half = content.size >= 2 && !content.data[0] != !content.data[1];
    bool is_sound = true;
    if (starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF") || has_zero_half) {
        bool is_big_endian = content.data[0] == 0xFE || !content.data[0];
        is_sound = os_from_utf16(diag->arena, is_big_endian, &content);
    }
    if (starts_with(content, "\xEF\xBB\xBF")) {
        content = (Bytes){content.data + 3, content.size - 3};
    }
    if (content.size && content.data[content.size - 1] == DOS_END_OF_FILE) {
        content.size--;
        content.data = arena_copy(diag->arena, content.data, content.size);
    }
    if (!is_sound || memchr(content.data, 0, content.size)) {
        diag_report(diag, CHECK_SYNTAX, span_of_file(diag->arena, path),
                    "this is not a text file in one encoding: it holds %s",
                    is_sound ? "zero bytes" : "damaged UTF-16");
        diag_cure(diag, "check that it is the right file, and save it as UTF-8; PowerShell's >> "
                        "adds UTF-16 to a file of any encoding");
        return NULL;
    }
    content = unify_line_ends(diag->arena, content);
    Source *source = ARENA_NEW(diag->arena, Source, 1);
    *source = (Source){.path = path, .text = (const char *)content.data, .size = content.size};
    return source;
}
