#include "disc/plan.h"

#include "base/map.h"

#include <stdlib.h>

typedef struct {
    uint32_t number;
    uint8_t old[RAW_SECTOR_BYTES];
    uint8_t raw[RAW_SECTOR_BYTES];
} EditedSector;

typedef struct {
    Arena *arena;
    const Track *track;
    ARRAY_OF(EditedSector *) sectors;
    Map known;
    bool has_failed;
} Directory;

/* The data of a folder's or the descriptor's sector, to be changed. */
static uint8_t *edit_sector(Directory *directory, uint32_t number) {
    size_t count = directory->sectors.count;
    size_t place;
    if (count && map_find(&directory->known, &number, sizeof number, &place)) {
        return directory->sectors.items[place]->raw + SECTOR_DATA_AT;
    }
    const Track *track = directory->track;
    EditedSector *sector = ARENA_NEW(directory->arena, EditedSector, 1);
    sector->number = number;
    directory->has_failed =
        directory->has_failed || !track->read(track->context, number, 1, sector->old);
    memcpy(sector->raw, sector->old, RAW_SECTOR_BYTES);
    map_keep_first(&directory->known, &sector->number, sizeof number, count);
    *ARRAY_PUSH(directory->arena, &directory->sectors) = sector;
    return sector->raw + SECTOR_DATA_AT;
}

static void follow_growth(Directory *directory, const Volume *volume, const DiscPlan *plan) {
    descriptor_add_sectors(edit_sector(directory, DESCRIPTOR_SECTOR), plan->growth);
    for (size_t i = 0; i < volume->files.count; i++) {
        const DiscFile *file = &volume->files.items[i];
        if (file->is_audio && file->first >= plan->end) {
            record_set_place(edit_sector(directory, file->record_sector), file,
                             file->first + plan->growth, file->size);
        }
    }
}

static void add_file(Directory *directory, const ChangedFile *changed, SectorRuns *changes) {
    const DiscFile *file = changed->file;
    if (changed->first != file->first || changed->size != file->size) {
        record_set_place(edit_sector(directory, file->record_sector), file, changed->first,
                         changed->size);
    }
    for (size_t i = 0; i < changed->runs.count; i++) {
        SectorRun run = changed->runs.items[i];
        run.first += changed->first;
        *ARRAY_PUSH(directory->arena, changes) = run;
    }
}

static void add_directory(const Directory *directory, const EdcTables *tables,
                          SectorRuns *changes) {
    for (size_t i = 0; i < directory->sectors.count; i++) {
        const EditedSector *sector = directory->sectors.items[i];
        RunSource source = {
            tables, {sector->old + SECTOR_DATA_AT, SECTOR_DATA_BYTES}, sector->number, true};
        SectorRun run = run_of_sector(directory->arena, &source, sector->raw);
        run.first = sector->number;
        *ARRAY_PUSH(directory->arena, changes) = run;
    }
}

static int by_first_sector(const void *left, const void *right) {
    uint32_t a = ((const SectorRun *)left)->first;
    uint32_t b = ((const SectorRun *)right)->first;
    return (a > b) - (a < b);
}

/* The list has room. */
static void append(SectorRuns *runs, SectorRun run) {
    SectorRun *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    run.kind = run.kind == RUN_MOVED && run.source == run.first ? RUN_KEPT : run.kind;
    if (last && run.kind != RUN_NEW && last->kind == run.kind &&
        last->source + last->count == run.source) {
        last->count += run.count;
    } else if (run.count) {
        runs->items[runs->count++] = run;
    }
}

/* The new sectors from `first` up to `end` are the source's, `shift` sectors later. */
static SectorRun copied(RunKind kind, uint32_t first, uint32_t end, uint32_t shift) {
    return (SectorRun){.kind = kind, .first = first, .count = end - first, .source = first - shift};
}

bool plan_runs(Arena *arena, const EdcTables *tables, const Track *track, const Volume *volume,
               const ChangedPairs *pairs, DiscPlan *plan) {
    Directory directory = {.arena = arena, .track = track, .known.arena = arena};
    SectorRuns changes = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        add_file(&directory, &pairs->items[i].files[0], &changes);
        add_file(&directory, &pairs->items[i].files[1], &changes);
    }
    if (plan->growth) {
        follow_growth(&directory, volume, plan);
    }
    add_directory(&directory, tables, &changes);
    if (changes.count) {
        qsort(changes.items, changes.count, sizeof(SectorRun), by_first_sector);
    }
    size_t room = 2 * changes.count + 3;
    plan->runs = (SectorRuns){ARENA_NEW(arena, SectorRun, room), 0, room};
    uint32_t done = 0;
    for (size_t i = 0; i < changes.count; i++) {
        append(&plan->runs, copied(RUN_KEPT, done, changes.items[i].first, 0));
        append(&plan->runs, changes.items[i]);
        done = changes.items[i].first + changes.items[i].count;
    }
    uint32_t new_end = plan->end + plan->growth;
    uint32_t track_end = track->sector_count + plan->growth;
    append(&plan->runs, copied(RUN_KEPT, done, new_end, 0));
    append(&plan->runs, copied(RUN_MOVED, new_end, track_end, plan->growth));
    append(&plan->runs, copied(RUN_KEPT, track_end, plan->sector_count, plan->growth));
    return !directory.has_failed;
}
