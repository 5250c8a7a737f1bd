/* Changes a level. Requests are collected, edit_finish() works out the layout, and edit_stage()
 * writes it. The level itself is only read, and must stay open until then.
 *
 * Faults go to the run given at the start, and after any the edit does not finish. Edits share no
 * state, so each thread may make its own with its own run. What is put in is not copied, and may
 * be shared between threads. `where` is the place to blame: a file, or a line of a recipe. */
#ifndef CRASHSPR_LEVEL_EDIT_H
#define CRASHSPR_LEVEL_EDIT_H

#include "archive/level.h"
#include "compile/compile.h"
#include "io/output.h"

typedef struct LevelEdit LevelEdit;

/* NULL after reporting damage that forbids editing. */
LevelEdit *edit_begin(Run *run, const Level *level);

/* The level as it is with the requests so far. Each gives NULL for what is not there. */
const Entry *edit_find_entry(const LevelEdit *edit, Eid eid);
const uint8_t *edit_find_page(const LevelEdit *edit, Eid eid);
PageList edit_pages(const LevelEdit *edit);
/* Without the pages. */
EntryList edit_entries(const LevelEdit *edit);

/* These add or replace. To put two different things under one name is an error. */
void edit_put_entry(LevelEdit *edit, const Entry *entry, Span where);
void edit_put_page(LevelEdit *edit, const Page *page, Span where);
/* Reads a .nsentry or .nschunk and puts it. A failure to read is reported at `named_at`, which
 * may be zeroed. */
void edit_put_file(LevelEdit *edit, const char *path, Span named_at);
/* Puts a page that was painted over edit_find_page()'s, however that one got there. Its header is
 * renewed. */
void edit_repaint_page(LevelEdit *edit, const Page *page, Span where);
/* Puts each script's entry, spliced into the one of that name if there is one, and the pages of
 * their art. Compile them with edit_pages() as the existing pages. */
void edit_put_scripts(LevelEdit *edit, const Compilation *compilation);

/* Has these zones load `eid`, or all zones if `zone_count` is 0. It may be put later. */
void edit_load(LevelEdit *edit, Eid eid, const Eid *zones, size_t zone_count, Span where);
/* Takes an entry or page out, and out of every load list. Any other mention of it is `in-use`. */
void edit_remove(LevelEdit *edit, Eid eid, Span where);

/* Call it once, after the last request. Returns false after any error. */
bool edit_finish(LevelEdit *edit, bool rebuild_prelude);

/* The rest is for a finished edit. */
typedef struct {
    /* An object that is moved counts as changed. */
    size_t added, changed, deleted;
} ObjectCounts;

typedef struct {
    size_t added, replaced, removed, moved;
    /* Zones whose load lists changed. */
    size_t zones_edited;
    ObjectCounts objects;
    size_t chunk_count;
    /* Whether any byte of either file differs. */
    bool changes_level;
} EditSummary;

EditSummary edit_summary(const LevelEdit *edit);
/* Appends the plan, one indented line for each step. */
void edit_describe(const LevelEdit *edit, Buffer *out);

/* The new files. The pieces point into the level and the run. */
const Pieces *edit_nsf(const LevelEdit *edit);
Bytes edit_nsd(const LevelEdit *edit);

/* Writes both files under temporary names, to `nsf_path` or, if that is NULL, over the level.
 * Close the level before the commit. */
bool edit_stage(const LevelEdit *edit, Outputs *outputs, const char *nsf_path);

#endif
