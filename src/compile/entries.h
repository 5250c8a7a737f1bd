/* Between scripts and GOOL entries. */
#ifndef CRASHSPR_COMPILE_ENTRIES_H
#define CRASHSPR_COMPILE_ENTRIES_H

#include "archive/entry.h"
#include "gool/compile.h"
#include "io/run.h"
#include "model/script.h"
#include "tpage/page.h"

/* `existing` with only its animation item replaced. Refuses a layout that its code cannot use. */
bool script_into_entry(Run *run, const Script *script, const Entry *existing, Entry *entry);
/* The entry of a compiled script, and its modules. If `existing`, which may be NULL, has code,
 * that is kept, unless the script's code was asked for or it has an animator or a behaviour. */
bool script_to_entry(Run *run, const Script *script, const Entry *existing, GoolProgram *result);

/* Reads a GOOL entry's animations as `game`. It cannot fail: bytes that are no record become
 * ANIMATION_RAW. `where` is the entry's place, from span_of_binary(). */
Script script_from_entry(Arena *arena, const Entry *entry, Game game, Span where);

/* Reports `game` and returns false if the entry's records only walk with another game's sizes. */
bool entry_suits_game(Run *run, const Entry *entry, GameChoice game, Span where);
/* The game that the records' sizes point to, or GAME_UNKNOWN. */
Game entry_game(const Entry *entry);

/* Runs the sprite checks on what script_from_entry() read, marking its frames. */
void script_check_records(Diag *diag, Script *script, const PageList *pages);
/* Runs the sprite checks on a GOOL entry, and ignores any other. `pages` may be NULL. */
void entry_check(Run *run, const Entry *entry, Game game, const PageList *pages, Span where);

#endif
