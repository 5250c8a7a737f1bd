#include "diag/encoding.h"
#include "disc/boot.h"
#include "disc/cue.h"
#include "disc/plan.h"
#include "fuzz/shared.h"
#include "support/patches.h"

static const char *sheet_text(Arena *arena, const CueSheet *sheet) {
    const char **names = ARENA_NEW(arena, const char *, sheet->files.count);
    for (size_t i = 0; i < sheet->files.count; i++) {
        names[i] = "a b.bin";
    }
    Buffer text = {.arena = arena};
    cue_write(&text, sheet, names, 0);
    return buffer_text(&text);
}

/* What is written of a sheet reads as the same sheet. */
static bool read_cue(Run *run, const char *folder, Bytes input) {
    (void)folder;
    input.data = arena_copy(run->arena, input.data, input.size);
    const Source *source = source_decode(run->diag, "a.cue", input);
    CueSheet sheet;
    CueSheet again;
    CueFault fault;
    if (!source) {
        return false;
    }
    boot_region(run->arena, source->text);
    if (!cue_parse(run->arena, source->text, &sheet, &fault)) {
        REQUIRE(fault.span.offset + fault.span.length <= source->size);
        return false;
    }
    const char *text = sheet_text(run->arena, &sheet);
    REQUIRE(cue_parse(run->arena, text, &again, &fault) && again.data_end == sheet.data_end);
    REQUIRE(strcmp(sheet_text(run->arena, &again), text) == 0);
    return true;
}

static bool read_from_memory(void *context, uint32_t first, size_t count, uint8_t *raw) {
    const Bytes *image = context;
    REQUIRE(bytes_hold(*image, (size_t)first * RAW_SECTOR_BYTES, count * RAW_SECTOR_BYTES));
    memcpy(raw, image->data + (size_t)first * RAW_SECTOR_BYTES, count * RAW_SECTOR_BYTES);
    return true;
}

/* Makes the runs' sectors, and requires that a patch of them gives the same. */
static Bytes carry_out(Arena *arena, Bytes source, const SectorRuns *runs) {
    Buffer image = {.arena = arena};
    Buffer file = {.arena = arena};
    Vcdiff patch;
    Bytes part = vcdiff_start(&patch, arena, source.size);
    buffer_append(&file, part.data, part.size);
    for (size_t i = 0; i < runs->count; i++) {
        const SectorRun *run = &runs->items[i];
        size_t size = (size_t)run->count * RAW_SECTOR_BYTES;
        Bytes bytes = run->kind == RUN_NEW ? run->stored : (Bytes){NULL, size};
        uint8_t *raw = arena_alloc(arena, bytes.size, 1);
        if (run->kind == RUN_NEW) {
            memcpy(raw, bytes.data, bytes.size);
        } else {
            read_from_memory(&source, run->source, run->count, raw);
        }
        REQUIRE((size_t)run->first * RAW_SECTOR_BYTES == image.size);
        run_set_addresses(run, raw);
        run_describe(run, (Bytes){raw, bytes.size}, &patch);
        buffer_append(&image, raw, size);
    }
    part = vcdiff_end_window(&patch);
    buffer_append(&file, part.data, part.size);
    Buffer patched = {.arena = arena};
    REQUIRE(patch_apply(buffer_bytes(&file), source, &patched, &(Buffer){.arena = arena}));
    REQUIRE(bytes_equal(buffer_bytes(&patched), buffer_bytes(&image)));
    return buffer_bytes(&image);
}

/* Sector 16 and those after it, each as a 16-bit length and that many bytes from its mode on. */
static Bytes image_of(Arena *arena, Bytes input) {
    enum { SECTORS = 48 };
    uint8_t *image = arena_alloc(arena, SECTORS, RAW_SECTOR_BYTES);
    Reader reader = {.bytes = input};
    for (size_t i = 0; i < SECTORS; i++) {
        uint8_t *raw = image + i * RAW_SECTOR_BYTES;
        size_t size = i < DESCRIPTOR_SECTOR ? 0 : read_u16(&reader);
        size = MIN(MIN(size, RAW_SECTOR_BYTES - SECTOR_MODE_AT), input.size - reader.offset);
        sector_start(raw, false);
        if (size) {
            memcpy(raw + SECTOR_MODE_AT, input.data + reader.offset, size);
        }
        reader.offset += size;
    }
    return (Bytes){image, (size_t)SECTORS * RAW_SECTOR_BYTES};
}

