/* All that differs between Windows and POSIX: the process here, and files in base/os_files.h. */
#ifndef CRASHSPR_BASE_OS_H
#define CRASHSPR_BASE_OS_H

#include "base/os_files.h"

/* Makes the standard streams binary, turns fatal write signals into errors, and gives the
 * arguments in UTF-8 with wildcards expanded. */
char **os_start(Arena *arena, int *argc, char **argv);
bool os_is_terminal(FILE *stream);

/* Replaces UTF-16 text by UTF-8 that a NUL follows. Returns false if the text is damaged. */
bool os_from_utf16(Arena *arena, bool is_big_endian, Bytes *text);

typedef struct {
    /* Runs at exit(), and on another thread at Ctrl-C, SIGTERM or the closing of the terminal. */
    void (*clean_up)(void *context);
    void *context;
    /* Ctrl-C then ends the program with status 0. */
    bool interrupt_is_success;
} OsEnding;

/* Call it once, before any thread starts. The arena and the context must never be freed. */
void os_prepare_ending(Arena *arena, OsEnding how);

uint32_t os_process(void);
bool os_process_has_ended(uint32_t process);
const char *os_host_name(Arena *arena);

/* From some fixed moment. */
uint64_t os_milliseconds(void);
void os_sleep(unsigned milliseconds);

/* The thread that holds a mutex may lock it again. */
typedef struct OsMutex OsMutex;
OsMutex *os_mutex_new(Arena *arena);
void os_mutex_free(OsMutex *mutex);
void os_mutex_lock(OsMutex *mutex);
void os_mutex_unlock(OsMutex *mutex);

/* Calls `work` once for each number below `count`, in rising order of starting, on as many
 * threads as there are cores but at most `most_threads`. Returns when all calls have. */
void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t number),
                     void *context);

#endif
