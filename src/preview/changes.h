/* What a recipe changes in the level that is shown. */
#ifndef CRASHSPR_PREVIEW_CHANGES_H
#define CRASHSPR_PREVIEW_CHANGES_H

#include "preview/writer.h"

/* Call it before the others. */
void changes_index(Writer *writer);

/* Each gives NULL if that is as it was. */
const Difference *change_of(const Writer *writer, DifferenceKind kind, Eid eid, uint32_t number);
const Difference *change_of_animation(const Writer *writer, const Script *script, size_t number);

/* An item for a card's list of facts, or "" for NULL. */
const char *change_badge(const Writer *writer, const Difference *difference);

/* Lists them all, if the level comes from a recipe. */
void changes_write(Writer *writer);

#endif
