#include "io/disc_copy.h"

#include "base/path.h"
#include "base/text.h"

#include <zlib.h>

enum { BYTES_AT_ONCE = SECTORS_AT_ONCE * RAW_SECTOR_BYTES };

/* Long enough to copy at full speed, and short enough to show progress. */
enum { SECTORS_COPIED_AT_ONCE = 8192 };

/* "mod.bin", then "mod (Track 2).bin" and so on. */
static const char **name_files(Arena *arena, const Disc *disc, const char *cue_sheet) {
    const char **paths = ARENA_NEW(arena, const char *, disc->files.count);
    paths[0] = path_with_extension(arena, cue_sheet, ".bin");
    for (size_t i = 1; i < disc->files.count; i++) {
        const CueFile *file = &disc->sheet.files.items[i];
        paths[i] = path_with_extension(
            arena, cue_sheet, arena_printf(arena, " (Track %u)%s", file->track, file->extension));
    }
    return paths;
}

/* A renamed pair's sheet still holds the old name, and would take a new file of that name for the
 * source from then on. An output that is an input today is refused when it is staged. */
static bool check_not_in_source_sheet(Run *run, const Disc *disc, const char *path) {
    const char *folder = path_resolve(run->arena, path_folder(run->arena, path));
    if (file_kind_of(run, disc->path) != FILE_CUE || !folder ||
        !same_file(os_file_info(folder), os_file_info(path_folder(run->arena, disc->path)))) {
        return true;
    }
    for (size_t i = 0; i < disc->files.count; i++) {
        if (text_equal_ignoring_case(path_name(path), disc->sheet.files.items[i].bare_name) &&
            !same_file(os_file_info(path), disc->files.items[i].info)) {
            diag_report(run->diag, CHECK_CUE_SHEET, span_of_file(run->arena, path),
                        "'%s' names this file, and would read it in place of '%s'", disc->path,
                        disc->files.items[i].path);
            diag_cure(run->diag, "correct that sheet's FILE line, or give -o another name");
            return false;
        }
    }
    return true;
}

/* The first file of a dump may be named without its sheet. */
static void check_tracks(Run *run, const Disc *disc) {
    bool has_one_track = disc->files.count == 1 && !disc->sheet.data_end;
    for (size_t i = 0; has_one_track && i < disc->volume.files.count; i++) {
        const DiscFile *file = &disc->volume.files.items[i];
        if (file->is_audio) {
            diag_report(run->diag, CHECK_DISC_TRACKS, span_of_file(run->arena, disc->path),
                        "%s is an audio track, and the new cue sheet has none", file->path);
            diag_cure(run->diag, "give --from the cue sheet that lists all tracks of the dump");
            return;
        }
    }
}

static bool check_image(Run *run, const Disc *disc, const char *cue_sheet) {
    if (!cue_can_name(path_name(cue_sheet))) {
        diag_report(
            run->diag, CHECK_CUE_SHEET, span_of_file(run->arena, cue_sheet),
            "a cue sheet cannot name a file with a quote, a backslash or a control character");
        diag_cure(run->diag, "give -o a name without one");
        return false;
    }
    const char **paths = name_files(run->arena, disc, cue_sheet);
    for (size_t i = 0; i < disc->files.count; i++) {
        if (!check_not_in_source_sheet(run, disc, paths[i])) {
            return false;
        }
    }
    check_tracks(run, disc);
    return !run->diag->error_count;
}

DiscCopy *disc_copy_begin(Run *run, const Disc *disc, DiscTargets targets) {
    if (targets.cue_sheet && !check_image(run, disc, targets.cue_sheet)) {
        return NULL;
    }
    DiscCopy *copy = ARENA_NEW(run->arena, DiscCopy, 1);
    *copy = (DiscCopy){.run = run, .disc = disc, .targets = targets};
    edc_tables_fill(&copy->tables);
    const char *beside = targets.cue_sheet ? targets.cue_sheet : targets.patch;
    if (!beside || targets.is_dry_run) {
        return copy;
    }
    copy->scratch = output_open_scratch(&(Outputs){run}, beside);
    return copy->scratch ? copy : NULL;
}

