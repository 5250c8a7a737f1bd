#include "art/frame_name.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 6, MOST_WORDS = 12 };

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (unsigned)((c | 0x20) - 'a') < 26 || c & 0x80;
}

static bool is_known(const Map *names, const char *text, size_t size) {
    size_t unused;
    return map_find(names, text, size, &unused);
}

/* Cuts off the digits at the end of `text` that lie past `from`. */
static void take_number(char *text, const char *from, FrameName *parsed) {
    char *start = text + strlen(text);
    for (int i = 0; i < MOST_DIGITS && start > from && is_digit(start[-1]); i++) {
        start--;
    }
    parsed->has_number = *start != '\0';
    parsed->number = strtoul(start, NULL, 10);
    *start = '\0';
}

/* The longest of the names that stands among the last words of `text`. A digit may follow it, as
 * in "walk0". `*end` is left alone if there is none. */
static const char *longest_within(Arena *arena, const char *text, const Map *names,
                                  const char **end) {
    size_t edges[2 * MOST_WORDS];
    size_t count = 0;
    for (size_t at = strlen(text) + 1; at-- > 0 && count < COUNT_OF(edges);) {
        if (at == 0 || !is_letter(text[at - 1]) || !is_letter(text[at])) {
            edges[count++] = at;
        }
    }
    const char *best = NULL;
    size_t best_size = 0;
    for (size_t first = 1; first < count; first++) {
        const char *start = text + edges[first];
        for (size_t last = 0; last < first; last++) {
            size_t size = edges[last] - edges[first];
            if (size > best_size && strspn(start, "0123456789") < size &&
                is_known(names, start, size)) {
                best = start;
                best_size = size;
                *end = start + size;
            }
        }
    }
    return best ? arena_copy(arena, best, best_size) : NULL;
}

/* Cuts off and returns what follows `mark` in `title`, if that is one of the names. With
 * `takes_any`, the last such part need not be. */
static const char *take_part(char *title, const char *mark, const Map *names, bool takes_any) {
    char *found = NULL;
    int tries = 0;
    for (char *at = title; (at = strstr(at, mark)) && tries++ < MOST_WORDS; at++) {
        found = takes_any ? at : found;
        if (is_known(names, at + strlen(mark), strlen(at) - strlen(mark))) {
            found = at;
            break;
        }
    }
    if (found) {
        *found = '\0';
    }
    return found ? found + strlen(mark) : NULL;
}

static FrameName parse_own_form(Arena *arena, char *text, const Map *tags, const Map *layers,
                                bool may_have_layers) {
    FrameName parsed = {.stem = text};
    char *space = strrchr(text, ' ');
    if (space && space[1] && !space[1 + strspn(space + 1, "0123456789")]) {
        parsed.is_usual = space[1] != '0' || !space[2];
        take_number(text, space, &parsed);
        *space = '\0';
    }
    char *title = arena_string(arena, text);
    parsed.title = title;
    parsed.tag = take_part(title, " #", tags, false);
    size_t size = strlen(title);
    if (size && title[size - 1] == ')') {
        title[size - 1] = '\0';
        parsed.layer = take_part(title, " (", layers, may_have_layers && !layers->items);
        title[size - 1] = parsed.layer ? '\0' : ')';
    }
    return parsed;
}

FrameName frame_name_parse(Arena *arena, const char *name, const Map *tags, const Map *layers) {
    static const char *const extensions[] = {".aseprite", ".ase", ".png", ".gif"};
    char *text = arena_string(arena, name);
    bool has_extension = false;
    for (size_t i = 0; i < COUNT_OF(extensions) && !has_extension; i++) {
        has_extension = path_has_extension(name, extensions[i]);
        text[strlen(text) - (has_extension ? strlen(extensions[i]) : 0)] = '\0';
    }
    /* "walk (2).png" is how Windows numbers files. */
    bool may_have_layers =
        path_has_extension(name, ".aseprite") || path_has_extension(name, ".ase");
    FrameName own = parse_own_form(arena, arena_string(arena, text), tags, layers, may_have_layers);
    own.is_marked = own.tag != NULL;
    if (own.tag || (has_extension && (own.has_number || own.layer))) {
        const char *unused;
        /* A file is often named after its one tag. */
        own.tag = own.tag ? own.tag : longest_within(arena, own.title, tags, &unused);
        return own;
    }
    FrameName parsed = {.stem = text};
    const char *tag_end = text;
    const char *layer_end = text;
    parsed.tag = longest_within(arena, text, tags, &tag_end);
    parsed.layer = longest_within(arena, text, layers, &layer_end);
    if (parsed.tag && parsed.layer && strstr(parsed.tag, parsed.layer)) {
        parsed.layer = NULL;
    }
    take_number(text, MAX(tag_end, layer_end), &parsed);
    return parsed;
}