static bool grow_file(Arena *arena, const Track *track, const EdcTables *tables,
                      const DiscFile *file, ChangedFile *changed) {
    size_t size = file->size + (size_t)file->first % 3 * 1500;
    uint8_t *data = arena_alloc(arena, size, 1);
    VolumeFault fault;
    if (!volume_read_file(arena, track, file, data, &fault)) {
        return false;
    }
    RunSource source = {tables, {data, file->size}, file->first, true};
    *changed = (ChangedFile){file, (uint32_t)size,
                             .runs = runs_of_file(arena, &source, &(Bytes){data, size}, 1)};
    return true;
}

/* Whatever directory is accepted, its files can be grown into a whole image. */
static bool read_directory(Run *run, const char *folder, Bytes input) {
    (void)folder;
    Arena *arena = run->arena;
    Bytes image = image_of(arena, input);
    Track track = {(uint32_t)(image.size / RAW_SECTOR_BYTES), read_from_memory, &image};
    Volume volume;
    VolumeFault fault;
    if (!volume_read(arena, &track, &volume, &fault)) {
        REQUIRE(fault.text);
        return false;
    }
    EdcTables *tables = ARENA_NEW(arena, EdcTables, 1);
    edc_tables_fill(tables);
    ChangedPairs pairs = {0};
    for (size_t i = 0; i + 1 < MIN(volume.files.count, 8); i += 2) {
        const DiscFile *files = &volume.files.items[i];
        ChangedPair pair = {0};
        if (!files[0].oddity && !files[1].oddity &&
            grow_file(arena, &track, tables, &files[0], &pair.files[0]) &&
            grow_file(arena, &track, tables, &files[1], &pair.files[1])) {
            *ARRAY_PUSH(arena, &pairs) = pair;
        }
    }
    DiscPlan plan = {0};
    REQUIRE(layout_find_end(&track, &volume, &plan.end));
    plan.growth = (uint32_t)layout_place(arena, &pairs, plan.end);
    plan.sector_count = track.sector_count + plan.growth;
    REQUIRE(plan_runs(arena, tables, &track, &volume, &pairs, &plan));
    REQUIRE(carry_out(arena, image, &plan.runs).size ==
            (size_t)plan.sector_count * RAW_SECTOR_BYTES);
    return true;
}

/* Raw sectors that hold a file, then the bytes of that file's new content. The first byte counts
 * the sectors. */
static bool read_sectors(Run *run, const char *folder, Bytes input) {
    (void)folder;
    Arena *arena = run->arena;
    Reader reader = {.bytes = input};
    uint32_t count = read_u8(&reader) % 4;
    Bytes image = {.size = (size_t)count * RAW_SECTOR_BYTES};
    image.data = read_bytes(&reader, image.size);
    DiscFile file = {.path = "A", .size = count * SECTOR_DATA_BYTES};
    uint8_t *old = arena_alloc(arena, file.size, 1);
    VolumeFault fault;
    if (reader.overrun || reader.offset == input.size ||
        !volume_read_file(arena, &(Track){count, read_from_memory, &image}, &file, old, &fault)) {
        return false;
    }
    EdcTables *tables = ARENA_NEW(arena, EdcTables, 1);
    edc_tables_fill(tables);
    Bytes content = {input.data + reader.offset, input.size - reader.offset};
    SectorRuns runs =
        runs_of_file(arena, &(RunSource){tables, {old, file.size}, 0, true}, &content, 1);
    Bytes made = carry_out(arena, image, &runs);
    file.size = (uint32_t)content.size;
    uint8_t *again = arena_alloc(arena, file.size, 1);
    REQUIRE(volume_read_file(arena, &(Track){sectors_for(file.size), read_from_memory, &made},
                             &file, again, &fault));
    REQUIRE(bytes_equal(content, (Bytes){again, file.size}));
    return true;
}

const FuzzTarget disc_targets[] = {
    {"cue", read_cue}, {"directory", read_directory}, {"sectors", read_sectors}, {0}};
