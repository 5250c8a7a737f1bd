/* The prelude: compressed second copies of a level's first chunks, read when the level starts. */
#ifndef CRASHSPR_ARCHIVE_PRELUDE_H
#define CRASHSPR_ARCHIVE_PRELUDE_H

#include "archive/level.h"

/* Expands a block into CHUNK_BYTES at `chunk`. Returns what is wrong with it, or NULL. The game
 * expands a block where it lies, at the chunk's end, so overtaking the input is a fault too. */
const char *prelude_expand(Bytes block, uint8_t *chunk);
/* Appends the block for a chunk. Returns false, having added nothing, if it would save no sector.
 */
bool prelude_compress(const uint8_t *chunk, Buffer *out);

/* What keeps the level's prelude from being a true copy of its first chunks, or NULL. `chunk` gets
 * the first one at fault, or NO_CHUNK. */
const char *prelude_fault(const Level *level, int *chunk);
/* A prelude for at most `count` chunks. It ends before the first that does not compress. */
Bytes prelude_build(Arena *arena, const uint8_t *const *chunks, size_t count, PreludeTable *table);

#endif
