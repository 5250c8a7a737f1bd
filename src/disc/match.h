/* Finds the new content of a file in the old, so that it need not be stored. */
#ifndef CRASHSPR_DISC_MATCH_H
#define CRASHSPR_DISC_MATCH_H

#include "base/arena.h"
#include "disc/sector.h"

/* Places in the old content, by a hash of what lies there. */
typedef struct {
    uint32_t *slots;
    size_t mask;
} MatchIndex;

/* Start as `Matcher matcher = {.arena = arena, .old = old};`. */
typedef struct {
    Arena *arena;
    Bytes old;
    /* Each is made when it is first needed. */
    MatchIndex sectors, blocks;
    /* From the new offset to the old one in the latest match, modulo SIZE_MAX + 1. */
    size_t shift;
} Matcher;

/* The number of an old sector with this data that ends the file if and only if this one does.
 * `offset` is the data's own, in the new file. */
bool match_sector(Matcher *matcher, size_t offset, Bytes data, bool ends_file, uint32_t *number);

typedef struct {
    /* Within the data asked about. */
    size_t at;
    size_t length;
    size_t old_offset;
} Match;

/* The first stretch of `data` from `from` on that the old content has too. */
bool match_bytes(Matcher *matcher, size_t offset, Bytes data, size_t from, Match *match);

#endif
