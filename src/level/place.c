/* Gives each entry and page a chunk. What an edit does not touch stays where it is. */
#include "level/draft.h"

#include "level/vacancies.h"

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

/* How a chunk stands with the zones that need the entry that is being placed. */
typedef struct {
    /* Those that load this chunk already, and of them those with no room for another chunk id. */
    size_t needing, full;
    const DraftZone *last_zone;
} Standing;

typedef struct {
    LevelEdit *edit;
    /* One for each chunk. All are zeroed but those in `counted`. */
    Standing *standings;
    ARRAY_OF(size_t) counted;
    Vacancies vacancies;
} Placer;

/* What decides between chunks that stand equally: first spare the prelude, then take the chunk
 * that most zones load. */
static uint64_t preference(const LevelEdit *edit, size_t number) {
    return (uint64_t)(number >= edit->level->prelude_count) << 32 |
           edit->chunks.items[number].zone_count;
}

static void advertise(Placer *placer, size_t number) {
    const DraftChunk *chunk = &placer->edit->chunks.items[number];
    bool is_shared = chunk->type != CHUNK_TEXTURE && chunk->type != CHUNK_WAVEBANK;
    size_t room = !is_shared ? 0 : CHUNK_BYTES - MIN(chunk->used, (size_t)CHUNK_BYTES);
    vacancies_set(&placer->vacancies, number, (Vacancy){room, preference(placer->edit, number)});
}

static void count_chunk(Placer *placer, size_t number, const DraftZone *zone) {
    if (number >= placer->edit->chunks.count || placer->standings[number].last_zone == zone) {
        return;
    }
    Standing *standing = &placer->standings[number];
    if (!standing->needing++) {
        *ARRAY_PUSH(placer->edit->arena, &placer->counted) = number;
    }
    standing->last_zone = zone;
    standing->full += zone->zone.chunk_ids.count >= ZONE_MOST_CHUNK_IDS;
}

static void count_zone(Placer *placer, const DraftZone *draft) {
    for (size_t i = 0; i < draft->zone.chunk_ids.count; i++) {
        count_chunk(placer, draft->zone.chunk_ids.items[i] / 2, draft);
    }
    for (size_t i = 0; i < draft->names.count; i++) {
        const Member *listed = draft_find_present(placer->edit, draft->names.items[i]);
        if (listed && listed->chunk != NO_CHUNK) {
            count_chunk(placer, (size_t)listed->chunk, draft);
        }
    }
}

/* First spare the zones that cannot take another chunk, then as many others as possible. */
static bool is_better(const Placer *placer, size_t a, size_t b) {
    const Standing *standings = placer->standings;
    if (standings[a].full != standings[b].full) {
        return standings[a].full > standings[b].full;
    }
    if (standings[a].needing != standings[b].needing) {
        return standings[a].needing > standings[b].needing;
    }
    uint64_t first = preference(placer->edit, a);
    uint64_t second = preference(placer->edit, b);
    return first != second ? first > second : a < b;
}

typedef struct {
    const LevelEdit *edit;
    const Member *member;
    unsigned type;
} Applicant;

static bool takes(const void *context, size_t number) {
    const Applicant *applicant = context;
    const DraftChunk *chunk = &applicant->edit->chunks.items[number];
    return chunk->type == applicant->type && fits(chunk, applicant->member);
}

static size_t choose_chunk(Placer *placer, const Member *member, unsigned type) {
    for (size_t i = 0; i < member->needs.count; i++) {
        DraftZone *draft = member->needs.items[i].zone;
        if (draft->counted_for != member) {
            draft->counted_for = member;
            count_zone(placer, draft);
        }
    }
    Applicant applicant = {placer->edit, member, type};
    size_t best = NO_VACANCY;
    for (size_t i = 0; i < placer->counted.count; i++) {
        size_t number = placer->counted.items[i];
        if ((best == NO_VACANCY || is_better(placer, number, best)) && takes(&applicant, number)) {
            best = number;
        }
    }
    while (placer->counted.count) {
        placer->standings[placer->counted.items[--placer->counted.count]] = (Standing){0};
    }
    if (best == NO_VACANCY) {
        best = vacancies_find(&placer->vacancies, footprint(member), takes, &applicant);
    }
    return best == NO_VACANCY ? add_chunk(placer->edit, type, NO_CHUNK) : best;
}

static void place(Placer *placer, Member *member) {
    LevelEdit *edit = placer->edit;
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
    size_t number =
        lives_alone ? add_chunk(edit, type, NO_CHUNK) : choose_chunk(placer, member, type);
    join(edit, number, member);
    member->is_moved = !member_is_new(member) && member->chunk != member->old_chunk;
    loads_follow(edit, member);
    advertise(placer, number);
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
    size_t count = edit->chunks.count;
    size_t *sources = ARENA_NEW(edit->arena, size_t, count);
    int *numbers = ARENA_NEW(edit->arena, int, count);
    for (size_t gap = count; gap-- > 0;) {
        sources[gap] = gap;
        numbers[gap] = NO_CHUNK;
        if (was_emptied(edit, &edit->chunks.items[gap])) {
            size_t last = --edit->chunks.count;
            edit->chunks.items[gap] = edit->chunks.items[last];
            sources[gap] = sources[last];
        }
    }
    for (size_t i = 0; i < edit->chunks.count; i++) {
        const MemberList *members = &edit->chunks.items[i].members;
        numbers[sources[i]] = (int)i;
        for (size_t k = 0; k < members->count; k++) {
            members->items[k]->chunk = (int)i;
        }
    }
    loads_renumber(edit, numbers, count);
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
    loads_find_needs(edit, &waiting);
    /* What stays is loaded first: the chunks that this adds may have room for the rest. */
    for (size_t i = 0; i < edit->needed.count; i++) {
        if (edit->needed.items[i]->chunk != NO_CHUNK) {
            loads_follow(edit, edit->needed.items[i]);
        }
    }
    if (waiting.count) {
        qsort(waiting.items, waiting.count, sizeof *waiting.items, compare_largest_first);
    }
    size_t most_chunks = edit->chunks.count + waiting.count;
    Placer placer = {.edit = edit,
                     .standings = ARENA_NEW(edit->arena, Standing, most_chunks),
                     .vacancies = vacancies_new(edit->arena, most_chunks)};
    for (size_t i = 0; i < edit->chunks.count; i++) {
        advertise(&placer, i);
    }
    for (size_t i = 0; i < waiting.count; i++) {
        place(&placer, waiting.items[i]);
    }
    close_gaps(edit);
}
