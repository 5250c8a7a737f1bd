/* What the parts of a report share while one of its web pages is written. */
#ifndef CRASHSPR_PREVIEW_WRITER_H
#define CRASHSPR_PREVIEW_WRITER_H

#include "base/buffer.h"
#include "base/map.h"
#include "preview/report.h"

/* Makes the PNG files of a job, in `arena`. It may run on any thread. */
typedef void Painter(Arena *arena, const void *context, Bytes *pngs);

typedef struct {
    Painter *paint;
    const void *context;
    size_t first_file, file_count;
    Arena arena;
    Bytes *pngs;
} PaintJob;

typedef struct {
    /* It ends with the web page. */
    Arena *arena;
    const ReportSubject *subject;
    const Input *input;
    Report *report;
    Buffer html;
    /* The subject's changes, for change_of(). */
    Map changes;
    /* Compressing is most of a preview's work, so pictures wait here for all cores to share. */
    ARRAY_OF(PaintJob) jobs;
    uint64_t pixels_at_last_paint;
    /* For what the waiting jobs need and nothing else does. */
    Arena job_arena;
} Writer;

/* Printable, and safe as the text of an element or of a quoted attribute. */
const char *html_text(Arena *arena, const char *text);

/* Adds a job without files. `context` must last until writer_paint(). */
void writer_add_job(Writer *writer, Painter *paint, const void *context);
/* Gives the latest job a further file, `stem`-`suffix`.png, and returns that name. */
const char *writer_add_picture(Writer *writer, const char *stem, const char *suffix);
/* Runs the waiting jobs. */
void writer_paint(Writer *writer);
/* The same if enough of them wait. Call it where nothing in `job_arena` is needed any more. */
void writer_paint_batch(Writer *writer);

/* The start of a file's name. `numbers` make it unique; `name` adds what it has of letters and
 * digits. */
const char *writer_stem(Writer *writer, const char *numbers, const char *name);

/* Whether the report may grow further. If not, it counts as cut short. */
bool writer_has_room(Writer *writer);
/* Says on the page that `count` things are left out, unless that is none. */
void writer_leave_out(Writer *writer, size_t count, const char *thing);

#endif
