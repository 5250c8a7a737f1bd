#include "lower/names.h"

#include "base/text.h"

Names names_new(Diag *diag, const char *kind, const char *definer) {
    return (Names){.diag = diag, .kind = kind, .definer = definer, .numbers.arena = diag->arena};
}

size_t names_intern(Names *names, const char *name, Span span) {
    size_t number = map_keep_first(&names->numbers, name, strlen(name), names->names.count);
    if (number == names->names.count) {
        *ARRAY_PUSH(names->diag->arena, &names->names) = name;
        *ARRAY_PUSH(names->diag->arena, &names->spans) = span;
    }
    return number;
}

void report_second_definition(Diag *diag, const char *kind, const char *name, Span span,
                              Span first) {
    diag_report(diag, CHECK_DUPLICATE_NAME, span, "%s '%s' is defined twice", kind, name);
    diag_cure(diag, "rename or remove one of them");
    diag_note(diag, first, "the first is here");
}

bool names_define(Names *names, const char *name, Span span) {
    size_t count = names->names.count;
    size_t number = names_intern(names, name, span);
    if (number < count) {
        report_second_definition(names->diag, names->kind, name, span, names->spans.items[number]);
    }
    return number == count;
}

size_t names_find(const Names *names, const char *name, Span span) {
    size_t number;
    if (map_find(&names->numbers, name, strlen(name), &number)) {
        return number;
    }
    if (names->is_incomplete) {
        return NO_INDEX;
    }
    Diag *diag = names->diag;
    diag_report(diag, CHECK_UNKNOWN_NAME, span, "there is no %s '%s'", names->kind, name);
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; diag->latest && i < names->names.count; i++) {
        suggestion_offer(&suggestion, names->names.items[i]);
    }
    if (suggestion.best) {
        diag_cure(diag, "did you mean '%s'?", suggestion.best);
    } else {
        diag_cure(diag, "define it with %s", names->definer);
    }
    return NO_INDEX;
}

size_t names_take(const Names *names, Line *line, Operand name) {
    size_t number = is_given(name) ? names_find(names, name.text, line_span(line, name)) : NO_INDEX;
    line->has_failed |= number == NO_INDEX;
    return number;
}

bool names_yield_to(const Names *names, const char *word, const char *keyword) {
    size_t number;
    return word && text_equal_ignoring_case(word, keyword) &&
           (strcmp(word, keyword) == 0 || !map_find(&names->numbers, word, strlen(word), &number));
}
