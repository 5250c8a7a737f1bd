/* A texture's bytes, both ways. */
#ifndef CRASHSPR_EMIT_TEXTURE_RECORD_H
#define CRASHSPR_EMIT_TEXTURE_RECORD_H

#include "model/game.h"
#include "model/texture.h"

/* Writes the game's texture_size bytes, from `texture->record` if it has one. */
void texture_encode(const Texture *texture, Game game, uint8_t *record);

/* Reads any bits. The result points at `record`, so that bits without a field survive. A Crash 1
 * index outside the game's table gives a size of 0. */
Texture texture_decode(const uint8_t *record, Game game);

/* Whether the fourth byte is one that the game's own records have. */
bool texture_record_is_usual(const uint8_t *record, Game game);

/* Whether the fields alone give the texture's bytes. */
bool texture_fields_suffice(const Texture *texture, Game game);

#endif
