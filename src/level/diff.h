/* How two levels differ in meaning. Where an entry lies, the order of the index, checksums, padding
 * and the prelude are no difference. */
#ifndef CRASHSPR_LEVEL_DIFF_H
#define CRASHSPR_LEVEL_DIFF_H

#include "archive/level.h"
#include "archive/words.h"

typedef enum {
    /* The NSD's game, level id or starting points. */
    DIFFERENCE_HEADER,
    /* A slot of the program map, unless it only follows an entry that differs. */
    DIFFERENCE_PROGRAM,
    /* A whole entry, or what the kinds below do not cover: a program's code, a zone's cameras. */
    DIFFERENCE_ENTRY,
    /* Of a program that both levels have: its record, or the texels and colours that it shows. */
    DIFFERENCE_ANIMATION,
    DIFFERENCE_PAGE,
    DIFFERENCE_OBJECT,
    /* Of a zone that both levels have. */
    DIFFERENCE_LOAD_LIST,
} DifferenceKind;

typedef enum { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_MODIFIED } Change;

typedef struct {
    DifferenceKind kind;
    Change change;
    /* The entry or page; an animation's program; the zone of a load list or an object (its new
     * zone if it has one). 0 for the header and the program map. */
    Eid eid;
    /* An animation's number, an object's id or a program's id. */
    uint32_t number;
    /* What differs, as a phrase: "pixels", "moved by 100 0 0, arguments". May be "". */
    const char *detail;
    /* A modified page: the box round what differs, in 16-bit words by rows. */
    Area box;
    /* A load list: the entries and pages that it gains and loses. */
    WordList gained, lost;
} Difference;

/* By kind, then by name and number. It points into neither level. */
typedef ARRAY_OF(Difference) DifferenceList;

DifferenceList level_diff(Arena *arena, const Level *before, const Level *after);

/* "animation", "load list". */
const char *difference_kind_name(DifferenceKind kind);
/* "added", "removed" or "changed". */
const char *change_name(Change change);
/* One line without its end: "changed animation FruiC 0: pixels". */
const char *difference_text(Arena *arena, const Difference *difference);

#endif