static ChangedFile encode_file(Arena *arena, const DiscCopy *copy, FileChange change) {
    ChangedFile changed = {.file = change.file};
    for (size_t i = 0; i < change.piece_count; i++) {
        changed.size += (uint32_t)change.pieces[i].size;
    }
    if (copy->scratch) {
        RunSource source = {&copy->tables, change.old, change.file->first,
                            .matches_bytes = copy->targets.patch != NULL};
        changed.runs = runs_of_file(arena, &source, change.pieces, change.piece_count);
    }
    return changed;
}

ChangedPair disc_copy_encode(Arena *arena, const DiscCopy *copy, FileChange index,
                             FileChange level) {
    return (ChangedPair){{encode_file(arena, copy, index), encode_file(arena, copy, level)}, false};
}

/* Moves the bytes of new runs from memory to the scratch file. */
static bool store_runs(DiscCopy *copy, SectorRuns *runs) {
    for (size_t i = 0; copy->scratch && i < runs->count; i++) {
        SectorRun *run = &runs->items[i];
        if (run->stored.data) {
            if (!output_write(copy->run, copy->scratch, copy->scratch_size, run->stored)) {
                return false;
            }
            run->stored.data = NULL;
            run->stored_at = copy->scratch_size;
            copy->scratch_size += run->stored.size;
        }
    }
    return true;
}

bool disc_copy_add(DiscCopy *copy, const ChangedPair *pair) {
    ChangedPair *kept = ARRAY_PUSH(copy->run->arena, &copy->pairs);
    *kept = *pair;
    for (size_t i = 0; i < COUNT_OF(kept->files); i++) {
        SectorRuns *runs = &kept->files[i].runs;
        runs->items = arena_copy(copy->run->arena, runs->items, runs->count * sizeof(SectorRun));
        runs->capacity = runs->count;
        if (!store_runs(copy, runs)) {
            return false;
        }
    }
    return true;
}

/* The image, the patch and the source's CRC are made side by side, each reading for itself. */
typedef struct Task {
    bool (*work)(struct Task *task);
    Run *run;
    const DiscCopy *copy;
    const DiscPlan *plan;
    OutputFile *output;
    DiscSummary *summary;
    /* NULL unless this task is the one that is shown. */
    ShowProgress *show_progress;
    Buffer buffer;
} Task;

static void note_progress(const Task *task, const char *what, const SectorRun *run) {
    uint32_t end = run->first + run->count;
    if (task->show_progress &&
        run->first / SECTORS_COPIED_AT_ONCE != end / SECTORS_COPIED_AT_ONCE) {
        task->show_progress(what, end, task->plan->sector_count);
    }
}

/* A new run is short enough as it is. */
static SectorRun part_of(const SectorRun *run, uint32_t done, uint32_t longest) {
    SectorRun part = *run;
    part.first += done;
    part.source += done;
    part.count = MIN(run->count - done, longest);
    return part;
}

static bool fetch(Task *task, const SectorRun *run, Bytes *bytes) {
    size_t size = run->kind == RUN_NEW ? run->stored.size : (size_t)run->count * RAW_SECTOR_BYTES;
    task->buffer.size = 0;
    uint8_t *raw = buffer_extend(&task->buffer, size);
    *bytes = (Bytes){raw, size};
    bool is_read = run->kind == RUN_NEW
                       ? output_read(task->run, task->copy->scratch, run->stored_at, raw, size)
                       : large_file_read(task->run, &task->copy->disc->files.items[0],
                                         (uint64_t)run->source * RAW_SECTOR_BYTES, raw, size);
    run_set_addresses(run, raw);
    return is_read;
}

static bool write_run(Task *task, const SectorRun *run) {
    uint64_t offset = (uint64_t)run->first * RAW_SECTOR_BYTES;
    size_t size = (size_t)run->count * RAW_SECTOR_BYTES;
    if (run->kind == RUN_KEPT) {
        return output_copy(task->run, task->output, offset, &task->copy->disc->files.items[0],
                           (uint64_t)run->source * RAW_SECTOR_BYTES, size);
    }
    Bytes bytes;
    return fetch(task, run, &bytes) &&
           output_write(task->run, task->output, offset, (Bytes){bytes.data, size});
}

