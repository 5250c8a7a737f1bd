/* Where something came from: a stretch of a text file, or a part of a binary one. */
#ifndef CRASHSPR_DIAG_SOURCE_H
#define CRASHSPR_DIAG_SOURCE_H

#include "base/arena.h"
#include "diag/checks.h"

#include <stdint.h>

enum { NO_CHUNK = -1 };

typedef struct {
    const char *path;
    /* UTF-8 with \n line ends; NULL for a binary file. */
    const char *text;
    size_t size;
    /* In a binary file, each where it applies. */
    int chunk;
    const char *entry;
    const char *part;
    /* The #allow lines of the script that this is part of, or NULL. */
    const CheckSet *waivers;
} Source;

/* A zeroed span is nowhere: its message starts with the program's name. */
typedef struct {
    const Source *source;
    /* In a binary source a non-zero offset is a frame's number plus one. */
    uint32_t offset;
    uint32_t length;
} Span;

typedef ARRAY_OF(Span) SpanList;

/* A place that no longer needs its source. */
typedef struct {
    const char *path;
    /* From 1, in characters; 0 in a binary file. */
    size_t line;
    size_t column;
    size_t length;
    int chunk;
    const char *entry;
    const char *part;
    /* The printable source line, and the columns of it to underline. */
    const char *excerpt;
    size_t underline_start;
    size_t underline_width;
} Place;

Span span_of_file(Arena *arena, const char *path);
/* `chunk` may be NO_CHUNK and `entry` NULL. */
Span span_of_binary(Arena *arena, const char *path, int chunk, const char *entry);
/* From the start of the earlier span to the end of the later one. */
Span span_join(Span a, Span b);

/* The same for spans in the order of reading, which may have gone on in another file. */
static inline Span span_through(Span first, Span last) {
    if (last.source == first.source && last.offset >= first.offset) {
        first.length = last.offset + last.length - first.offset;
    }
    return first;
}

Place place_of(Arena *arena, Span span);
Place place_copy(Arena *arena, const Place *place);

#endif
