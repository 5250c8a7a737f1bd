/* The table of named checks. docs/checks.md explains each one. */
#ifndef CRASHSPR_DIAG_CHECKS_H
#define CRASHSPR_DIAG_CHECKS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef enum {
    WAIVE_NEVER,
    WAIVE_ALWAYS,
    /* The check itself decides, through diag_allows_at(). */
    WAIVE_SOMETIMES,
    /* Only where the check is reported as a warning. */
    WAIVE_WARNING,
} Waiver;

typedef enum {
#define ROW(id, name, severity, waiver) CHECK_##id,
#include "diag/checks/all.def"
#undef ROW
    CHECK_COUNT
} CheckId;

typedef struct {
    const char *name;
    Severity severity;
    Waiver waiver;
} CheckInfo;

/* One bit for each check. */
typedef struct {
    uint64_t words[(CHECK_COUNT + 63) / 64];
} CheckSet;

static inline bool check_set_has(CheckSet set, CheckId check) {
    return set.words[check / 64] >> check % 64 & 1;
}

void check_set_add(CheckSet *set, CheckId check);
void check_set_remove(CheckSet *set, CheckId check);
CheckSet check_set_union(CheckSet a, CheckSet b);

const CheckInfo *check_info(CheckId check);
bool check_find(const char *name, CheckId *check);
/* The name that a misspelt one probably means, or NULL. */
const char *check_suggest(const char *name);

#endif
