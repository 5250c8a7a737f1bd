#include "preview/writer.h"

#include "base/os.h"
#include "base/text.h"

/* Several times what a whole level needs, and a few seconds of work. */
enum {
    MOST_PIXELS = 128 << 20,
    MOST_PICTURE_BYTES = 64 << 20,
    MOST_HTML_BYTES = 16 << 20,
    MOST_FILES = 6000,
    LONGEST_STEM_NAME = 32,
    BATCH_PIXELS = 4 << 20,
    MOST_THREADS = 8,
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

void writer_add_job(Writer *writer, Painter *paint, const void *context) {
    *ARRAY_PUSH(writer->arena, &writer->jobs) =
        (PaintJob){.paint = paint, .context = context, .first_file = writer->report->files.count};
}

const char *writer_add_picture(Writer *writer, const char *stem, const char *suffix) {
    Report *report = writer->report;
    const char *name = arena_printf(report->arena, "%s-%s.png", stem, suffix);
    *ARRAY_PUSH(report->arena, &report->files) = (ReportFile){.name = name};
    writer->jobs.items[writer->jobs.count - 1].file_count++;
    return name;
}

static void run_job(void *context, size_t number) {
    PaintJob *job = (PaintJob *)context + number;
    Arena scratch = {0};
    job->pngs = ARENA_NEW(&job->arena, Bytes, job->file_count);
    job->paint(&scratch, job->context, job->pngs);
    for (size_t i = 0; i < job->file_count; i++) {
        job->pngs[i].data = arena_copy(&job->arena, job->pngs[i].data, job->pngs[i].size);
    }
    arena_free(&scratch);
}

void writer_paint(Writer *writer) {
    Report *report = writer->report;
    os_run_parallel(writer->jobs.count, MOST_THREADS, run_job, writer->jobs.items);
    for (size_t j = 0; j < writer->jobs.count; j++) {
        PaintJob *job = &writer->jobs.items[j];
        for (size_t i = 0; i < job->file_count; i++) {
            Bytes png = job->pngs[i];
            report->files.items[job->first_file + i].content =
                (Bytes){arena_copy(report->arena, png.data, png.size), png.size};
            report->picture_bytes += png.size;
        }
        arena_free(&job->arena);
    }
    writer->jobs.count = 0;
    writer->pixels_at_last_paint = report->pixels;
    arena_free(&writer->job_arena);
}

void writer_paint_batch(Writer *writer) {
    if (writer->report->pixels - writer->pixels_at_last_paint >= BATCH_PIXELS) {
        writer_paint(writer);
    }
}

const char *writer_stem(Writer *writer, const char *numbers, const char *name) {
    Buffer out = {.arena = writer->arena};
    if (writer->subject->before) {
        buffer_printf(&out, "level-%zu-", writer->report->web_pages.count);
    }
    buffer_printf(&out, "%s-", numbers);
    for (size_t i = 0; name[i] && i < LONGEST_STEM_NAME; i++) {
        uint8_t lower = (uint8_t)name[i] | 0x20;
        bool is_digit = name[i] >= '0' && name[i] <= '9';
        buffer_u8(&out, is_digit || (lower >= 'a' && lower <= 'z') ? lower : '_');
    }
    return buffer_text(&out);
}

bool writer_has_room(Writer *writer) {
    Report *report = writer->report;
    bool has_room = report->pixels < MOST_PIXELS && report->picture_bytes < MOST_PICTURE_BYTES &&
                    writer->html.size < MOST_HTML_BYTES && report->files.count < MOST_FILES;
    report->is_cut_short |= !has_room;
    return has_room;
}

void writer_leave_out(Writer *writer, size_t count, const char *thing) {
    if (count) {
        writer->report->is_cut_short = true;
        buffer_printf(&writer->html,
                      "<p class=\"absent\">The preview is too large to show %zu more %s%s.</p>\n",
                      count, thing, plural(count));
    }
}
