#include "io/staging.h"

#include "base/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

#define NEW_SUFFIX ".crashspr-new"

/* Each takes a file descriptor. Runs that write the same folders still meet at the first. */
enum { MOST_FOLDER_LOCKS = 100 };

typedef struct {
    const char *path;
    FileInfo info;
    OsFile lock;
} HeldFolder;

struct Staging {
    OsMutex *mutex;
    Arena arena;
    /* ".crashspr-new-HOST-", and that with the process and the time. */
    const char *host_suffix;
    const char *suffix;
    OutputFiles files;
    StringList devices;
    /* Each comes after its parent. */
    StringList new_folders;
    ARRAY_OF(HeldFolder) held;
    bool has_ended;
};

Staging *staging_new(Arena *arena) {
    Staging *staging = ARENA_NEW(arena, Staging, 1);
    staging->mutex = os_mutex_new(arena);
    return staging;
}

void staging_free(Staging *staging) {
    staging_undo(staging);
    staging_reset(staging);
    os_mutex_free(staging->mutex);
}

void staging_lock(Staging *staging) {
    os_mutex_lock(staging->mutex);
}

void staging_unlock(Staging *staging) {
    int error = errno;
    os_mutex_unlock(staging->mutex);
    errno = error;
}

/* A process's number means something only on its own machine, and is given out again. */
static void choose_suffix(Staging *staging) {
    if (!staging->suffix) {
        Arena *arena = &staging->arena;
        const char *host = os_host_name(arena);
        uLong digest = crc32(0, (const Bytef *)host, (uInt)strlen(host));
        staging->host_suffix = arena_printf(arena, NEW_SUFFIX "-%06lx-", digest & 0xFFFFFF);
        staging->suffix = arena_printf(arena, "%s%" PRIu32 "-%04" PRIx64, staging->host_suffix,
                                       os_process(), os_milliseconds() & 0xFFFF);
    }
}

static bool make_folders(Staging *staging, const char *folder) {
    Arena *arena = &staging->arena;
    if (os_file_info(folder).exists) {
        return true;
    }
    const char *parent = path_folder(arena, folder);
    if (strcmp(parent, folder) == 0 || !make_folders(staging, parent)) {
        return false;
    }
    if (!os_make_folder(folder)) {
        return errno == EEXIST;
    }
    *ARRAY_PUSH(arena, &staging->new_folders) = folder;
    return true;
}

static OutputFile *add_file(Staging *staging, const char *name) {
    OutputFile *file = ARENA_NEW(&staging->arena, OutputFile, 1);
    *file = (OutputFile){.name = arena_string(&staging->arena, name), .handle = OS_NO_FILE};
    *ARRAY_PUSH(&staging->arena, &staging->files) = file;
    return file;
}

OutputFile *staging_create(Staging *staging, const char *name, const char *target,
                           bool is_scratch) {
    Arena *arena = &staging->arena;
    staging_lock(staging);
    choose_suffix(staging);
    const char *temporary =
        is_scratch ? arena_printf(arena, "%s%s-%zu", target, staging->suffix, staging->files.count)
                   : arena_printf(arena, "%s%s", target, staging->suffix);
    OsFile handle = make_folders(staging, path_folder(arena, target)) &&
                            make_folders(staging, path_folder(arena, name))
                        ? os_create(temporary)
                        : OS_NO_FILE;
    OutputFile *file = handle == OS_NO_FILE ? NULL : add_file(staging, name);
    if (file) {
        file->target = is_scratch ? NULL : arena_string(arena, target);
        file->temporary = temporary;
        file->handle = handle;
    }
    staging_unlock(staging);
    return file;
}

bool staging_add_device(Staging *staging, const char *name, Bytes content) {
    staging_lock(staging);
    bool is_new = true;
    for (size_t i = 0; i < staging->devices.count; i++) {
        is_new &= strcmp(staging->devices.items[i], name) != 0;
    }
    if (is_new) {
        OutputFile *file = add_file(staging, name);
        file->content =
            (Bytes){arena_copy(&staging->arena, content.data, content.size), content.size};
        *ARRAY_PUSH(&staging->arena, &staging->devices) = file->name;
    }
    staging_unlock(staging);
    errno = EEXIST;
    return is_new;
}

bool staging_close(Staging *staging, OutputFile *file) {
    staging_lock(staging);
    OsFile handle = file->handle;
    file->handle = OS_NO_FILE;
    staging_unlock(staging);
    return handle == OS_NO_FILE || os_close(handle);
}

OutputFiles staging_files(const Staging *staging) {
    return staging->files;
}

static void sweep(const Staging *staging, const char *folder) {
    Arena scratch = {0};
    StringList names = {0};
    os_list_folder(&scratch, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *suffix = strstr(names.items[i], staging->host_suffix);
        uint32_t process =
            suffix ? (uint32_t)strtoul(suffix + strlen(staging->host_suffix), NULL, 10) : 0;
        if (process && process != os_process() && os_process_has_ended(process)) {
            os_remove(path_join(&scratch, folder, names.items[i]));
        }
    }
    arena_free(&scratch);
}

