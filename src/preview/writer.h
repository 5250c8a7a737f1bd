/* What the parts of a report share while it is written. */
#ifndef CRASHSPR_PREVIEW_WRITER_H
#define CRASHSPR_PREVIEW_WRITER_H

#include "base/buffer.h"
#include "preview/report.h"

typedef struct {
    Arena *arena;
    const Input *input;
    Report report;
    Buffer html;
    /* Spent so far, against the bounds in writer.c. */
    uint64_t pixels;
    size_t picture_bytes;
} Writer;

/* Printable, and safe as the text of an element or of a quoted attribute. */
const char *html_text(Arena *arena, const char *text);

/* Copies a PNG into the report as `stem`-`suffix`.png and returns that name. */
const char *writer_add_picture(Writer *writer, const char *stem, const char *suffix, Bytes png);
/* The start of a file's name or an element's id. `numbers` make it unique; `name` adds what it has
 * of letters and digits. */
const char *writer_stem(Writer *writer, const char *numbers, const char *name);

/* Whether the report may grow further. If not, it counts as cut short. */
bool writer_has_room(Writer *writer);
/* Says on the page that `count` things are left out, unless that is none. */
void writer_leave_out(Writer *writer, size_t count, const char *thing);

#endif
