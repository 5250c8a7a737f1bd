/* Gives each entry and page a chunk. What an edit does not touch stays where it is. */
#include "level/draft.h"

#include <stdlib.h>

enum { EMPTY_CHUNK_BYTES = CHUNK_HEADER_BYTES + 4 };

static unsigned chunk_type_for(const LevelEdit *edit, const Entry *entry) {
    switch (entry->type) {
    case ENTRY_TYPE_SOUND:
        return CHUNK_SOUND;
    case ENTRY_TYPE_WAVEBANK:
        return CHUNK_WAVEBANK;
    case ENTRY_TYPE_SPEECH:
        return edit->level->game == GAME_CRASH1 ? CHUNK_NORMAL : CHUNK_SPEECH;
    default:
        return CHUNK_NORMAL;
    }
}

static size_t footprint(const Member *member) {
    return 4 + align_up(member->entry.bytes.size, 4);
}

static void join(LevelEdit *edit, size_t number, Member *member) {
    DraftChunk *chunk = &edit->chunks.items[number];
    Member **slot = ARRAY_PUSH(edit->arena, &chunk->members);
    for (; slot > chunk->members.items && slot[-1]->rank > member->rank; slot--) {
        slot[0] = slot[-1];
    }
    *slot = member;
    chunk->used += footprint(member);
    member->chunk = (int)number;
}

static void leave(DraftChunk *chunk, Member *member) {
    size_t kept = 0;
    for (size_t i = 0; i < chunk->members.count; i++) {
        if (chunk->members.items[i] != member) {
            chunk->members.items[kept++] = chunk->members.items[i];
        }
    }
    chunk->members.count = kept;
    chunk->used -= footprint(member);
    member->chunk = NO_CHUNK;
}

/* Whether the chunk's entries fit, with `extra` among them unless that is NULL. */
static bool fits(const DraftChunk *chunk, const Member *extra) {
    size_t used = chunk->used + (extra ? footprint(extra) : 0);
    if (chunk->type == CHUNK_NORMAL || used > CHUNK_BYTES) {
        return used <= CHUNK_BYTES;
    }
    size_t end = EMPTY_CHUNK_BYTES + 4 * (chunk->members.count + (extra != NULL));
    for (size_t i = 0; extra || i < chunk->members.count;) {
        const Member *next = i < chunk->members.count ? chunk->members.items[i] : NULL;
        if (extra && (!next || extra->rank < next->rank)) {
            next = extra;
            extra = NULL;
        } else {
            i++;
        }
        end = chunk_entry_start(chunk->type, end, &next->entry) + next->entry.bytes.size;
    }
    return end <= CHUNK_BYTES;
}

static size_t add_chunk(LevelEdit *edit, unsigned type, int old_number) {
    *ARRAY_PUSH(edit->arena, &edit->chunks) =
        (DraftChunk){.type = type, .used = EMPTY_CHUNK_BYTES, .old_number = old_number};
    return edit->chunks.count - 1;
}

static void seat_old_members(LevelEdit *edit) {
    for (size_t i = 0; i < edit->level->chunks.count; i++) {
        add_chunk(edit, edit->level->chunks.items[i].type, (int)i);
    }
    for (size_t i = 0; i < edit->ranked.count; i++) {
        Member *member = edit->ranked.items[i];
        member->chunk = NO_CHUNK;
        if (!member_is_new(member) &&
            chunk_type_for(edit, &member->entry) == chunk_type_for(edit, &member->old)) {
            join(edit, (size_t)member->old_chunk, member);
        }
    }
}

/* The smallest changed entry whose leaving is enough, or else the largest. An unchanged one only
 * has to go from a chunk that was badly laid out before. */
