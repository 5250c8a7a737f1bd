#include "diag/render.h"

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"

static const char *const severity_names[] = {"note", "warning", "error"};
static const char *const severity_styles[] = {"1;36", "1;35", "1;31"};
static const char bold[] = "1";
static const char green[] = "1;32";

typedef struct {
    Buffer *out;
    bool colour;
} Printer;

static void print(const Printer *printer, const char *style, const char *text) {
    bool styled = printer->colour && style;
    if (styled) {
        buffer_printf(printer->out, "\033[%sm", style);
    }
    text_append_printable(printer->out, text, strlen(text));
    buffer_puts(printer->out, styled ? "\033[0m" : "");
}

static const char *describe_place(Arena *arena, const Place *place) {
    if (place->line) {
        return arena_printf(arena, "%s:%zu:%zu: ", place->path, place->line, place->column);
    }
    Buffer out = {.arena = arena};
    const char *separator = ": ";
    buffer_puts(&out, place->path ? place->path : "crashspr");
    if (place->chunk != NO_CHUNK) {
        buffer_printf(&out, "%schunk %d", separator, place->chunk);
        separator = ", ";
    }
    if (place->entry) {
        buffer_printf(&out, "%sentry %s", separator, place->entry);
        separator = ", ";
    }
    if (place->part) {
        buffer_printf(&out, "%s%s", separator, place->part);
    }
    buffer_puts(&out, ": ");
    return buffer_text(&out);
}

static void print_placed(const Printer *printer, const Place *place, Severity severity,
                         const char *text) {
    Arena *arena = printer->out->arena;
    print(printer, bold, describe_place(arena, place));
    print(printer, severity_styles[severity],
          arena_printf(arena, "%s: ", severity_names[severity]));
    print(printer, bold, text);
    buffer_u8(printer->out, '\n');
    if (place->excerpt) {
        size_t width = MAX(place->underline_width, 1);
        char *underline = memset(arena_alloc(arena, width + 1, 1), '~', width);
        underline[0] = '^';
        buffer_printf(printer->out, "%5zu | %s\n      | %*s", place->line, place->excerpt,
                      (int)place->underline_start, "");
        print(printer, green, underline);
        buffer_u8(printer->out, '\n');
    }
}

static void print_aside(const Printer *printer, const char *style, const char *label,
                        const char *text) {
    buffer_puts(printer->out, "      = ");
    print(printer, style, label);
    print(printer, NULL, text);
    buffer_u8(printer->out, '\n');
}

void diag_render_text(const Diag *diag, bool colour, Buffer *out) {
    Printer printer = {out, colour};
    for (size_t i = 0; i < diag->messages.count; i++) {
        const Message *message = &diag->messages.items[i];
        const char *name = check_info(message->check)->name;
        print_placed(&printer, &message->place, message->severity,
                     arena_printf(out->arena, "%s [%s]", message->text, name));
        if (message->cure) {
            print_aside(&printer, green, "help: ", message->cure);
        }
        for (size_t n = 0; n < message->notes.count; n++) {
            const Note *note = &message->notes.items[n];
            if (note->place.path) {
                print_placed(&printer, &note->place, SEVERITY_NOTE, note->text);
            } else {
                print_aside(&printer, severity_styles[SEVERITY_NOTE], "note: ", note->text);
            }
        }
    }
    if (diag->unshown_count) {
        buffer_printf(out, "crashspr: note: %zu more message%s not shown; the limit is %d\n",
                      diag->unshown_count, plural(diag->unshown_count), LIMIT_MESSAGES);
    }
}

static void set_text(Arena *arena, json_t *object, const char *key, const char *text) {
    if (text) {
        json_object_set_new(object, key, json_text(arena, text));
    }
}

static json_t *placed_json(Arena *arena, const Place *place, const char *text) {
    json_t *object = json_object();
    set_text(arena, object, "file", place->path);
    if (place->line) {
        json_object_set_new(object, "line", json_integer((json_int_t)place->line));
        json_object_set_new(object, "column", json_integer((json_int_t)place->column));
        json_object_set_new(object, "length", json_integer((json_int_t)place->length));
    }
    if (place->chunk != NO_CHUNK) {
        json_object_set_new(object, "chunk", json_integer(place->chunk));
    }
    set_text(arena, object, "entry", place->entry);
    set_text(arena, object, "part", place->part);
    set_text(arena, object, "message", text);
    return object;
}

static json_t *message_json(Arena *arena, const Message *message) {
    json_t *object = placed_json(arena, &message->place, message->text);
    set_text(arena, object, "severity", severity_names[message->severity]);
    set_text(arena, object, "check", check_info(message->check)->name);
    set_text(arena, object, "help", message->cure);
    json_t *notes = json_array();
    for (size_t i = 0; i < message->notes.count; i++) {
        const Note *note = &message->notes.items[i];
        json_array_append_new(notes, placed_json(arena, &note->place, note->text));
    }
    json_object_set_new(object, "notes", notes);
    return object;
}

void diag_render_json(const Diag *diag, Buffer *out) {
    json_t *list = json_array();
    for (size_t i = 0; i < diag->messages.count; i++) {
        json_array_append_new(list, message_json(out->arena, &diag->messages.items[i]));
    }
    if (diag->unshown_count) {
        Message rest = {.check = CHECK_LIMIT,
                        .place.chunk = NO_CHUNK,
                        .text = arena_printf(out->arena, "%zu more message%s not shown",
                                             diag->unshown_count, plural(diag->unshown_count))};
        json_array_append_new(list, message_json(out->arena, &rest));
    }
    json_write(out, list);
}
