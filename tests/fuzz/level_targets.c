#include "archive/gool.h"
#include "archive/prelude.h"
#include "base/path.h"
#include "compile/entries.h"
#include "fuzz/shared.h"
#include "level/edit.h"
#include "level/objects.h"
#include "level/texture_pack.h"
#include "level/verify.h"
#include "level/zone_listing.h"
#include "preview/report.h"

static Bytes take_stretch(Reader *reader) {
    size_t size = read_u16(reader);
    size = MIN(size, reader->bytes.size - reader->offset);
    Bytes stretch = {reader->bytes.data + reader->offset, size};
    reader->offset += size;
    return stretch;
}

/* The lines are for whichever objects and zones the level happens to have. */
static void edit_some_objects(LevelEdit *edit, Run *run, const Level *level, Span where) {
    enum { MOST_LINES = 4 };
    ObjectLine *lines = ARENA_NEW(run->arena, ObjectLine, MOST_LINES);
    ObjectRequest requests[MOST_LINES];
    size_t count = 0;
    for (size_t i = 0; i < level->entries.count; i++) {
        const Entry *entry = &level->entries.items[i].entry;
        Zone zone;
        if (entry->type != ENTRY_TYPE_ZONE || zone_read(run->arena, entry, level->game, &zone)) {
            continue;
        }
        for (size_t k = 0; count < MOST_LINES && k < zone.entities.count; k++, count++) {
            const Entity *entity = &zone.entities.items[k];
            ObjectVerb verb = (ObjectVerb)(entity->id % (OBJECT_ADD + 1));
            GivenNumber id = {true, entity->id, where};
            Eid program = nsd_program(&level->nsd, level->game, entity->program);
            lines[count] = (ObjectLine){.verb = verb,
                                        .span = where,
                                        .which_id = id,
                                        .like = id,
                                        .program = {verb != OBJECT_MOVE, program, where},
                                        .place = {zone.origin, where}};
            requests[count] = (ObjectRequest){.line = &lines[count]};
        }
    }
    edit_objects(edit, requests, count);
}

/* Draws the second with its faults: all of it if the two are one, and else what differs. */
static void show_changes(const Level *before, const Level *after) {
    Run *run = run_new(NULL);
    Input input = {0};
    input_take_level(run, after, NULL, &input);
    for (size_t i = 0; i < input.scripts.count; i++) {
        script_check_records(run->diag, &input.scripts.items[i], &input.pages);
    }
    ReportSubject subject = {.title = "a.NSF",
                             .input = &input,
                             .faults = run->diag,
                             .level = after,
                             .is_whole = true,
                             .before = before == after ? NULL : before,
                             .changes = level_diff(run->arena, before, after),
                             .omissions = "",
                             .findings = level_verify(run, after)};
    REQUIRE(before != after || subject.changes.count == 0);
    Report report = {.arena = run->arena};
    report_add(&report, &subject);
    run_free(run);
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
    if (level->entries.count % 3) {
        edit_some_objects(edit, run, level, where);
    }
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
        show_changes(level, again);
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
        level_objects_print(editor, level, &(Buffer){.arena = run->arena});
        json_decref(level_objects_json(editor, level));
        TexturePack pack = {.arena = editor->arena};
        pack_add_level(&pack, editor, level, "a");
        pack_finish(&pack);
        show_changes(level, level);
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

static bool same_entity(const Entity *a, const Entity *b) {
    Bytes paths[] = {{(const uint8_t *)a->path.items, a->path.count * sizeof(WorldPoint)},
                     {(const uint8_t *)b->path.items, b->path.count * sizeof(WorldPoint)}};
    return a->id == b->id && a->program == b->program && a->subtype == b->subtype &&
           a->arguments.count == b->arguments.count && bytes_equal(paths[0], paths[1]);
}

/* A byte for the game, then the entry. Written back, its items are the same; with everything
 * encoded anew, its meaning is. */
static bool read_zone(Run *run, const char *folder, Bytes input) {
    (void)folder;
    Entry entry;
    Zone zone;
    if (!input.size || input.size > ENTRY_LARGEST / 2 ||
        entry_parse((Bytes){input.data + 1, input.size - 1}, &entry) ||
        zone_read(run->arena, &entry, (Game)(GAME_CRASH1 + input.data[0] % 3), &zone)) {
        return false;
    }
    Entry same = zone_write(run->arena, &zone);
    REQUIRE(same.item_count == entry.item_count);
    for (size_t i = 0; i < entry.item_count; i++) {
        Bytes item = entry_item(&entry, i);
        REQUIRE(bytes_equal(item, (Bytes){entry_item(&same, i).data, item.size}));
    }
    for (size_t i = 0; i < zone.entities.count; i++) {
        zone.entities.items[i].is_edited = true;
    }
    for (size_t i = 0; i < zone.paths.count; i++) {
        CameraPath *path = &zone.paths.items[i];
        camera_draw(run->arena, path, 0, (Stretch){path->last_point / 2, path->last_point});
    }
    Entry written = zone_write(run->arena, &zone);
    Zone again;
    REQUIRE(!zone_read(run->arena, &written, zone.game, &again));
    for (size_t i = 0; i < zone.entities.count; i++) {
        REQUIRE(same_entity(&zone.entities.items[i], &again.entities.items[i]));
    }
    return true;
}

const FuzzTarget level_targets[] = {
    {"zone", read_zone}, {"level", read_level}, {"prelude", read_prelude}, {0}};
