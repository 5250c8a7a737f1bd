#include "io/output.h"

#include "base/path.h"
#include "io/file.h"

#include <errno.h>
#include <stdlib.h>

typedef struct StagedFile {
    const char *name;
    uint32_t name_hash;
    const char *target;
    /* NULL for a device or pipe, which cannot be replaced and is written at the commit. */
    const char *temporary;
    const char *backup;
    bool existed;
    bool is_synced;
    /* It forms a pair with the file before it. */
    bool ends_pair;
    bool is_installed;
    Bytes content;
} StagedFile;

static bool refuse_write(Run *run, const char *path, int error) {
    Span where = span_of_file(run->arena, strcmp(path, "-") == 0 ? "standard output" : path);
    diag_report(run->diag, CHECK_FILE, where, "cannot write: %s", strerror(error));
    diag_cure(run->diag, error == ENOSPC || error == EFBIG ? "make room on the disk"
                         : error == EPIPE
                             ? "let the program that reads it run to the end"
                             : "check that you may write there and that no program holds the file");
    return false;
}

static bool make_folders(Outputs *outputs, const char *folder) {
    Arena *arena = outputs->run->arena;
    if (os_file_info(folder).exists) {
        return true;
    }
    const char *parent = path_folder(arena, folder);
    if (strcmp(parent, folder) == 0 || !make_folders(outputs, parent)) {
        return false;
    }
    if (!os_make_folder(folder)) {
        return errno == EEXIST;
    }
    *ARRAY_PUSH(arena, &outputs->new_folders) = folder;
    return true;
}

static bool write_all(FILE *file, const Bytes *pieces, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].size && fwrite(pieces[i].data, pieces[i].size, 1, file) != 1) {
            return false;
        }
    }
    return fflush(file) == 0;
}

static bool write_file(const StagedFile *staged, const Bytes *pieces, size_t count) {
    FILE *file = os_open(staged->temporary ? staged->temporary : staged->target, "wb");
    if (!file) {
        return false;
    }
    setvbuf(file, NULL, _IONBF, 0);
    if (staged->temporary && staged->existed) {
        os_copy_permissions(staged->target, file);
    }
    bool written = write_all(file, pieces, count) && (!staged->is_synced || os_sync(file));
    int error = errno;
    if (fclose(file) != 0) {
        return false;
    }
    errno = error;
    return written;
}

static uint32_t hash_name(const char *name) {
    uint32_t hash = 0;
    while (*name) {
        hash = hash * 67 + (unsigned char)*name++;
    }
    return hash;
}

static bool may_replace(Outputs *outputs, const char *path, FileInfo info, bool in_place) {
    Run *run = outputs->run;
    for (size_t i = 0; !in_place && info.is_regular && i < run->inputs.count; i++) {
        if (same_file(info, run->inputs.items[i].info)) {
            diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                        "this output is also an input");
            diag_cure(run->diag, "choose another name or folder for the output");
            return false;
        }
    }
    uint32_t hash = hash_name(path);
    for (size_t i = 0; i < outputs->files.count; i++) {
        const StagedFile *other = &outputs->files.items[i];
        if (other->name_hash == hash && strcmp(other->name, path) == 0) {
            diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                        "two outputs have this name");
            diag_cure(run->diag, "give each output a name of its own");
            return false;
        }
    }
    return !info.is_folder || refuse_write(run, path, EISDIR);
}

static StagedFile *add_file(Outputs *outputs, const char *path, FileInfo info) {
    StagedFile *file = ARRAY_PUSH(outputs->run->arena, &outputs->files);
    *file = (StagedFile){
        .name = path, .name_hash = hash_name(path), .target = path, .existed = info.exists};
    return file;
}

static bool write_temporary(Outputs *outputs, StagedFile *file, const Bytes *pieces, size_t count) {
    Arena *arena = outputs->run->arena;
    const char *real = file->existed ? os_real_path(arena, file->name) : NULL;
    file->target = real ? real : file->name;
    file->temporary = arena_printf(arena, "%s" NEW_SUFFIX, file->target);
    return (make_folders(outputs, path_folder(arena, file->name)) &&
            write_file(file, pieces, count)) ||
           refuse_write(outputs->run, file->name, errno);
}

bool outputs_add(Outputs *outputs, const char *path, Bytes content) {
    bool is_standard_output = strcmp(path, "-") == 0;
    FileInfo info = is_standard_output ? (FileInfo){.exists = true} : os_file_info(path);
    if (outputs->run->diag->error_count || !may_replace(outputs, path, info, false)) {
        return false;
    }
    StagedFile *file = add_file(outputs, path, info);
    if (info.exists && !info.is_regular) {
        file->content =
            (Bytes){arena_copy(outputs->run->arena, content.data, content.size), content.size};
        return true;
    }
    return write_temporary(outputs, file, &content, 1);
}

static bool may_replace_in_pair(Outputs *outputs, const char *path, bool in_place) {
    Run *run = outputs->run;
    FileInfo info = os_file_info(path);
    if (info.exists && !info.is_regular && !info.is_folder) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                    "cannot write a level to a device or pipe");
        diag_cure(run->diag, "name an ordinary file");
        return false;
    }
    return may_replace(outputs, path, info, in_place);
}