static Member *choose_leaver(const DraftChunk *chunk) {
    size_t excess = chunk->used - MIN(chunk->used, (size_t)CHUNK_BYTES);
    Member *smallest = NULL;
    Member *largest = NULL;
    for (size_t i = 0; i < chunk->members.count; i++) {
        Member *member = chunk->members.items[i];
        size_t size = footprint(member);
        if (member->entry.bytes.size > member->old.bytes.size) {
            smallest =
                size >= excess && (!smallest || size < footprint(smallest)) ? member : smallest;
            largest = !largest || size > footprint(largest) ? member : largest;
        }
    }
    return smallest ? smallest : largest ? largest : chunk->members.items[chunk->members.count - 1];
}

static bool is_untouched(const LevelEdit *edit, const DraftChunk *chunk) {
    for (size_t i = 0; i < chunk->members.count; i++) {
        const Member *member = chunk->members.items[i];
        if (member->origin != FROM_LEVEL || member_differs(member)) {
            return false;
        }
    }
    return chunk->members.count == edit->level->chunks.items[chunk->old_number].entry_count;
}

static void evict_overflow(LevelEdit *edit) {
    for (size_t i = 0; i < edit->chunks.count; i++) {
        DraftChunk *chunk = &edit->chunks.items[i];
        if (chunk->type != CHUNK_TEXTURE && !is_untouched(edit, chunk)) {
            while (!fits(chunk, NULL)) {
                leave(chunk, choose_leaver(chunk));
            }
        }
    }
}

/* How a chunk stands with the zones, for the entry that is being placed. */
typedef struct {
    /* Zones that need the entry and load this chunk already; then all zones that load it. */
    size_t needing, loading;
    /* The needing zones that have no room for another chunk id. */
    size_t full;
    size_t last_zone;
} Standing;

static void count_chunk(Standing *standings, size_t count, size_t chunk, size_t zone, bool needs,
                        bool is_full) {
    if (chunk < count && standings[chunk].last_zone != zone + 1) {
        Standing *standing = &standings[chunk];
        standing->last_zone = zone + 1;
        standing->loading++;
        standing->needing += needs;
        standing->full += needs && is_full;
    }
}

static void count_zone(const LevelEdit *edit, size_t number, const Member *member,
                       Standing *standings) {
    const Zone *zone = &edit->zones.items[number].zone;
    bool needs = loads_zone_needs(edit, &edit->zones.items[number], member);
    size_t count = edit->chunks.count;
    for (size_t i = 0; i < zone->chunk_ids.count; i++) {
        count_chunk(standings, count, zone->chunk_ids.items[i] / 2, number, needs,
                    zone->chunk_ids.count >= ZONE_MOST_CHUNK_IDS);
    }
    for (size_t path = 0; needs && path < zone->paths.count; path++) {
        const PointRows *rows = &zone->paths.items[path].acquired;
        for (size_t row = 0; row < rows->count; row++) {
            for (size_t i = 0; i < rows->items[row].values.count; i++) {
                const Member *listed = draft_find_present(edit, rows->items[row].values.items[i]);
                if (listed && listed->chunk != NO_CHUNK) {
                    count_chunk(standings, count, (size_t)listed->chunk, number, true, false);
                }
            }
        }
    }
}

/* First spare the zones that cannot take another chunk, then as many others as possible, then the
 * prelude. */
static bool is_better(const LevelEdit *edit, const Standing *standings, size_t a, size_t b) {
    if (standings[a].full != standings[b].full) {
        return standings[a].full > standings[b].full;
    }
    if (standings[a].needing != standings[b].needing) {
        return standings[a].needing > standings[b].needing;
    }
    size_t compressed = edit->level->prelude_count;
    if ((a < compressed) != (b < compressed)) {
        return b < compressed;
    }
    return standings[a].loading > standings[b].loading;
}

