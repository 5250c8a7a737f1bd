/* All that differs between Windows and POSIX. Paths are UTF-8; a failure sets errno. */
#ifndef CRASHSPR_BASE_OS_H
#define CRASHSPR_BASE_OS_H

#include "base/arena.h"
#include "base/bytes.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    bool exists;
    bool is_folder;
    bool is_regular;
    uint64_t size;
    /* Together these identify the file, by whatever name it was reached. */
    uint64_t device;
    uint64_t number;
} FileInfo;

/* Makes the standard streams binary, turns fatal write signals into errors, and gives the
 * arguments in UTF-8 with wildcards expanded. */
char **os_start(Arena *arena, int *argc, char **argv);
bool os_is_terminal(FILE *stream);

/* Zeroed memory in the processor's large pages where the system offers them, since one page fault
 * for every 4 kB costs as much as compiling. NULL if there is none left. */
enum { OS_LARGE_PAGE = 2 << 20 };
void *os_allocate_large(size_t size);
void os_free_large(void *memory, size_t size);

bool os_is_separator(char c);
bool os_is_absolute(const char *path);
FileInfo os_file_info(const char *path);
/* The absolute path with links followed, or NULL if there is no such file. */
const char *os_real_path(Arena *arena, const char *path);
/* Adds the names in a folder, without "." and "..", in no particular order. */
bool os_list_folder(Arena *arena, const char *path, StringList *names);

/* A read-only view of a file. Fails unless the file has exactly `size` bytes, and some. */
bool os_map(const char *path, size_t size, Bytes *view);
void os_unmap(Bytes view);

FILE *os_open(const char *path, const char *mode);
/* Returns once the file's content is on the disk. */
bool os_sync(FILE *file);
/* Gives `file` the permissions of the file at `path`. */
void os_copy_permissions(const char *path, FILE *file);
/* Replaces `to` in one step if it exists. */
bool os_rename(const char *from, const char *to);
/* A second name for a file. Not every file system has them. */
bool os_link(const char *existing, const char *name);
bool os_remove(const char *path);
bool os_make_folder(const char *path);
bool os_remove_folder(const char *path);
/* Returns once the renames made in a folder are on the disk, where the system can tell. */
void os_sync_folder(const char *path);
/* Waits until no other process holds the folder, then holds it until this one ends. Call it once
 * for a folder. Where the file system has no locks it does nothing. */
void os_hold_folder(const char *path);

/* Calls `work` once for each number below `count`, in rising order of starting, on as many
 * threads as there are cores but at most `most_threads`. Returns when all calls have. */
void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t number),
                     void *context);

#endif
