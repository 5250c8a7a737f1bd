#include "diag/source.h"

#include "base/text.h"

/* How many bytes of a long line are shown on each side of the start of the fault. */
enum { EXCERPT_REACH = 120 };

Span span_of_file(Arena *arena, const char *path) {
    return span_of_binary(arena, path, NO_CHUNK, NULL);
}

static const char *copy_if_any(Arena *arena, const char *text) {
    return text ? arena_string(arena, text) : NULL;
}

Span span_of_binary(Arena *arena, const char *path, int chunk, const char *entry) {
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){.path = path, .chunk = chunk, .entry = copy_if_any(arena, entry)};
    return (Span){.source = source};
}

Span span_join(Span a, Span b) {
    uint32_t start = MIN(a.offset, b.offset);
    uint32_t end = MAX(a.offset + a.length, b.offset + b.length);
    return (Span){a.source, start, end - start};
}

static bool is_continuation(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t count_characters(const char *from, const char *to) {
    size_t count = 0;
    for (; from < to; from++) {
        count += !is_continuation(*from);
    }
    return count;
}

static void quote_line(Arena *arena, const char *line, const char *line_end, const char *fault,
                       const char *fault_end, Place *place) {
    const char *from = fault - line > EXCERPT_REACH ? fault - EXCERPT_REACH : line;
    const char *to = line_end - fault > EXCERPT_REACH ? fault + EXCERPT_REACH : line_end;
    while (from < fault && is_continuation(*from)) {
        from++;
    }
    while (to > fault && to < line_end && is_continuation(*to)) {
        to--;
    }
    fault_end = MIN(fault_end, to);
    Buffer out = {.arena = arena};
    buffer_puts(&out, from > line ? "..." : "");
    place->underline_start = out.size;
    place->underline_start += text_append_printable(&out, from, (size_t)(fault - from));
    place->underline_width = text_append_printable(&out, fault, (size_t)(fault_end - fault));
    text_append_printable(&out, fault_end, (size_t)(to - fault_end));
    buffer_puts(&out, to < line_end ? "..." : "");
    place->excerpt = buffer_text(&out);
}

static void locate_in_text(Arena *arena, Span span, Place *place) {
    const char *line = span.source->text;
    const char *end = line + span.source->size;
    const char *fault = line + MIN(span.offset, span.source->size);
    place->line = 1;
    for (const char *next; (next = memchr(line, '\n', (size_t)(fault - line))); line = next + 1) {
        place->line++;
    }
    const char *line_end = memchr(fault, '\n', (size_t)(end - fault));
    line_end = line_end ? line_end : end;
    const char *fault_end = fault + MIN(span.length, (size_t)(line_end - fault));
    place->column = count_characters(line, fault) + 1;
    place->length = count_characters(fault, fault_end);
    quote_line(arena, line, line_end, fault, fault_end, place);
}

Place place_of(Arena *arena, Span span) {
    Place place = {.chunk = NO_CHUNK};
    const Source *source = span.source;
    if (!source) {
        return place;
    }
    place.path = source->path;
    if (source->text) {
        locate_in_text(arena, span, &place);
    } else {
        place.chunk = source->chunk;
        place.entry = source->entry;
        place.part = source->part && span.offset
                         ? arena_printf(arena, "%s, frame %u", source->part, span.offset - 1)
                         : source->part;
    }
    return place_copy(arena, &place);
}

Place place_copy(Arena *arena, const Place *place) {
    Place copy = *place;
    copy.path = copy_if_any(arena, place->path);
    copy.entry = copy_if_any(arena, place->entry);
    copy.part = copy_if_any(arena, place->part);
    copy.excerpt = copy_if_any(arena, place->excerpt);
    return copy;
}
