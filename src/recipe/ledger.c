#include "recipe/ledger.h"

#include <string.h>

typedef struct LedgerLine {
    Span span;
    bool has_applied;
    const char *lacking;
} LedgerLine;

static LedgerLine *line_at(Ledger *ledger, Span span) {
    Arena *arena = ledger->known.arena;
    const char *key = arena_printf(arena, "%u %s", (unsigned)span.offset, span.source->path);
    size_t number = map_keep_first(&ledger->known, key, strlen(key), ledger->lines.count);
    if (number == ledger->lines.count) {
        ARRAY_PUSH(arena, &ledger->lines)->span = span;
    }
    return &ledger->lines.items[number];
}

void ledger_applied(Ledger *ledger, Span span) {
    line_at(ledger, span)->has_applied = true;
}

void ledger_passed_over(Ledger *ledger, Span span, const char *lacking) {
    LedgerLine *line = line_at(ledger, span);
    if (lacking && !line->lacking) {
        line->lacking = arena_string(ledger->known.arena, lacking);
    }
}

void ledger_report(const Ledger *ledger, Diag *diag) {
    for (size_t i = 0; i < ledger->lines.count; i++) {
        const LedgerLine *line = &ledger->lines.items[i];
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
