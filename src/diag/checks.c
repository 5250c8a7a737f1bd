#include "diag/checks.h"

#include "base/text.h"

#define CHECK_ROW(id, name, severity, waiver) {name, SEVERITY_##severity, WAIVE_##waiver},
static const CheckInfo checks[CHECK_COUNT] = {CHECK_TABLE(CHECK_ROW)};

const CheckInfo *check_info(CheckId check) {
    return &checks[check];
}

bool check_find(const char *name, CheckId *check) {
    for (size_t i = 0; i < CHECK_COUNT; i++) {
        if (text_equal_ignoring_case(name, checks[i].name)) {
            *check = (CheckId)i;
            return true;
        }
    }
    return false;
}

const char *check_suggest(const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < CHECK_COUNT; i++) {
        suggestion_offer(&suggestion, checks[i].name);
    }
    return suggestion.best;
}
