#include "archive/gool.h"
#include "archive/prelude.h"
#include "base/path.h"
#include "fuzz/shared.h"
#include "level/edit.h"
#include "level/verify.h"

static Bytes take_stretch(Reader *reader) {
    size_t size = read_u16(reader);
    size = MIN(size, reader->bytes.size - reader->offset);
    Bytes stretch = {reader->bytes.data + reader->offset, size};
    reader->offset += size;
    return stretch;
}

static void edit_level(Run *run, const Level *level) {
    LevelEdit *edit = edit_begin(run, level);
    Span where = span_of_file(run->arena, "input");
    if (!edit) {
        return;
    }
    Entry added = gool_build(run->arena, 0x7492AACD, 63, 3, (Bytes){0});
    edit_put_entry(edit, &added, where);
    edit_load(edit, added.eid, NULL, 0, where);
    if (level->entries.count % 2) {
        edit_remove(edit, level->entries.items[0].entry.eid, where);
    }
    if (edit_finish(edit, true)) {
        Buffer nsf = {.arena = run->arena};
        for (size_t i = 0; i < edit_nsf(edit)->count; i++) {
            buffer_append(&nsf, edit_nsf(edit)->items[i].data, edit_nsf(edit)->items[i].size);
        }
        const Level *again = level_read(run, "b.NSF", buffer_bytes(&nsf), "b.NSD", edit_nsd(edit),
                                        &(GameChoice){level->game, "-g"});
        REQUIRE(again && level_find_entry(again, added.eid));
    }
}

/* The NSD and then each chunk, as a 16-bit length and that many bytes. Zeros fill each chunk up,
 * which keeps inputs small. */
static bool read_level(Run *run, const char *folder, Bytes input) {
    enum { MOST_CHUNKS = 8 };
    Reader reader = {.bytes = input};
    Bytes nsd = take_stretch(&reader);
    uint8_t *chunks = arena_alloc(run->arena, MOST_CHUNKS, CHUNK_BYTES);
    size_t size = 0;
    for (; input.data && size < MOST_CHUNKS * CHUNK_BYTES && reader.offset + 2 < input.size;
         size += CHUNK_BYTES) {
        Bytes chunk = take_stretch(&reader);
        memcpy(chunks + size, chunk.data, chunk.size);
    }
    Bytes nsf = {arena_copy(run->arena, chunks, size), size};
    nsd.data = arena_copy(run->arena, nsd.data, nsd.size);
    const Level *level = level_read(run, path_join(run->arena, folder, "a.NSF"), nsf, "a.NSD", nsd,
                                    &(GameChoice){0});
    if (level) {
        Run *editor = run_new(NULL);
        level_verify(run, level);
        edit_level(editor, level);
        run_absorb(run, editor);
    }
    return level != NULL;
}

static bool read_prelude(Run *run, const char *folder, Bytes input) {
    (void)folder;
    uint8_t *chunk = arena_alloc(run->arena, CHUNK_BYTES, 1);
    uint8_t *again = arena_alloc(run->arena, CHUNK_BYTES, 1);
    Buffer block = {.arena = run->arena};
    buffer_append(&block, input.data, input.size);
    buffer_align(&block, SECTOR_BYTES);
    if (prelude_expand(buffer_bytes(&block), chunk)) {
        return false;
    }
    block = (Buffer){.arena = run->arena};
    if (prelude_compress(chunk, &block)) {
        REQUIRE(!prelude_expand(buffer_bytes(&block), again) &&
                memcmp(chunk, again, CHUNK_BYTES) == 0);
    }
    return true;
}

const FuzzTarget level_targets[] = {{"level", read_level}, {"prelude", read_prelude}, {0}};
