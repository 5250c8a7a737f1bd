#include "diag/checks.h"

#include "base/text.h"

static const CheckInfo checks[CHECK_COUNT] = {
#define ROW(id, name, severity, waiver) {name, SEVERITY_##severity, WAIVE_##waiver},
#include "diag/checks/all.def"
#undef ROW
};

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

void check_set_add(CheckSet *set, CheckId check) {
    set->words[check / 64] |= (uint64_t)1 << check % 64;
}

void check_set_remove(CheckSet *set, CheckId check) {
    set->words[check / 64] &= ~((uint64_t)1 << check % 64);
}

CheckSet check_set_union(CheckSet a, CheckSet b) {
    for (size_t i = 0; i < sizeof a.words / sizeof *a.words; i++) {
        a.words[i] |= b.words[i];
    }
    return a;
}
