#include "base/os.h"

#include "base/os_jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <string.h>
#include <windows.h>

/* The C runtime's own splitting of the command line, which can expand wildcards. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand, int *startup);

enum { LONGEST_PATH = 4096 };

typedef struct {
    wchar_t text[LONGEST_PATH];
} WidePath;

/* A path that does not convert becomes empty, which every call then refuses. */
static const wchar_t *widen(const char *path, WidePath *wide) {
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, LONGEST_PATH)) {
        wide->text[0] = 0;
    }
    return wide->text;
}

#define WIDE(path) widen(path, &(WidePath){{0}})

static char *narrow(Arena *arena, const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *result = arena_alloc(arena, (size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, result, size, NULL, NULL);
    return result;
}

static bool with_errno(BOOL succeeded) {
    switch (succeeded ? ERROR_SUCCESS : GetLastError()) {
    case ERROR_SUCCESS:
        break;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EBUSY;
        break;
    default:
        errno = EACCES;
    }
    return succeeded;
}

static HANDLE handle_of(FILE *file) {
    return (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr)
}

char **os_start(Arena *arena, int *argc, char **argv) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    wchar_t **arguments;
    wchar_t **environment;
    int startup = 0;
    if (__wgetmainargs(argc, &arguments, &environment, 1, &startup) < 0) {
        return argv;
    }
    argv = ARENA_NEW(arena, char *, (size_t)*argc + 1);
    for (int i = 0; i < *argc; i++) {
        argv[i] = narrow(arena, arguments[i]);
    }
    return argv;
}

bool os_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void *os_allocate_large(size_t size) {
    return VirtualAlloc(NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
}

void os_free_large(void *memory, size_t size) {
    (void)size;
    VirtualFree(memory, 0, MEM_RELEASE);
}

bool os_is_separator(char c) {
    return c == '/' || c == '\\';
}

bool os_is_absolute(const char *path) {
    return os_is_separator(path[0]) || (path[0] && path[1] == ':');
}

FileInfo os_file_info(const char *path) {
    HANDLE file = CreateFileW(WIDE(path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!with_errno(file != INVALID_HANDLE_VALUE)) {
        return (FileInfo){0};
    }
    FileInfo info = {.exists = true};
    BY_HANDLE_FILE_INFORMATION details;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &details)) {
        info.is_folder = details.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        info.is_regular = !info.is_folder;
        info.size = (uint64_t)details.nFileSizeHigh << 32 | details.nFileSizeLow;
        info.device = details.dwVolumeSerialNumber;
        info.number = (uint64_t)details.nFileIndexHigh << 32 | details.nFileIndexLow;
    }
    CloseHandle(file);
    return info;
}

const char *os_real_path(Arena *arena, const char *path) {
    WidePath full;
    DWORD length = GetFullPathNameW(WIDE(path), LONGEST_PATH, full.text, NULL);
    bool found = length > 0 && length < LONGEST_PATH && os_file_info(path).exists;
    return found ? narrow(arena, full.text) : NULL;
}

bool os_list_folder(Arena *arena, const char *path, StringList *names) {
    WIN32_FIND_DATAW item;
    HANDLE search = FindFirstFileW(WIDE(arena_printf(arena, "%s\\*", path)), &item);
    if (!with_errno(search != INVALID_HANDLE_VALUE)) {
        return false;
    }
    do {
        if (wcscmp(item.cFileName, L".") != 0 && wcscmp(item.cFileName, L"..") != 0) {
            *ARRAY_PUSH(arena, names) = narrow(arena, item.cFileName);
        }
    } while (FindNextFileW(search, &item));
    FindClose(search);
    return true;
}

bool os_map(const char *path, size_t size, Bytes *view) {
    HANDLE file = CreateFileW(WIDE(path), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (!with_errno(file != INVALID_HANDLE_VALUE)) {
        return false;
    }
    LARGE_INTEGER length;
    bool has_size = GetFileSizeEx(file, &length) && (uint64_t)length.QuadPart == size;
    HANDLE mapping = has_size ? CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
    *view = (Bytes){mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL, size};
    if (mapping) {
        CloseHandle(mapping);
    }
    CloseHandle(file);
    return view->data != NULL;
}

void os_unmap(Bytes view) {
    UnmapViewOfFile(view.data);
}

FILE *os_open(const char *path, const char *mode) {
    return _wfopen(WIDE(path), WIDE(mode));
}

bool os_sync(FILE *file) {
    return fflush(file) == 0 && with_errno(FlushFileBuffers(handle_of(file)));
}

/* A new file takes its folder's permissions, as Windows users expect. */
void os_copy_permissions(const char *path, FILE *file) {
    (void)path;
    (void)file;
}

bool os_rename(const char *from, const char *to) {
    return with_errno(MoveFileExW(WIDE(from), WIDE(to), MOVEFILE_REPLACE_EXISTING));
}

bool os_link(const char *existing, const char *name) {
    return with_errno(CreateHardLinkW(WIDE(name), WIDE(existing), NULL));
}

bool os_remove(const char *path) {
    return with_errno(DeleteFileW(WIDE(path)));
}

bool os_make_folder(const char *path) {
    return with_errno(CreateDirectoryW(WIDE(path), NULL));
}

bool os_remove_folder(const char *path) {
    return with_errno(RemoveDirectoryW(WIDE(path)));
}

/* NTFS logs renames in order, and a folder cannot be flushed. */
void os_sync_folder(const char *path) {
    (void)path;
}

void os_hold_folder(const char *path) {
    FileInfo info = os_file_info(path);
    char name[64];
    snprintf(name, sizeof name, "crashspr-%llx-%llx", (unsigned long long)info.device,
             (unsigned long long)info.number);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (mutex) {
        WaitForSingleObject(mutex, INFINITE);
    }
}

size_t os_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static unsigned __stdcall start_thread(void *jobs) {
    jobs_work(jobs);
    return 0;
}

/* A thread that cannot start leaves its share to the others. */
void os_work_on_threads(Jobs *jobs, size_t thread_count) {
    uintptr_t started = thread_count > 1 ? _beginthreadex(NULL, 0, start_thread, jobs, 0, NULL) : 0;
    if (started) {
        HANDLE thread = (HANDLE)started; // NOLINT(performance-no-int-to-ptr)
        os_work_on_threads(jobs, thread_count - 1);
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    } else {
        jobs_work(jobs);
    }
}
