/* Files and folders on Windows and POSIX. Paths are UTF-8; a failure sets errno. */
#ifndef CRASHSPR_BASE_OS_FILES_H
#define CRASHSPR_BASE_OS_FILES_H

#include "base/arena.h"
#include "base/bytes.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    bool exists;
    bool is_folder;
    bool is_regular;
    /* Marked so for everyone, whatever the superuser could do. */
    bool is_read_only;
    uint64_t size;
    /* In the system's own unit. */
    uint64_t modified;
    /* Together these identify the file, by whatever name it was reached. Number 0 is unknown. */
    uint64_t device;
    uint64_t number;
} FileInfo;

static inline bool same_file(FileInfo a, FileInfo b) {
    return a.number && a.device == b.device && a.number == b.number;
}

/* Whether nothing shows that the file was written, replaced, made or removed in between. */
static inline bool same_version(FileInfo a, FileInfo b) {
    return a.exists == b.exists && a.device == b.device && a.number == b.number &&
           a.size == b.size && a.modified == b.modified;
}

bool os_is_separator(char c);
bool os_is_absolute(const char *path);
FileInfo os_file_info(const char *path);
/* The absolute path with links followed, or NULL if there is no such file. */
const char *os_real_path(Arena *arena, const char *path);
/* What a symbolic link says, or NULL if this is none. */
const char *os_link_target(Arena *arena, const char *path);
/* False if this user is denied the writing of a file that exists. */
bool os_may_write(const char *path);
/* Adds the names in a folder, without "." and "..", in no particular order. */
bool os_list_folder(Arena *arena, const char *path, StringList *names);

/* A read-only view of a file. Fails unless the file has exactly `size` bytes, and some. */
bool os_map(const char *path, size_t size, Bytes *view);
void os_unmap(Bytes view);

FILE *os_open(const char *path, const char *mode);

/* An open file without a buffer. Threads may read and write it at once, each at its own offset. */
typedef intptr_t OsFile;
enum { OS_NO_FILE = -1 };
/* In place of an offset: where the last read ended, which is all that a pipe allows. */
#define OS_ONWARD UINT64_MAX

OsFile os_open_to_read(const char *path);
/* To read and write. Fails with EEXIST if the name is taken, even by a link. */
OsFile os_create(const char *path);
/* `*got` is less than `size` only at the end of the file. */
bool os_read(OsFile file, uint64_t offset, void *to, size_t size, size_t *got);
bool os_write(OsFile file, uint64_t offset, Bytes bytes);
/* Has the system copy as much as it will without our memory, and returns how much that was. */
uint64_t os_copy(OsFile to, uint64_t to_offset, OsFile from, uint64_t from_offset, uint64_t size);
/* Two hints. The file is going to be at least this large, and this part is going to be synced. */
void os_reserve(OsFile file, uint64_t size);
void os_start_sync(OsFile file, uint64_t offset, uint64_t size);
/* Returns once the file's content is on the disk. */
bool os_sync(OsFile file);
bool os_close(OsFile file);
/* Gives `file` the permissions of the file at `path`. */
void os_copy_permissions(const char *path, OsFile file);

/* Replaces `to` in one step if it exists. */
bool os_rename(const char *from, const char *to);
/* A second name for a file. Not every file system has them. */
bool os_link(const char *existing, const char *name);
bool os_remove(const char *path);
bool os_make_folder(const char *path);
bool os_remove_folder(const char *path);
/* Returns once the renames made in a folder are on the disk, where the system can tell. */
void os_sync_folder(const char *path);
/* Waits until nobody holds the folder, this process included, and then holds it. Gives OS_NO_FILE
 * where the file system has no locks. The same thread unlocks it. */
OsFile os_lock_folder(const char *path);
void os_unlock_folder(OsFile lock);

#endif