bool outputs_add_pair(Outputs *outputs, FilePair pair, const Pieces *first, Bytes second,
                      bool in_place) {
    Run *run = outputs->run;
    if (run->diag->error_count || !may_replace_in_pair(outputs, pair.first, in_place) ||
        !may_replace_in_pair(outputs, pair.second, in_place)) {
        return false;
    }
    if (!pair_repair(run->arena, pair)) {
        return refuse_write(run, pair.first, errno);
    }
    StagedFile *file = add_file(outputs, pair.first, os_file_info(pair.first));
    file->is_synced = in_place;
    if (!write_temporary(outputs, file, first->items, first->count)) {
        return false;
    }
    file = add_file(outputs, pair.second, os_file_info(pair.second));
    file->is_synced = in_place;
    file->ends_pair = true;
    return write_temporary(outputs, file, &second, 1);
}

void outputs_absorb(Outputs *outputs, Outputs *other) {
    Arena *arena = outputs->run->arena;
    for (size_t i = 0; i < other->files.count; i++) {
        StagedFile file = other->files.items[i];
        file.name = arena_string(arena, file.name);
        file.target = arena_string(arena, file.target);
        file.temporary = file.temporary ? arena_string(arena, file.temporary) : NULL;
        file.content.data = arena_copy(arena, file.content.data, file.content.size);
        *ARRAY_PUSH(arena, &outputs->files) = file;
    }
    for (size_t i = 0; i < other->new_folders.count; i++) {
        *ARRAY_PUSH(arena, &outputs->new_folders) =
            arena_string(arena, other->new_folders.items[i]);
    }
    *other = (Outputs){.run = other->run};
}

/* The old content keeps a second name until every file is in place. */
static bool install(Arena *arena, StagedFile *file, bool is_last) {
    if (!file->temporary) {
        return strcmp(file->name, "-") == 0 ? write_all(stdout, &file->content, 1)
                                            : write_file(file, &file->content, 1);
    }
    if (file->existed && !is_last) {
        const char *backup = arena_printf(arena, "%s" OLD_SUFFIX, file->target);
        os_remove(backup);
        if (!os_link(file->target, backup) && !os_rename(file->target, backup)) {
            return false;
        }
        file->backup = backup;
    }
    if (file->is_synced) {
        os_sync_folder(path_folder(arena, file->target));
    }
    return os_rename(file->temporary, file->target);
}

/* A pair's second file goes back to its temporary name first, which makes the old pair hold. */
static bool restore(const StagedFile *file) {
    if (file->is_installed && file->ends_pair && !os_rename(file->target, file->temporary)) {
        return false;
    }
    if (file->backup) {
        return os_rename(file->backup, file->target);
    }
    return !file->is_installed || file->existed || file->ends_pair || os_remove(file->target);
}

static void remove_leftovers(const StagedFile *file) {
    if (file->backup) {
        os_remove(file->backup);
    }
    if (file->temporary) {
        os_remove(file->temporary);
    }
}

static int compare_lengths(const void *left, const void *right) {
    size_t a = strlen(*(const char *const *)left);
    size_t b = strlen(*(const char *const *)right);
    return (a < b) - (a > b);
}

/* What cannot be put back keeps all its names, so nothing is lost. */
static void undo(Outputs *outputs) {
    for (size_t end = outputs->files.count; end > 0;) {
        const StagedFile *last = &outputs->files.items[end - 1];
        const StagedFile *first = last - last->ends_pair;
        if (restore(last) && (first == last || restore(first))) {
            remove_leftovers(first);
            remove_leftovers(last);
        } else {
            diag_note(
                outputs->run->diag, (Span){0},
                "'%s' could not be put back; what it held is in the file ending in " OLD_SUFFIX,
                first->name);
        }
        end = (size_t)(first - outputs->files.items);
    }
    StringList *folders = &outputs->new_folders;
    if (folders->count) {
        qsort(folders->items, folders->count, sizeof *folders->items, compare_lengths);
    }
    for (size_t i = 0; i < folders->count; i++) {
        os_remove_folder(folders->items[i]);
    }
}

static void remove_backups(Outputs *outputs) {
    Run *run = outputs->run;
    for (size_t i = 0; i < outputs->files.count; i++) {
        const char *backup = outputs->files.items[i].backup;
        if (backup && !os_remove(backup)) {
            diag_report_as(run->diag, SEVERITY_NOTE, CHECK_FILE, span_of_file(run->arena, backup),
                           "cannot remove this copy of the old content: %s", strerror(errno));
            diag_cure(run->diag, "delete it");
        }
    }
}

bool outputs_commit(Outputs *outputs) {
    Run *run = outputs->run;
    size_t count = outputs->files.count;
    for (size_t i = 0; !run->diag->error_count && i < count; i++) {
        StagedFile *file = &outputs->files.items[i];
        file->is_installed =
            install(run->arena, file, i + 1 == count) || refuse_write(run, file->name, errno);
    }
    if (run->diag->error_count) {
        undo(outputs);
    } else {
        remove_backups(outputs);
    }
    *outputs = (Outputs){.run = run};
    return !run->diag->error_count;
}
