#include "diag/diag.h"

#include "base/limits.h"

#include <string.h>

bool diag_allows(const Diag *diag, CheckId check) {
    return check_set_has(diag->allowed, check);
}

bool diag_allows_at(const Diag *diag, CheckId check, Span span) {
    const CheckSet *waivers = span.source ? span.source->waivers : NULL;
    return diag_allows(diag, check) || (waivers && check_set_has(*waivers, check));
}

/* Past the limit an error displaces the latest warning, so that a failed run always says why.
 * A limit that ends the run displaces any message. */
static Message *keep_message(Diag *diag, CheckId check, bool is_error) {
    size_t count = diag->messages.count;
    if (count < LIMIT_MESSAGES) {
        return ARRAY_PUSH(diag->arena, &diag->messages);
    }
    diag->unshown_count++;
    Message *messages = diag->messages.items;
    for (size_t i = count; is_error && i-- > 0;) {
        if (messages[i].severity != SEVERITY_ERROR || check == CHECK_LIMIT) {
            memmove(&messages[i], &messages[i + 1], (count - i - 1) * sizeof *messages);
            return &messages[count - 1];
        }
    }
    return NULL;
}

PRINTF_LIKE(5, 0)
static bool report(Diag *diag, Severity severity, CheckId check, Span span, const char *format,
                   va_list arguments) {
    diag->latest = NULL;
    bool can_waive = severity != SEVERITY_ERROR || check_info(check)->waiver == WAIVE_ALWAYS;
    if (can_waive && diag_allows_at(diag, check, span)) {
        return false;
    }
    if (severity == SEVERITY_WARNING && diag->warnings_are_errors) {
        severity = SEVERITY_ERROR;
    }
    bool is_error = severity == SEVERITY_ERROR;
    diag->latest = keep_message(diag, check, is_error);
    diag->error_count += is_error;
    diag->warning_count += severity == SEVERITY_WARNING;
    if (diag->latest) {
        *diag->latest = (Message){.severity = severity,
                                  .check = check,
                                  .place = place_of(diag->arena, span),
                                  .text = arena_vprintf(diag->arena, format, arguments)};
    }
    return is_error;
}

bool diag_report(Diag *diag, CheckId check, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool is_error = report(diag, check_info(check)->severity, check, span, format, arguments);
    va_end(arguments);
    return is_error;
}

bool diag_report_as(Diag *diag, Severity severity, CheckId check, Span span, const char *format,
                    ...) {
    va_list arguments;
    va_start(arguments, format);
    bool is_error = report(diag, severity, check, span, format, arguments);
    va_end(arguments);
    return is_error;
}

void diag_cure(Diag *diag, const char *format, ...) {
    if (diag->latest) {
        va_list arguments;
        va_start(arguments, format);
        diag->latest->cure = arena_vprintf(diag->arena, format, arguments);
        va_end(arguments);
    }
}

void diag_note(Diag *diag, Span span, const char *format, ...) {
    if (diag->latest) {
        va_list arguments;
        va_start(arguments, format);
        Note note = {place_of(diag->arena, span), arena_vprintf(diag->arena, format, arguments)};
        va_end(arguments);
        *ARRAY_PUSH(diag->arena, &diag->latest->notes) = note;
    }
}

static bool belongs_before(const Place *a, const Place *b) {
    return a->line && b->line && strcmp(a->path, b->path) == 0 &&
           (a->line < b->line || (a->line == b->line && a->column < b->column));
}

void diag_sort_from(Diag *diag, size_t first) {
    Message *messages = diag->messages.items;
    for (size_t i = first + 1; i < diag->messages.count; i++) {
        Message moving = messages[i];
        size_t slot = first;
        while (slot < i && !belongs_before(&moving.place, &messages[slot].place)) {
            slot++;
        }
        memmove(&messages[slot + 1], &messages[slot], (i - slot) * sizeof moving);
        messages[slot] = moving;
    }
    diag->latest = NULL;
}

static Message copy_message(Arena *arena, const Message *message) {
    Message copy = {.severity = message->severity,
                    .check = message->check,
                    .place = place_copy(arena, &message->place),
                    .text = arena_string(arena, message->text),
                    .cure = message->cure ? arena_string(arena, message->cure) : NULL};
    for (size_t i = 0; i < message->notes.count; i++) {
        const Note *note = &message->notes.items[i];
        *ARRAY_PUSH(arena, &copy.notes) =
            (Note){place_copy(arena, &note->place), arena_string(arena, note->text)};
    }
    return copy;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool has_message(const Diag *diag, size_t count, const Message *wanted) {
    const Place *place = &wanted->place;
    for (size_t i = 0; i < count; i++) {
        const Message *message = &diag->messages.items[i];
        if (message->severity == wanted->severity && same_text(message->text, wanted->text) &&
            same_text(message->place.path, place->path) && message->place.line == place->line &&
            message->place.column == place->column &&
            same_text(message->place.entry, place->entry) &&
            same_text(message->place.part, place->part) && message->place.chunk == place->chunk) {
            return true;
        }
    }
    return false;
}

void diag_absorb(Diag *diag, const Diag *other) {
    size_t own_count = diag->messages.count;
    for (size_t i = 0; i < other->messages.count; i++) {
        const Message *message = &other->messages.items[i];
        if (has_message(diag, own_count, message)) {
            continue;
        }
        diag->latest = keep_message(diag, message->check, message->severity == SEVERITY_ERROR);
        if (diag->latest) {
            *diag->latest = copy_message(diag->arena, message);
        }
    }
    diag->error_count += other->error_count;
    diag->warning_count += other->warning_count;
    diag->unshown_count += other->unshown_count;
}