static bool write_image(Task *task) {
    output_reserve(task->output, (uint64_t)task->plan->sector_count * RAW_SECTOR_BYTES);
    for (size_t i = 0; i < task->plan->runs.count; i++) {
        const SectorRun *run = &task->plan->runs.items[i];
        uint32_t step = run->kind == RUN_KEPT ? SECTORS_COPIED_AT_ONCE : SECTORS_AT_ONCE;
        for (uint32_t done = 0; done < run->count; done += step) {
            SectorRun part = part_of(run, done, step);
            if (!write_run(task, &part)) {
                return false;
            }
            note_progress(task, "sectors of the image", &part);
        }
    }
    return output_close(task->run, task->output);
}

static bool append_to_patch(Task *task, Bytes bytes) {
    uint64_t offset = task->summary->patch_size;
    task->summary->patch_size += bytes.size;
    return output_write(task->run, task->output, offset, bytes);
}

static bool write_patch(Task *task) {
    Vcdiff patch;
    bool is_sound = append_to_patch(
        task, vcdiff_start(&patch, task->run->arena, task->copy->disc->files.items[0].info.size));
    for (size_t i = 0; is_sound && i < task->plan->runs.count; i++) {
        const SectorRun *run = &task->plan->runs.items[i];
        for (uint32_t done = 0; is_sound && done < run->count; done += SECTORS_AT_ONCE) {
            SectorRun part = part_of(run, done, SECTORS_AT_ONCE);
            Bytes bytes;
            bool is_full = patch.target_size + BYTES_AT_ONCE > VCDIFF_WINDOW_BYTES;
            is_sound = (!is_full || append_to_patch(task, vcdiff_end_window(&patch))) &&
                       fetch(task, &part, &bytes);
            if (is_sound) {
                run_describe(&part, bytes, &patch);
                note_progress(task, "sectors of the patch", &part);
            }
        }
    }
    return is_sound && append_to_patch(task, vcdiff_end_window(&patch)) &&
           output_close(task->run, task->output);
}

static bool sum_source(Task *task) {
    const LargeFile *source = &task->copy->disc->files.items[0];
    uint8_t *bytes = buffer_extend(&task->buffer, BYTES_AT_ONCE);
    uLong crc = 0;
    for (uint64_t done = 0; done < source->info.size; done += BYTES_AT_ONCE) {
        size_t size = (size_t)MIN(source->info.size - done, BYTES_AT_ONCE);
        if (!large_file_read(task->run, source, done, bytes, size)) {
            return false;
        }
        crc = crc32_z(crc, bytes, size);
    }
    task->summary->source_crc = (uint32_t)crc;
    return true;
}

static void do_task(void *context, size_t number) {
    Task *task = (Task *)context + number;
    task->work(task);
    if (task->show_progress) {
        task->show_progress("", 1, 1);
    }
}

static bool stage_later_files(const DiscCopy *copy, const char *const *paths) {
    Run *run = copy->run;
    for (size_t i = 1; i < copy->disc->files.count; i++) {
        const LargeFile *from = &copy->disc->files.items[i];
        OutputFile *to = output_open(&(Outputs){run}, paths[i]);
        if (!to || !output_copy(run, to, 0, from, 0, from->info.size) || !output_close(run, to)) {
            return false;
        }
    }
    return true;
}

/* Stages all but the first file's content, and gives that file. The sheet is put in place last. */
static OutputFile *stage_image(const DiscCopy *copy, uint32_t growth) {
    Run *run = copy->run;
    const Disc *disc = copy->disc;
    const char **paths = name_files(run->arena, disc, copy->targets.cue_sheet);
    OutputFile *image = output_open(&(Outputs){run}, paths[0]);
    if (!image || !stage_later_files(copy, paths)) {
        return NULL;
    }
    for (size_t i = 0; i < disc->files.count; i++) {
        paths[i] = path_name(paths[i]);
    }
    Buffer sheet = {.arena = run->arena};
    cue_write(&sheet, &disc->sheet, paths, growth);
    return outputs_add(&(Outputs){run}, copy->targets.cue_sheet, buffer_bytes(&sheet)) ? image
                                                                                       : NULL;
}

