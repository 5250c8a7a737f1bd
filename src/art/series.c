#include "art/series.h"

#include "base/path.h"
#include "io/file.h"

#include <stdlib.h>

static const char DIGITS[] = "0123456789";

/* Scripts written on Windows have backslashes wherever they are compiled. */
static const char *own_name(const char *path) {
    const char *name = path_name(path);
    const char *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

bool is_series(const char *path) {
    return strchr(own_name(path), '*') && !os_file_info(path).exists;
}

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

/* After a mismatch, the latest star takes one more letter. */
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *taken = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken = name;
        } else if (folded(*pattern) == folded(*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++taken;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static int in_natural_order(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    while (*a || *b) {
        size_t length = 1;
        int order = folded(*a) - folded(*b);
        if (strspn(a, DIGITS) && strspn(b, DIGITS)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            order = length != strspn(b, DIGITS) ? (int)length - (int)strspn(b, DIGITS)
                                                : memcmp(a, b, length);
        }
        if (order) {
            return order;
        }
        a += length;
        b += length;
    }
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

bool series_find(Run *run, const char *pattern, Span span, StringList *paths) {
    Arena *arena = run->arena;
    const char *wanted = own_name(pattern);
    const char *folder =
        wanted == pattern
            ? "."
            : file_find(run, ".",
                        arena_copy(arena, pattern, MAX((size_t)(wanted - pattern) - 1, 1)));
    StringList names = {0};
    if (folder) {
        file_list_folder(run, folder, strrchr(wanted, '*') + 1, &names);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        /* macOS leaves a hidden "._" file beside each real one. */
        bool is_hidden = name[0] == '.' && wanted[0] != '.';
        if (!is_hidden && matches(wanted, name) &&
            !os_file_info(path_join(arena, folder, name)).is_folder) {
            *ARRAY_PUSH(arena, paths) = path_join(arena, folder, name);
        }
    }
    if (paths->count == 0) {
        diag_report(run->diag, CHECK_ART, span, "no file matches '%s'", pattern);
        diag_cure(run->diag, "%s",
                  folder ? "the star stands for any part of a name, as in \"walk*.png\""
                         : "there is no such folder; a star works only in the file's own name");
        return false;
    }
    qsort(paths->items, paths->count, sizeof *paths->items, in_natural_order);
    return true;
}
