/* Collects messages. Nothing here prints, so each thread can fill a Diag of its own. */
#ifndef CRASHSPR_DIAG_DIAG_H
#define CRASHSPR_DIAG_DIAG_H

#include "diag/checks.h"
#include "diag/source.h"

typedef struct {
    Place place;
    const char *text;
} Note;

typedef struct {
    Severity severity;
    CheckId check;
    Place place;
    const char *text;
    /* What would be right, or NULL. */
    const char *cure;
    ARRAY_OF(Note) notes;
} Message;

typedef struct {
    Arena *arena;
    /* From the command line and a recipe. A script's own waivers travel with its spans. */
    CheckSet allowed;
    bool warnings_are_errors;
    size_t error_count;
    size_t warning_count;
    /* Messages past LIMIT_MESSAGES are counted and not kept. */
    size_t unshown_count;
    ARRAY_OF(Message) messages;
    /* The message that a cure or note belongs to; NULL if that was waived or not kept. */
    Message *latest;
} Diag;

/* Lets the compiler keep the code for faults out of the way of the checks. */
#define COLD __attribute__((cold))

/* Reports at the check's usual severity. Returns whether that counted as an error. */
COLD bool diag_report(Diag *diag, CheckId check, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
COLD bool diag_report_as(Diag *diag, Severity severity, CheckId check, Span span,
                         const char *format, ...) PRINTF_LIKE(5, 6);

/* These add to the message just reported. A note's span may be zeroed. */
COLD void diag_cure(Diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
void diag_note(Diag *diag, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether the run waives the check; and whether it or the script that holds `span` does. */
bool diag_allows(const Diag *diag, CheckId check);
bool diag_allows_at(const Diag *diag, CheckId check, Span span);
/* Puts the messages from number `first` on in the order of their lines, file by file. */
void diag_sort_from(Diag *diag, size_t first);
/* Copies the messages and counts of `other`, whose arena may then be freed. A message that is
 * there already, as from a script compiled for each level, is not shown again. */
void diag_absorb(Diag *diag, const Diag *other);

#endif