static size_t choose_chunk(LevelEdit *edit, const Member *member, unsigned type,
                           Standing *standings) {
    size_t count = edit->chunks.count;
    memset(standings, 0, count * sizeof *standings);
    for (size_t i = 0; i < edit->zones.count; i++) {
        count_zone(edit, i, member, standings);
    }
    size_t best = count;
    for (size_t i = 0; i < count; i++) {
        const DraftChunk *chunk = &edit->chunks.items[i];
        if (chunk->type == type && (best == count || is_better(edit, standings, i, best)) &&
            fits(chunk, member)) {
            best = i;
        }
    }

    return best < count ? best : add_chunk(edit, type, NO_CHUNK);
}

/* `standings` is room for one for each chunk. */
static void place(LevelEdit *edit, Member *member, Standing *standings) {
    unsigned type = member->is_page ? CHUNK_TEXTURE : chunk_type_for(edit, &member->entry);
    if (!member->is_page && !fits(&(DraftChunk){.type = type, .used = EMPTY_CHUNK_BYTES}, member)) {
        diag_report(edit->run->diag, CHECK_ENTRY_SIZE, draft_span(edit, member),
                    "%s would take %zu bytes, more than a %s chunk holds",
                    eid_name(member->entry.eid).text, member->entry.bytes.size,
                    chunk_type_name(type));
        diag_cure(edit->run->diag, "an entry cannot span chunks: keep it within %d bytes%s",
                  ENTRY_LARGEST, type == CHUNK_NORMAL ? "" : ", padding included");
        return;
    }
    bool lives_alone = type == CHUNK_TEXTURE || type == CHUNK_WAVEBANK;
    join(edit,
         lives_alone ? add_chunk(edit, type, NO_CHUNK)
                     : choose_chunk(edit, member, type, standings),
         member);
    member->is_moved = !member_is_new(member) && member->chunk != member->old_chunk;
    loads_follow(edit, member);
}

static int compare_largest_first(const void *left, const void *right) {
    const Member *a = *(Member *const *)left;
    const Member *b = *(Member *const *)right;
    if (a->entry.bytes.size != b->entry.bytes.size) {
        return a->entry.bytes.size > b->entry.bytes.size ? -1 : 1;
    }
    return a->rank < b->rank ? -1 : 1;
}

static bool was_emptied(const LevelEdit *edit, const DraftChunk *chunk) {
    const Chunk *old = chunk->members.count ? NULL : &edit->level->chunks.items[chunk->old_number];
    return old && (old->page || old->entry_count);
}

/* The last chunk fills the gap, so that no other chunk's id changes. */
static void close_gaps(LevelEdit *edit) {
    for (size_t gap = edit->chunks.count; gap-- > 0;) {
        DraftChunk *chunk = &edit->chunks.items[gap];
        if (was_emptied(edit, chunk)) {
            size_t last = --edit->chunks.count;
            *chunk = edit->chunks.items[last];
            for (size_t i = 0; i < chunk->members.count; i++) {
                chunk->members.items[i]->chunk = (int)gap;
            }
            loads_renumber(edit, gap, last);
        }
    }
}

void place_members(LevelEdit *edit) {
    seat_old_members(edit);
    evict_overflow(edit);
    MemberList waiting = {0};
    for (size_t i = 0; i < edit->ranked.count; i++) {
        if (edit->ranked.items[i]->chunk == NO_CHUNK) {
            *ARRAY_PUSH(edit->arena, &waiting) = edit->ranked.items[i];
        }
    }
    /* What stays is loaded first: the chunks that this adds may have room for the rest. */
    for (size_t i = 0; i < edit->loads.count; i++) {
        const Member *member = draft_find(edit, edit->loads.items[i].eid);
        if (member->chunk != NO_CHUNK) {
            loads_follow(edit, member);
        }
    }
    if (waiting.count) {
        qsort(waiting.items, waiting.count, sizeof *waiting.items, compare_largest_first);
    }
    Standing *standings = ARENA_NEW(edit->arena, Standing, edit->chunks.count + waiting.count);
    for (size_t i = 0; i < waiting.count; i++) {
        place(edit, waiting.items[i], standings);
    }
    close_gaps(edit);
}
