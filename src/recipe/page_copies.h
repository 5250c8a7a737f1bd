/* Crash 1 keeps a page by name from level to level, so its levels' copies must change alike. This
 * finds those that a build does not. Start with `numbers.arena` set. */
#ifndef CRASHSPR_RECIPE_PAGE_COPIES_H
#define CRASHSPR_RECIPE_PAGE_COPIES_H

#include "base/map.h"
#include "level/edit.h"

typedef struct {
    Map numbers;
    ARRAY_OF(struct PageCopies *) pages;
} PageCopyList;

/* Call it after a level's last change to a page. Each page is warned of once, at `span`. */
void compare_page_copies(PageCopyList *list, Diag *diag, const Level *level, const LevelEdit *edit,
                         Span span);

#endif
