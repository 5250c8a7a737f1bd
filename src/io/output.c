#include "io/output.h"

#include "base/path.h"
#include "io/inputs.h"
#include "io/staging.h"

#include <errno.h>

static bool refuse(Run *run, const char *path, const char *fault, const char *cure) {
    Span where = span_of_file(run->arena, strcmp(path, "-") == 0 ? "standard output" : path);
    diag_report(run->diag, CHECK_FILE, where, "%s", fault);
    diag_cure(run->diag, "%s", cure);
    return false;
}

static bool refuse_write(Run *run, const char *path, int error) {
    return refuse(run, path, arena_printf(run->arena, "cannot write: %s", strerror(error)),
                  error == ENOSPC || error == EFBIG ? "make room on the disk"
                  : error == EPIPE                  ? "let the program that reads it run to the end"
                  : error == ENAMETOOLONG           ? "choose a shorter name"
                  : error == EISDIR                 ? "name a file, not a folder"
                  : error == ELOOP
                      ? "make the link lead to a file"
                      : "check that you may write there and that no program holds the file");
}

static bool refuse_to_stage(Run *run, const char *path, int error) {
    return error == EEXIST ? refuse(run, path, "two outputs have this name",
                                    "give each output a name of its own")
                           : refuse_write(run, path, error);
}

static bool is_no_input(Run *run, const char *path, FileInfo info) {
    return !inputs_have(run->inputs, info) ||
           refuse(run, path, "this output is also an input",
                  "choose another name or folder for the output");
}

static bool is_device(FileInfo info) {
    return info.exists && !info.is_regular && !info.is_folder;
}

static bool may_replace(Run *run, const char *path, const char *target, FileInfo info,
                        bool in_place) {
    if (info.is_folder || !*path_name(path)) {
        return refuse_write(run, path, EISDIR);
    }
    if (is_device(info) || strcmp(path, "-") == 0) {
        return refuse(run, path, "cannot write a level, disc or patch to a device or pipe",
                      "name an ordinary file");
    }
    if (!in_place && !is_no_input(run, path, info)) {
        return false;
    }
    if (info.exists && (info.is_read_only || !os_may_write(target))) {
        diag_report(run->diag, CHECK_READ_ONLY, span_of_file(run->arena, path),
                    "this file is read-only, so it is not replaced");
        diag_cure(run->diag, "make it writable, or name another output with -o");
        return false;
    }
    return true;
}

typedef enum { AS_OUTPUT, IN_PLACE, AS_SCRATCH } Purpose;

static OutputFile *stage(Run *run, const char *path, Purpose purpose) {
    if (run->diag->error_count) {
        return NULL;
    }
    Arena scratch = {0};
    OutputFile *file = NULL;
    FileInfo info = os_file_info(path);
    const char *target = path_resolve(&scratch, path);
    info = info.exists || !target ? info : os_file_info(target);
    if (!target) {
        refuse_write(run, path, ELOOP);
    } else if (purpose == AS_SCRATCH || may_replace(run, path, target, info, purpose == IN_PLACE)) {
        file = staging_create(run->staging, path, target, purpose == AS_SCRATCH);
        if (!file) {
            refuse_to_stage(run, path, errno);
        }
    }
    if (file && info.is_regular) {
        file->is_in_place = purpose == IN_PLACE;
        os_copy_permissions(target, file->handle);
    }
    arena_free(&scratch);
    return file;
}

OutputFile *output_open(Outputs *outputs, const char *path) {
    return stage(outputs->run, path, AS_OUTPUT);
}

OutputFile *output_open_scratch(Outputs *outputs, const char *beside) {
    return stage(outputs->run, beside, AS_SCRATCH);
}

void output_reserve(OutputFile *file, uint64_t size) {
    enum { SMALLEST_GAIN = 1 << 20 };
    if (size >= SMALLEST_GAIN) {
        os_reserve(file->handle, size);
    }
}