static void write_files(const DiscCopy *copy, const DiscPlan *plan, DiscSummary *summary) {
    Run *run = copy->run;
    Task tasks[3];
    size_t count = 0;
    if (copy->targets.cue_sheet) {
        tasks[count++] = (Task){write_image, .output = stage_image(copy, plan->growth)};
    }
    if (copy->targets.patch) {
        OutputFile *patch = output_open(&(Outputs){run}, copy->targets.patch);
        tasks[count++] = (Task){write_patch, .output = patch};
        tasks[count++] = (Task){.work = sum_source};
    }
    if (run->diag->error_count) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        tasks[i].run = run_new(run);
        tasks[i].copy = copy;
        tasks[i].plan = plan;
        tasks[i].summary = summary;
        tasks[i].show_progress = i ? NULL : copy->targets.show_progress;
        tasks[i].buffer.arena = tasks[i].run->arena;
    }
    os_run_parallel(count, count, do_task, tasks);
    for (size_t i = 0; i < count; i++) {
        run_absorb(run, tasks[i].run);
    }
}

static const char *time_text(Arena *arena, uint64_t sectors) {
    unsigned seconds = (unsigned)((sectors + SECTORS_PER_SECOND - 1) / SECTORS_PER_SECOND);
    return arena_printf(arena, "%llu sectors (%u:%02u)", (unsigned long long)sectors, seconds / 60,
                        seconds % 60);
}

static bool check_length(Run *run, const Disc *disc, uint64_t growth) {
    uint64_t total = disc->total_sectors + growth;
    Span span = span_of_file(run->arena, disc->path);
    if (total > LIMIT_DISC_SECTORS) {
        diag_report(run->diag, CHECK_LIMIT, span,
                    "the new disc would have %s, and addresses end after %d",
                    time_text(run->arena, total), LIMIT_DISC_SECTORS);
        diag_cure(run->diag, "add less, or add it to fewer levels with #iflev");
    } else if (total > SECTORS_ON_CD_R) {
        diag_report(run->diag, CHECK_DISC_LENGTH, span,
                    "the new disc has %s, more than the 80 minutes of a CD-R",
                    time_text(run->arena, total));
        diag_cure(run->diag, "it is for emulators only; to burn it, add less");
    }
    return !run->diag->error_count;
}

bool disc_copy_finish(DiscCopy *copy, DiscSummary *summary) {
    Run *run = copy->run;
    const Disc *disc = copy->disc;
    const LargeFile *source = &disc->files.items[0];
    DiscReader reader = {run, disc};
    Track track = disc_track(&reader);
    uint32_t end;
    if (!layout_find_end(&track, &disc->volume, &end)) {
        return false;
    }
    uint64_t growth = layout_place(run->arena, &copy->pairs, end);
    if (!check_length(run, disc, growth)) {
        return false;
    }
    *summary = (DiscSummary){.growth = (uint32_t)growth,
                             .moves_tracks = growth && disc->sheet.data_end,
                             .source = source->path,
                             .source_size = source->info.size};
    for (size_t i = 0; i < copy->pairs.count; i++) {
        summary->moved_levels += copy->pairs.items[i].moves;
    }
    DiscPlan plan = {.end = end,
                     .growth = summary->growth,
                     .sector_count = (uint32_t)(source->info.size / RAW_SECTOR_BYTES + growth)};
    if (copy->scratch &&
        plan_runs(run->arena, &copy->tables, &track, &disc->volume, &copy->pairs, &plan) &&
        store_runs(copy, &plan.runs)) {
        write_files(copy, &plan, summary);
    }
    return !run->diag->error_count;
}
