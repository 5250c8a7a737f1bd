/* What the two files for Windows share. */
#ifndef CRASHSPR_BASE_OS_WINDOWS_H
#define CRASHSPR_BASE_OS_WINDOWS_H

#include "base/arena.h"

#include <stdint.h>
#include <windows.h>

static inline HANDLE windows_handle(intptr_t number) {
    return (union {
               intptr_t number;
               HANDLE handle;
           }){number}
        .handle;
}

/* UTF-16 to UTF-8. */
static inline char *windows_narrow(Arena *arena, const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *result = arena_alloc(arena, (size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, result, size, NULL, NULL);
    return result;
}

#endif