/* What is to be synced goes in slices, so that the disk works on one while the next is copied. */
bool output_write(Run *run, OutputFile *file, uint64_t offset, Bytes bytes) {
    enum { SLICE = 2 << 20 };
    for (size_t done = 0, step; done < bytes.size; done += step) {
        step = MIN(bytes.size - done, SLICE - (size_t)((offset + done) % SLICE));
        if (!os_write(file->handle, offset + done, (Bytes){bytes.data + done, step})) {
            return refuse_write(run, file->name, errno);
        }
        uint64_t end = offset + done + step;
        if (file->is_in_place && end % SLICE == 0) {
            os_start_sync(file->handle, end - SLICE, SLICE);
        }
    }
    return true;
}

bool output_copy(Run *run, OutputFile *file, uint64_t offset, const LargeFile *from,
                 uint64_t from_offset, uint64_t size) {
    enum { STEP = 512 << 10 };
    uint64_t done = os_copy(file->handle, offset, from->handle, from_offset, size);
    Arena scratch = {0};
    uint8_t *buffer = arena_alloc(&scratch, (size_t)MIN(size - done, STEP), 1);
    bool is_sound = true;
    for (; is_sound && done < size; done += STEP) {
        size_t step = (size_t)MIN(size - done, STEP);
        is_sound = large_file_read(run, from, from_offset + done, buffer, step) &&
                   output_write(run, file, offset + done, (Bytes){buffer, step});
    }
    arena_free(&scratch);
    return is_sound;
}

bool output_read(Run *run, OutputFile *file, uint64_t offset, void *to, size_t size) {
    return large_file_read(run, &(LargeFile){file->name, .handle = file->handle}, offset, to, size);
}

bool output_close(Run *run, OutputFile *file) {
    bool needs_sync = file->is_in_place && file->handle != OS_NO_FILE;
    return ((!needs_sync || os_sync(file->handle)) && staging_close(run->staging, file)) ||
           refuse_write(run, file->name, errno);
}

static OutputFile *stage_whole(Run *run, const char *path, Purpose purpose, const Bytes *pieces,
                               size_t count) {
    OutputFile *file = stage(run, path, purpose);
    if (!file) {
        return NULL;
    }
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].size;
    }
    output_reserve(file, size);
    uint64_t offset = 0;
    for (size_t i = 0; i < count; offset += pieces[i++].size) {
        if (!output_write(run, file, offset, pieces[i])) {
            return NULL;
        }
    }
    return output_close(run, file) ? file : NULL;
}

bool outputs_add(Outputs *outputs, const char *path, Bytes content) {
    Run *run = outputs->run;
    if (strcmp(path, "-") != 0 && !is_device(os_file_info(path))) {
        return stage_whole(run, path, AS_OUTPUT, &content, 1) != NULL;
    }
    return !run->diag->error_count &&
           (staging_add_device(run->staging, path, content) || refuse_to_stage(run, path, errno));
}

bool outputs_add_pair(Outputs *outputs, FilePair pair, const Pieces *first, Bytes second,
                      bool in_place) {
    Run *run = outputs->run;
    Purpose purpose = in_place ? IN_PLACE : AS_OUTPUT;
    OutputFile *leader = stage_whole(run, pair.first, purpose, first->items, first->count);
    OutputFile *follower = stage_whole(run, pair.second, purpose, &second, 1);
    if (leader && follower) {
        staging_lock(run->staging);
        leader->second = follower;
        follower->is_second = true;
        staging_unlock(run->staging);
    }
    return leader && follower;
}

static bool write_device(const OutputFile *file) {
    FILE *stream = strcmp(file->name, "-") == 0 ? stdout : os_open(file->name, "wb");
    if (!stream) {
        return false;
    }
    Bytes content = file->content;
    bool is_written =
        (!content.size || fwrite(content.data, content.size, 1, stream) == 1) && !fflush(stream);
    return (stream == stdout || fclose(stream) == 0) && is_written;
}

static bool keep_old(Run *run, OutputFile *file) {
    const char *backup = arena_printf(run->arena, "%s" OLD_SUFFIX, file->target);
    return staging_keep_old(run->staging, file, backup) || refuse_write(run, file->name, errno);
}

