/* The table of named checks. docs/checks.md explains each one. */
#ifndef CRASHSPR_DIAG_CHECKS_H
#define CRASHSPR_DIAG_CHECKS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef enum {
    WAIVE_NEVER,
    WAIVE_ALWAYS,
    /* The check itself decides, through diag_allows(). */
    WAIVE_SOMETIMES,
    /* Only where the check is reported as a warning. */
    WAIVE_WARNING,
} Waiver;

/* Identifier, name, usual severity, and whether -Wno-NAME and #allow switch it off. */
#define CHECK_TABLE(ROW)                                                                           \
    ROW(SYNTAX, "syntax", ERROR, NEVER)                                                            \
    ROW(UNKNOWN_DIRECTIVE, "unknown-directive", ERROR, NEVER)                                      \
    ROW(INCLUDE, "include", ERROR, NEVER)                                                          \
    ROW(UNCLOSED_IF, "unclosed-if", ERROR, WARNING)                                                \
    ROW(DUPLICATE_NAME, "duplicate-name", ERROR, WARNING)                                          \
    ROW(GAME, "game", ERROR, NEVER)                                                                \
    ROW(RGB, "rgb", ERROR, NEVER)                                                                  \
    ROW(COLOR_MODE, "color-mode", ERROR, NEVER)                                                    \
    ROW(BLEND_MODE, "blend-mode", ERROR, NEVER)                                                    \
    ROW(TEX_SIZE, "tex-size", ERROR, SOMETIMES)                                                    \
    ROW(CLUT, "clut", ERROR, NEVER)                                                                \
    ROW(RANGE, "range", ERROR, NEVER)                                                              \
    ROW(TEX_ALIGN, "tex-align", ERROR, NEVER)                                                      \
    ROW(TEX_BOUNDS, "tex-bounds", ERROR, NEVER)                                                    \
    ROW(SEGMENT, "segment", ERROR, SOMETIMES)                                                      \
    ROW(UNKNOWN_FONT, "unknown-font", ERROR, NEVER)                                                \
    ROW(FRAG_COUNT, "frag-count", ERROR, NEVER)                                                    \
    ROW(CHARSET, "charset", ERROR, NEVER)                                                          \
    ROW(ENTRY_SIZE, "entry-size", ERROR, NEVER)                                                    \
    ROW(ENTRY_NAME, "entry-name", ERROR, NEVER)                                                    \
    ROW(OBJECT_CODE, "object-code", ERROR, NEVER)                                                  \
    ROW(DIALECT, "dialect", ERROR, NEVER)                                                          \
    ROW(MISSING_PAGE, "missing-page", ERROR, ALWAYS)                                               \
    ROW(LAYOUT_CHANGE, "layout-change", ERROR, ALWAYS)                                             \
    ROW(ART, "art", ERROR, NEVER)                                                                  \
    ROW(PAGE_FULL, "page-full", ERROR, NEVER)                                                      \
    ROW(SHARED_ART, "shared-art", ERROR, NEVER)                                                    \
    ROW(ARCHIVE, "archive", ERROR, NEVER)                                                          \
    ROW(PROGRAM_ID, "program-id", ERROR, NEVER)                                                    \
    ROW(LOAD_LIST, "load-list", ERROR, NEVER)                                                      \
    ROW(IN_USE, "in-use", ERROR, NEVER)                                                            \
    ROW(UNUSED_LINE, "unused-line", ERROR, NEVER)                                                  \
    ROW(UNKNOWN_NAME, "unknown-name", ERROR, NEVER)                                                \
    ROW(FRAME_RANGE, "frame-range", ERROR, NEVER)                                                  \
    ROW(MISSING_STATE, "missing-state", ERROR, NEVER)                                              \
    ROW(WAIT, "wait", ERROR, NEVER)                                                                \
    ROW(FILE, "file", ERROR, NEVER)                                                                \
    ROW(LIMIT, "limit", ERROR, NEVER)                                                              \
    ROW(PAGE_HEADER, "page-header", WARNING, WARNING)                                              \
    ROW(CLUT_ROW, "clut-row", WARNING, WARNING)                                                    \
    ROW(CLUT_OVERLAP, "clut-overlap", WARNING, WARNING)                                            \
    ROW(ORIENTATION, "orientation", WARNING, WARNING)                                              \
    ROW(PAGE_NAME, "page-name", WARNING, WARNING)                                                  \
    ROW(EMPTY_ANIMATION, "empty-animation", WARNING, WARNING)                                      \
    ROW(BAD_QUAD, "bad-quad", WARNING, WARNING)                                                    \
    ROW(UNKNOWN_REGION, "unknown-region", WARNING, WARNING)                                        \
    ROW(UNREAD_BYTES, "unread-bytes", WARNING, WARNING)                                            \
    ROW(NOT_LOADED, "not-loaded", WARNING, WARNING)                                                \
    ROW(CHUNK_BUDGET, "chunk-budget", WARNING, WARNING)                                            \
    ROW(UNREACHABLE, "unreachable", WARNING, WARNING)                                              \
    ROW(HIDDEN_RULE, "hidden-rule", WARNING, WARNING)

#define CHECK_IDENTIFIER(id, name, severity, waiver) CHECK_##id,
typedef enum { CHECK_TABLE(CHECK_IDENTIFIER) CHECK_COUNT } CheckId;
#undef CHECK_IDENTIFIER

typedef struct {
    const char *name;
    Severity severity;
    Waiver waiver;
} CheckInfo;

/* One bit for each check. */
typedef uint64_t CheckSet;
_Static_assert(CHECK_COUNT <= 64, "CheckSet has a bit for each check");
#define CHECK_BIT(check) ((CheckSet)1 << (check))

const CheckInfo *check_info(CheckId check);
bool check_find(const char *name, CheckId *check);
/* The name that a misspelt one probably means, or NULL. */
const char *check_suggest(const char *name);

#endif
