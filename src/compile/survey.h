/* Fills the page usage map from the entries of a level. */
#ifndef CRASHSPR_COMPILE_SURVEY_H
#define CRASHSPR_COMPILE_SURVEY_H

#include "archive/level.h"
#include "tpage/usage.h"

/* Adds what one entry uses, whatever its type. The map points into the entry's bytes. */
void survey_entry(UsageMap *map, const Entry *entry, Game game, Span where);
/* Every entry counts, whether or not anything leads to it: code can name entries too. */
UsageMap survey_entries(Arena *arena, const EntryList *entries, Game game);
UsageMap survey_level(Arena *arena, const Level *level);

#endif