static bool install(Run *run, OutputFile *file) {
    return staging_install(run->staging, file) || refuse_write(run, file->name, errno);
}

static void sync_folders(Run *run, const OutputFile *first) {
    const char *one = path_folder(run->arena, first->target);
    const char *other = path_folder(run->arena, first->second->target);
    if (first->is_in_place) {
        os_sync_folder(one);
    }
    if (first->is_in_place && strcmp(one, other) != 0) {
        os_sync_folder(other);
    }
}

static bool write_journal(Run *run, OutputFile *first) {
    const char *journal = arena_printf(run->arena, "%s" JOURNAL_SUFFIX, first->target);
    FilePair fresh = {first->temporary, first->second->temporary};
    staging_lock(run->staging);
    first->journal = journal;
    bool is_written = pair_write_journal(run->arena, journal, fresh);
    staging_unlock(run->staging);
    return is_written || refuse_write(run, first->name, errno);
}

static void install_pair(Run *run, OutputFile *first) {
    OutputFile *second = first->second;
    if (!pair_repair(run, (FilePair){first->target, second->target})) {
        return;
    }
    bool replaces = os_file_info(first->target).exists || os_file_info(second->target).exists;
    if (replaces && !(write_journal(run, first) && keep_old(run, first) && keep_old(run, second))) {
        return;
    }
    sync_folders(run, first);
    if (install(run, first) && install(run, second)) {
        sync_folders(run, first);
    }
}

/* A file may have been read after the output that would replace it was staged. */
static void prepare(Run *run, OutputFiles files) {
    StringList folders = {0};
    for (size_t i = 0; !run->diag->error_count && i < files.count; i++) {
        OutputFile *file = files.items[i];
        if (!file->target || !output_close(run, file) ||
            (!file->is_in_place && !is_no_input(run, file->name, os_file_info(file->target)))) {
            continue;
        }
        const char *folder = path_folder(run->arena, file->target);
        if (!folders.count || strcmp(folders.items[folders.count - 1], folder) != 0) {
            *ARRAY_PUSH(run->arena, &folders) = folder;
        }
    }
    if (folders.count && !run->diag->error_count) {
        staging_hold(run->staging, folders);
    }
}

/* What has gone to a device cannot be undone, so the files come first. */
static void install_all(Run *run, OutputFiles files) {
    for (size_t i = 0; !run->diag->error_count && i < files.count; i++) {
        OutputFile *file = files.items[i];
        if (file->second) {
            install_pair(run, file);
        } else if (file->target && !file->is_second && keep_old(run, file)) {
            install(run, file);
        }
    }
    for (size_t i = 0; !run->diag->error_count && i < files.count; i++) {
        if (!files.items[i]->temporary && !write_device(files.items[i])) {
            refuse_write(run, files.items[i]->name, errno);
        }
    }
}

static void report_leftovers(Run *run, OutputFiles files, bool is_done) {
    for (size_t i = 0; i < files.count; i++) {
        const OutputFile *file = files.items[i];
        if (file->is_stranded) {
            diag_note(
                run->diag, (Span){0},
                "'%s' could not be put back; what it held is in the file ending in " OLD_SUFFIX,
                file->name);
        } else if (is_done && file->backup) {
            diag_report_as(run->diag, SEVERITY_NOTE, CHECK_FILE,
                           span_of_file(run->arena, file->backup),
                           "cannot remove this copy of the old content");
            diag_cure(run->diag, "delete it");
        }
    }
}

bool outputs_commit(Outputs *outputs) {
    Run *run = outputs->run;
    OutputFiles files = staging_files(run->staging);
    prepare(run, files);
    install_all(run, files);
    bool is_done = !run->diag->error_count;
    if (is_done) {
        staging_finish(run->staging);
    } else {
        staging_undo(run->staging);
    }
    report_leftovers(run, files, is_done);
    staging_reset(run->staging);
    inputs_expire(run->inputs);
    return is_done;
}
