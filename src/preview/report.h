/* The preview: a web page that needs no network and no scripts, and the pictures that it shows. */
#ifndef CRASHSPR_PREVIEW_REPORT_H
#define CRASHSPR_PREVIEW_REPORT_H

#include "compile/input.h"

typedef struct {
    /* Lower case, so that no two collide on any disk. */
    const char *name;
    Bytes content;
} ReportFile;

typedef struct {
    /* index.html comes last. */
    ARRAY_OF(ReportFile) files;
    size_t animation_count, page_count;
    /* Pages that animations draw from and that nobody supplied. */
    size_t missing_page_count;
    /* It reached a bound on its size or its work. The page says what is left out. */
    bool is_cut_short;
} Report;

/* `faults` holds what the checks found. `lists_all_pages` also maps the pages that no animation
 * names. The result does not depend on the input's memory. */
Report report_build(Arena *arena, const char *title, const Input *input, const Diag *faults,
                    bool lists_all_pages);

#endif
