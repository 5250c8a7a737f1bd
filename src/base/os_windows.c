#include "base/os.h"

#include "base/os_jobs.h"
#include "base/os_windows.h"

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdlib.h>

/* The C runtime's own splitting of the command line, which can expand wildcards. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand, int *startup);

static HANDLE handle_of(FILE *file) {
    return windows_handle(_get_osfhandle(_fileno(file)));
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
        argv[i] = windows_narrow(arena, arguments[i]);
    }
    return argv;
}

bool os_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool os_from_utf16(Arena *arena, bool is_big_endian, Bytes *text) {
    size_t count = text->size / 2;
    wchar_t *wide = ARENA_NEW(arena, wchar_t, count);
    for (size_t i = 0; i < count; i++) {
        uint16_t unit = get_u16(text->data + 2 * i);
        wide[i] = is_big_endian ? __builtin_bswap16(unit) : unit;
    }
    char *out = arena_alloc(arena, 3 * count + 1, 1);
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, (int)count, out,
                                   (int)(3 * count), NULL, NULL);
    bool is_whole = text->size % 2 == 0 && (size > 0 || count == 0);
    *text = (Bytes){(const uint8_t *)out, (size_t)size};
    return is_whole;
}

/* Neither atexit() nor the console passes an argument, so this cannot be anything but static. */
static OsEnding ending;

static void clean_up(void) {
    ending.clean_up(ending.context);
}

/* Windows calls this on a new thread, and ends the program when it returns false. */
static BOOL WINAPI on_console_event(DWORD event) {
    clean_up();
    if (event == CTRL_C_EVENT && ending.interrupt_is_success) {
        TerminateProcess(GetCurrentProcess(), 0);
    }
    return FALSE;
}

void os_prepare_ending(Arena *arena, OsEnding how) {
    (void)arena;
    ending = how;
    atexit(clean_up);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

uint32_t os_process(void) {
    return GetCurrentProcessId();
}

bool os_process_has_ended(uint32_t process) {
    HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
    if (!handle) {
        return GetLastError() == ERROR_INVALID_PARAMETER;
    }
    bool has_ended = WaitForSingleObject(handle, 0) == WAIT_OBJECT_0;
    CloseHandle(handle);
    return has_ended;
}

const char *os_host_name(Arena *arena) {
    wchar_t name[MAX_COMPUTERNAME_LENGTH + 1] = L"";
    GetComputerNameW(name, &(DWORD){COUNT_OF(name)});
    return windows_narrow(arena, name);
}

uint64_t os_milliseconds(void) {
    return GetTickCount64();
}

void os_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

struct OsMutex {
    CRITICAL_SECTION section;
};

OsMutex *os_mutex_new(Arena *arena) {
    OsMutex *mutex = ARENA_NEW(arena, OsMutex, 1);
    InitializeCriticalSection(&mutex->section);
    return mutex;
}

void os_mutex_free(OsMutex *mutex) {
    DeleteCriticalSection(&mutex->section);
}

void os_mutex_lock(OsMutex *mutex) {
    EnterCriticalSection(&mutex->section);
}

void os_mutex_unlock(OsMutex *mutex) {
    LeaveCriticalSection(&mutex->section);
}

size_t os_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static unsigned __stdcall start_thread(void *context) {
    Jobs *jobs = context;
    jobs->take_all(jobs);
    return 0;
}

/* A thread that cannot start leaves its share to the others. */
void os_work_on_threads(Jobs *jobs, size_t thread_count) {
    uintptr_t started = thread_count > 1 ? _beginthreadex(NULL, 0, start_thread, jobs, 0, NULL) : 0;
    if (started) {
        HANDLE thread = windows_handle((intptr_t)started);
        os_work_on_threads(jobs, thread_count - 1);
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    } else {
        jobs->take_all(jobs);
    }
}