static int compare_folders(const void *left, const void *right) {
    const FileInfo *a = &((const HeldFolder *)left)->info;
    const FileInfo *b = &((const HeldFolder *)right)->info;
    return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                  : (a->number > b->number) - (a->number < b->number);
}

static bool is_held(const Staging *staging, const HeldFolder *folder) {
    for (size_t i = 0; i < staging->held.count; i++) {
        if (compare_folders(&staging->held.items[i], folder) == 0) {
            return true;
        }
    }
    return false;
}

/* All runs lock in one order, so no two wait for each other. */
void staging_hold(Staging *staging, StringList folders) {
    staging_lock(staging);
    choose_suffix(staging);
    HeldFolder *sorted = ARENA_NEW(&staging->arena, HeldFolder, folders.count);
    ARRAY_RESERVE(&staging->arena, &staging->held, MOST_FOLDER_LOCKS);
    staging_unlock(staging);
    for (size_t i = 0; i < folders.count; i++) {
        sorted[i] = (HeldFolder){folders.items[i], os_file_info(folders.items[i]), OS_NO_FILE};
    }
    qsort(sorted, folders.count, sizeof *sorted, compare_folders);
    for (size_t i = 0; i < folders.count; i++) {
        HeldFolder *folder = &sorted[i];
        if ((i && compare_folders(folder - 1, folder) == 0) || is_held(staging, folder)) {
            continue;
        }
        if (staging->held.count < MOST_FOLDER_LOCKS) {
            folder->lock = os_lock_folder(folder->path);
            staging->held.items[staging->held.count++] = *folder;
        }
        sweep(staging, folder->path);
    }
}

void staging_await(const Staging *staging, const char *folder) {
    OsFile lock = staging->held.count ? OS_NO_FILE : os_lock_folder(folder);
    if (lock != OS_NO_FILE) {
        os_unlock_folder(lock);
    }
}

bool staging_keep_old(Staging *staging, OutputFile *file, const char *backup) {
    bool exists = os_file_info(file->target).exists;
    bool was_left = os_file_info(backup).exists;
    if (!exists && !was_left) {
        return true;
    }
    if (exists && was_left) {
        os_remove(backup);
    }
    staging_lock(staging);
    /* Without hard links, a killed run may have left the old content under that name alone. */
    bool is_kept = !exists || os_link(file->target, backup) || os_rename(file->target, backup);
    file->backup = is_kept ? backup : NULL;
    staging_unlock(staging);
    return is_kept;
}

bool staging_install(Staging *staging, OutputFile *file) {
    staging_lock(staging);
    file->is_installed = os_rename(file->temporary, file->target);
    staging_unlock(staging);
    return file->is_installed;
}

static void remove_temporary(Staging *staging, OutputFile *file) {
    staging_close(staging, file);
    if (file->temporary && !file->is_installed) {
        os_remove(file->temporary);
    }
}

static void remove_backup(OutputFile *file) {
    if (file->backup && os_remove(file->backup)) {
        file->backup = NULL;
    }
}

void staging_finish(Staging *staging) {
    staging_lock(staging);
    for (size_t i = 0; i < staging->files.count; i++) {
        remove_temporary(staging, staging->files.items[i]);
        remove_backup(staging->files.items[i]);
    }
    for (size_t i = 0; i < staging->files.count; i++) {
        const OutputFile *file = staging->files.items[i];
        if (file->journal && !file->backup && !file->second->backup) {
            os_remove(file->journal);
        }
    }
    staging->has_ended = true;
    staging_unlock(staging);
}

/* Renaming a file to another name of its own does nothing, so that name is removed too. */
static bool restore(OutputFile *file) {
    if (!file->backup) {
        return !file->is_installed || os_remove(file->target);
    }
    if (!os_rename(file->backup, file->target)) {
        return false;
    }
    if (!file->is_installed) {
        os_remove(file->backup);
    }
    file->backup = NULL;
    return true;
}

/* What cannot be put back keeps its old content and its journal, so nothing is lost. This takes no
 * memory, since it also runs when there is none left. */
void staging_undo(Staging *staging) {
    staging_lock(staging);
    for (size_t i = staging->has_ended ? 0 : staging->files.count; i-- > 0;) {
        OutputFile *file = staging->files.items[i];
        remove_temporary(staging, file);
        if (!file->is_second) {
            file->is_stranded = (file->second && !restore(file->second)) || !restore(file);
        }
        if (file->journal && !file->is_stranded) {
            os_remove(file->journal);
        }
    }
    for (size_t i = staging->has_ended ? 0 : staging->new_folders.count; i-- > 0;) {
        os_remove_folder(staging->new_folders.items[i]);
    }
    staging->has_ended = true;
    staging_unlock(staging);
}

void staging_reset(Staging *staging) {
    staging_lock(staging);
    for (size_t i = 0; i < staging->held.count; i++) {
        if (staging->held.items[i].lock != OS_NO_FILE) {
            os_unlock_folder(staging->held.items[i].lock);
        }
    }
    arena_free(&staging->arena);
    memset(&staging->arena, 0, sizeof *staging - offsetof(Staging, arena));
    staging_unlock(staging);
}

void staging_abandon(void *staging) {
    staging_lock(staging);
    staging_undo(staging);
}
