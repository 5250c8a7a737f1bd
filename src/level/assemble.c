/* Turns a laid-out edit into the bytes of the two files. */
#include "level/draft.h"

#include "archive/prelude.h"
#include "base/limits.h"

/* Crash 1 holds a file's length from the disc's directory in 17 bits. */
enum { CRASH1_LARGEST_NSD = (1 << 17) - 1 };

/* Packing an entry over its equal changes nothing, except that it renews a stale checksum. */
static bool keeps_content(const LevelEdit *edit, const DraftChunk *chunk) {
    if (chunk->old_number == NO_CHUNK) {
        return false;
    }
    const Chunk *old = &edit->level->chunks.items[chunk->old_number];
    bool is_given = false;
    for (size_t i = 0; i < chunk->members.count; i++) {
        const Member *member = chunk->members.items[i];
        if (member->old_chunk != chunk->old_number || member_differs(member)) {
            return false;
        }
        is_given |= member->origin != FROM_LEVEL;
    }
    return old->page ||
           (chunk->members.count == old->entry_count &&
            (!is_given || get_u32(old->bytes + CHUNK_SUM_AT) == chunk_checksum(old->bytes)));
}

static const uint8_t *renumbered(Arena *arena, const uint8_t *old, size_t number) {
    uint8_t *bytes = arena_copy(arena, old, CHUNK_BYTES);
    put_u32(bytes + CHUNK_ID_AT, chunk_id(number));
    put_u32(bytes + CHUNK_SUM_AT, chunk_checksum(bytes));
    return bytes;
}

static const uint8_t *chunk_bytes(const LevelEdit *edit, size_t number) {
    const DraftChunk *chunk = &edit->chunks.items[number];
    if (keeps_content(edit, chunk)) {
        const Chunk *old = &edit->level->chunks.items[chunk->old_number];
        return old->page || (size_t)chunk->old_number == number
                   ? old->bytes
                   : renumbered(edit->arena, old->bytes, number);
    }
    if (chunk->type == CHUNK_TEXTURE) {
        return chunk->members.items[0]->entry.bytes.data;
    }
    Entry *entries = ARENA_NEW(edit->arena, Entry, chunk->members.count);
    for (size_t i = 0; i < chunk->members.count; i++) {
        entries[i] = chunk->members.items[i]->entry;
    }
    if (chunk_size(chunk->type, entries, chunk->members.count) > CHUNK_BYTES) {
        diag_report(edit->run->diag, CHECK_ARCHIVE,
                    level_span(edit->arena, edit->level, chunk->old_number, 0),
                    "this chunk's entries do not fit once they are aligned");
        diag_cure(edit->run->diag, "pack one of them again, which moves what does not fit");
        return NULL;
    }
    return chunk_build(edit->arena, chunk->type, number, entries, chunk->members.count);
}

static Bytes settle_prelude(LevelEdit *edit, const uint8_t *const *chunks, bool rebuild) {
    const Level *level = edit->level;
    edit->prelude = nsd_prelude(&level->nsd);
    if (!level->prelude_count) {
        return level->prelude;
    }
    int faulty;
    bool is_true = level->prelude_count <= MIN(edit->chunks.count, level->chunks.count);
    for (size_t i = 0; is_true && i < level->prelude_count; i++) {
        is_true = chunks[i] == level->chunks.items[i].bytes;
    }
    if (is_true && !prelude_fault(level, &faulty)) {
        edit->prelude_fate = PRELUDE_KEPT;
        return level->prelude;
    }
    size_t count = rebuild ? MIN(level->prelude_count, edit->chunks.count) : 0;
    Bytes prelude = prelude_build(edit->arena, chunks, count, &edit->prelude);
    edit->prelude_fate = edit->prelude.count ? PRELUDE_REBUILT : PRELUDE_DROPPED;
    return prelude;
}

/* Chunks that follow one another in the old file are written in one go. */
static void add_piece(LevelEdit *edit, Bytes piece) {
    Pieces *nsf = &edit->nsf;
    if (nsf->count &&
        nsf->items[nsf->count - 1].data + nsf->items[nsf->count - 1].size == piece.data) {
        nsf->items[nsf->count - 1].size += piece.size;
    } else if (piece.size) {
        *ARRAY_PUSH(edit->arena, nsf) = piece;
    }
}

static Eid first_spawn_zone(const LevelEdit *edit) {
    Eid eid = nsd_spawn_zone(&edit->level->nsd, edit->level->game, 0);
    return eid == EID_NONE && edit->zones.count ? edit->zones.items[0].member->entry.eid : eid;
}

static Bytes write_nsd(const LevelEdit *edit) {
    NsdRecord *records = ARENA_NEW(edit->arena, NsdRecord, edit->ranked.count);
    for (size_t i = 0; i < edit->ranked.count; i++) {
        const Member *member = edit->ranked.items[i];
        records[i] = (NsdRecord){chunk_id((size_t)member->chunk), member->entry.eid};
    }
    NsdChanges changes = {.chunk_count = edit->chunks.count,
                          .records = records,
                          .record_count = edit->ranked.count,
                          .programs = edit->programs,
                          .first_spawn_zone = first_spawn_zone(edit),
                          .entity_total = references_entity_total(edit),
                          .prelude = edit->prelude};
    return nsd_write(edit->arena, &edit->level->nsd, edit->level->game, &changes);
}

static void check_size(const LevelEdit *edit, const char *what, size_t size, size_t limit) {
    if (size > limit) {
        diag_report(edit->run->diag, CHECK_LIMIT, span_of_file(edit->arena, edit->level->path),
                    "the level would have %zu %s, and the limit is %zu", size, what, limit);
        diag_cure(edit->run->diag, "add less, or remove what is not needed");
    }
}

void assemble_level(LevelEdit *edit, bool rebuild_prelude) {
    const Level *level = edit->level;
    size_t count = edit->chunks.count;
    const uint8_t **chunks = ARENA_NEW(edit->arena, const uint8_t *, count);
    for (size_t i = 0; i < count; i++) {
        chunks[i] = chunk_bytes(edit, i);
        if (!chunks[i]) {
            return;
        }
    }
    Bytes prelude = settle_prelude(edit, chunks, rebuild_prelude);
    add_piece(edit, prelude);
    for (size_t i = 0; i < count; i++) {
        add_piece(edit, (Bytes){chunks[i], CHUNK_BYTES});
    }
    edit->nsd = write_nsd(edit);
    size_t size = prelude.size + count * CHUNK_BYTES;
    check_size(edit, "bytes", size, LIMIT_ARCHIVE_BYTES);
    check_size(edit, "entries", edit->ranked.count, LIMIT_LEVEL_ENTRIES);
    size_t largest_nsd = level->game == GAME_CRASH1 ? CRASH1_LARGEST_NSD : LIMIT_NSD_BYTES;
    check_size(edit, "bytes of NSD", edit->nsd.size, MAX(largest_nsd, level->nsd.bytes.size));
    bool keeps_nsf = size == level->nsf.size && edit->nsf.count <= 1 &&
                     (!size || edit->nsf.items[0].data == level->nsf.data);
    edit->changes_level = !keeps_nsf || !bytes_equal(edit->nsd, level->nsd.bytes);
}
