/* A GOOL entry's code as text. */
#ifndef CRASHSPR_GOOL_LISTING_H
#define CRASHSPR_GOOL_LISTING_H

#include "archive/entry.h"
#include "base/buffer.h"
#include "model/game.h"

/* Appends the event map, the spawns, the states and the instructions. Any bytes are safe to list.
 * A module takes its constants from `program`, which may be NULL. */
void gool_list(Buffer *out, Game game, const Entry *entry, const Entry *program);

/* The game whose opcodes an entry's code uses: `assumed`, unless another fits better. */
Game gool_code_game(const Entry *entry, Game assumed);

#endif
