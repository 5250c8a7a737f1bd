/* The preview: web pages that need no network and no scripts, and the pictures that they show. */
#ifndef CRASHSPR_PREVIEW_REPORT_H
#define CRASHSPR_PREVIEW_REPORT_H

#include "compile/input.h"
#include "level/diff.h"
#include "level/engine.h"

typedef struct {
    /* Lower case, so that no two collide on any disk. */
    const char *name;
    Bytes content;
} ReportFile;

/* What one web page shows. */
typedef struct {
    const char *title;
    const Input *input;
    /* What the checks found. */
    const Diag *faults;
    /* The level that the input is of, or NULL. */
    const Level *level;
    /* Also the pages that no animation names, and a level's map. */
    bool is_whole;
    /* For a level that a recipe made: the level that it came from, and how they differ. Of its
     * animations and pages, only those that differ are shown. */
    const Level *before;
    DifferenceList changes;
    /* What that recipe asked for and the level lacks, or "". */
    const char *omissions;
    /* Those of the faults that lie in a zone or an object. */
    FindingList findings;
} ReportSubject;

/* A web page before it has its name and its links to the others. */
typedef struct {
    const char *title;
    const char *body;
    size_t change_count;
    bool has_map;
} ReportPage;

/* Start as `Report report = {.arena = arena};`. It does not depend on its subjects' memory. */
typedef struct {
    Arena *arena;
    ARRAY_OF(ReportPage) web_pages;
    ARRAY_OF(ReportFile) files;
    size_t animation_count, page_count;
    /* Pages that animations draw from and that nobody supplied. */
    size_t missing_page_count;
    /* Spent so far, against the bounds in writer.c. */
    uint64_t pixels;
    size_t picture_bytes;
    /* It reached a bound on its size or its work. The page says what is left out. */
    bool is_cut_short;
} Report;

void report_add(Report *report, const ReportSubject *subject);

/* Appends the web pages to the files. index.html is the first with changes, or else the first.
 * With `follows`, an open page reloads itself when other files are written in its place. */
void report_finish(Report *report, bool follows);

#endif
