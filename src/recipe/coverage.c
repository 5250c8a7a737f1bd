#include "recipe/coverage.h"

#include <string.h>

typedef struct CoveredLine {
    Span span;
    bool has_applied;
    const char *lacking;
} CoveredLine;

static CoveredLine *line_at(LineCoverage *coverage, Span span) {
    Arena *arena = coverage->known.arena;
    const char *key = arena_printf(arena, "%u %s", (unsigned)span.offset, span.source->path);
    size_t number = map_keep_first(&coverage->known, key, strlen(key), coverage->lines.count);
    if (number == coverage->lines.count) {
        ARRAY_PUSH(arena, &coverage->lines)->span = span;
    }
    return &coverage->lines.items[number];
}

void coverage_applied(LineCoverage *coverage, Span span) {
    line_at(coverage, span)->has_applied = true;
}

void coverage_passed_over(LineCoverage *coverage, Span span, const char *lacking) {
    CoveredLine *line = line_at(coverage, span);
    if (lacking && !line->lacking) {
        line->lacking = arena_string(coverage->known.arena, lacking);
    }
}

void coverage_report(const LineCoverage *coverage, Diag *diag) {
    for (size_t i = 0; i < coverage->lines.count; i++) {
        const CoveredLine *line = &coverage->lines.items[i];
        if (line->has_applied) {
            continue;
        }
        diag_report(diag, CHECK_UNUSED_LINE, line->span, "this applied to no level");
        if (line->lacking) {
            diag_cure(diag,
                      "none of the levels that it is for has %s; check the name, or remove it",
                      line->lacking);
        } else {
            diag_cure(diag, "#iflev keeps it from every level that was found; check the "
                            "characters, or remove it");
        }
    }
}
