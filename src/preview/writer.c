#include "preview/writer.h"

#include "base/text.h"

/* Several times what a whole level needs, and a few seconds of work. */
enum {
    MOST_PIXELS = 128 << 20,
    MOST_PICTURE_BYTES = 64 << 20,
    MOST_HTML_BYTES = 16 << 20,
    MOST_FILES = 6000,
    LONGEST_STEM_NAME = 32,
};

const char *html_text(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    for (const char *at = text_printable(arena, text); *at; at++) {
        if (strchr("&<>\"'", *at)) {
            buffer_printf(&out, "&#%d;", *at);
        } else {
            buffer_u8(&out, (uint8_t)*at);
        }
    }
    return buffer_text(&out);
}

const char *writer_add_picture(Writer *writer, const char *stem, const char *suffix, Bytes png) {
    Arena *arena = writer->arena;
    ReportFile file = {arena_printf(arena, "%s-%s.png", stem, suffix),
                       {arena_copy(arena, png.data, png.size), png.size}};
    *ARRAY_PUSH(arena, &writer->report.files) = file;
    writer->picture_bytes += png.size;
    return file.name;
}

const char *writer_stem(Writer *writer, const char *numbers, const char *name) {
    Buffer out = {.arena = writer->arena};
    buffer_printf(&out, "%s-", numbers);
    for (size_t i = 0; name[i] && i < LONGEST_STEM_NAME; i++) {
        uint8_t lower = (uint8_t)name[i] | 0x20;
        bool is_digit = name[i] >= '0' && name[i] <= '9';
        buffer_u8(&out, is_digit || (lower >= 'a' && lower <= 'z') ? lower : '_');
    }
    return buffer_text(&out);
}

bool writer_has_room(Writer *writer) {
    bool has_room = writer->pixels < MOST_PIXELS && writer->picture_bytes < MOST_PICTURE_BYTES &&
                    writer->html.size < MOST_HTML_BYTES && writer->report.files.count < MOST_FILES;
    writer->report.is_cut_short |= !has_room;
    return has_room;
}

void writer_leave_out(Writer *writer, size_t count, const char *thing) {
    if (count) {
        writer->report.is_cut_short = true;
        buffer_printf(&writer->html,
                      "<p class=\"absent\">The preview is too large to show %zu more %s%s.</p>\n",
                      count, thing, plural(count));
    }
}
