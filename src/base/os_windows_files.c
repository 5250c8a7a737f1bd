#include "base/os_files.h"

#include "base/os_windows.h"

#include <errno.h>
#include <wchar.h>
#include <winioctl.h>

/* Others may rename or delete what we have open, as on POSIX. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define LONG_PREFIX L"\\\\?\\"
#define SHARE_PREFIX L"\\\\?\\UNC"

enum { LONGEST_PATH = 32767, PREFIX_ROOM = 8, LARGEST_STEP = 16 << 20 };

/* On the stack, since undoing must work without memory. */
typedef struct {
    wchar_t text[PREFIX_ROOM + LONGEST_PATH + 1];
} WidePath;

static const wchar_t *put_before(wchar_t *text, const wchar_t *prefix) {
    size_t length = wcslen(prefix);
    return wmemcpy(text - length, prefix, length);
}

/* Only a full path with the prefix \\?\ may be longer than 260 characters. A path that does not
 * convert becomes empty, which every call then refuses. */
static const wchar_t *widen(const char *path, WidePath *wide) {
    WidePath given;
    wchar_t *full = wide->text + PREFIX_ROOM;
    DWORD length = MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, LONGEST_PATH)
                       ? GetFullPathNameW(given.text, LONGEST_PATH, full, NULL)
                       : 0;
    if (length == 0 || length >= LONGEST_PATH) {
        return L"";
    }
    if (full[1] == L':') {
        return put_before(full, LONG_PREFIX);
    }
    bool is_device = (full[2] == L'.' || full[2] == L'?') && full[3] == L'\\';
    return is_device ? full : put_before(full + 1, SHARE_PREFIX);
}

/* A path as users write it: without the prefix, or that of a link's target. */
static const char *narrow_path(Arena *arena, const wchar_t *text) {
    const char *path = windows_narrow(arena, text);
    if (strncmp(path, "\\\\?\\", 4) != 0 && strncmp(path, "\\??\\", 4) != 0) {
        return path;
    }
    return strncmp(path + 4, "UNC\\", 4) == 0 ? arena_printf(arena, "\\%s", path + 7)
           : path[4] && path[5] == ':'        ? path + 4
                                              : arena_printf(arena, "\\\\?\\%s", path + 4);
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
    case ERROR_FILE_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EBUSY;
        break;
    default:
        errno = EACCES;
    }
    return succeeded;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    WidePath wide;
    HANDLE file = CreateFileW(widen(path, &wide), access, SHARE_ALL, NULL, creation, flags, NULL);
    with_errno(file != INVALID_HANDLE_VALUE);
    return file;
}

bool os_is_separator(char c) {
    return c == '/' || c == '\\';
}

bool os_is_absolute(const char *path) {
    return os_is_separator(path[0]) || (path[0] && path[1] == ':');
}

FileInfo os_file_info(const char *path) {
    /* Opening a pipe would use up its one connection. */
    if (_strnicmp(path, "\\\\.\\pipe\\", 9) == 0) {
        return (FileInfo){.exists = true};
    }
    HANDLE file = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) {
        return (FileInfo){0};
    }
    FileInfo info = {.exists = true};
    BY_HANDLE_FILE_INFORMATION details;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &details)) {
        info.is_folder = details.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        info.is_regular = !info.is_folder;
        info.is_read_only = details.dwFileAttributes & FILE_ATTRIBUTE_READONLY;
        info.size = (uint64_t)details.nFileSizeHigh << 32 | details.nFileSizeLow;
        info.modified = (uint64_t)details.ftLastWriteTime.dwHighDateTime << 32 |
                        details.ftLastWriteTime.dwLowDateTime;
        info.device = details.dwVolumeSerialNumber;
        info.number = (uint64_t)details.nFileIndexHigh << 32 | details.nFileIndexLow;
    }
    CloseHandle(file);
    return info;
}

const char *os_real_path(Arena *arena, const char *path) {
    HANDLE file = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    WidePath real;
    DWORD length = GetFinalPathNameByHandleW(file, real.text, LONGEST_PATH, 0);
    CloseHandle(file);
    /* Some RAM disks and shares cannot answer, and have no links either. */
    return narrow_path(arena, length && length < LONGEST_PATH ? real.text : widen(path, &real));
}

/* The data of a symbolic link and of a junction differ only in where the names start. */
const char *os_link_target(Arena *arena, const char *path) {
    enum { NAME_OFFSET_AT = 8, NAME_SIZE_AT = 10, JUNCTION_NAMES_AT = 16, LINK_NAMES_AT = 20 };
    HANDLE file = open_handle(path, 0, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    uint8_t data[MAXIMUM_REPARSE_DATA_BUFFER_SIZE];
    DWORD size = 0;
    bool has_data =
        DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, NULL, 0, data, sizeof data, &size, NULL) &&
        size >= LINK_NAMES_AT;
    CloseHandle(file);
    uint32_t tag = has_data ? get_u32(data) : 0;
    if (tag != IO_REPARSE_TAG_SYMLINK && tag != IO_REPARSE_TAG_MOUNT_POINT) {
        return NULL;
    }
    size_t start = (size_t)get_u16(data + NAME_OFFSET_AT) +
                   (tag == IO_REPARSE_TAG_SYMLINK ? LINK_NAMES_AT : JUNCTION_NAMES_AT);
    size_t name_size = get_u16(data + NAME_SIZE_AT);
    if (!bytes_hold((Bytes){data, size}, start, name_size)) {
        return NULL;
    }
    wchar_t *name = ARENA_NEW(arena, wchar_t, name_size / 2 + 1);
    return narrow_path(arena, memcpy(name, data + start, name_size));
}

/* Replacing takes the right to delete, which the rename itself tests. */
bool os_may_write(const char *path) {
    (void)path;
    return true;
}

bool os_list_folder(Arena *arena, const char *path, StringList *names) {
    WIN32_FIND_DATAW item;
    WidePath wide;
    HANDLE search = FindFirstFileW(widen(arena_printf(arena, "%s\\*", path), &wide), &item);
    if (!with_errno(search != INVALID_HANDLE_VALUE)) {
        return false;
    }
    do {
        if (wcscmp(item.cFileName, L".") != 0 && wcscmp(item.cFileName, L"..") != 0) {
            *ARRAY_PUSH(arena, names) = windows_narrow(arena, item.cFileName);
        }
    } while (FindNextFileW(search, &item));
    FindClose(search);
    return true;
}

bool os_map(const char *path, size_t size, Bytes *view) {
    HANDLE file = open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) {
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
    WidePath wide;
    wchar_t wide_mode[8] = L"";
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, COUNT_OF(wide_mode) - 1);
    return _wfopen(widen(path, &wide), wide_mode);
}

OsFile os_open_to_read(const char *path) {
    return (OsFile)open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
}

OsFile os_create(const char *path) {
    return (OsFile)open_handle(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, 0);
}

static OVERLAPPED position(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

bool os_read(OsFile file, uint64_t offset, void *to, size_t size, size_t *got) {
    DWORD count = 1;
    for (*got = 0; count && *got < size; *got += count) {
        OVERLAPPED at = position(offset + *got);
        if (!ReadFile(windows_handle(file), (char *)to + *got,
                      (DWORD)MIN(size - *got, LARGEST_STEP), &count,
                      offset == OS_ONWARD ? NULL : &at)) {
            DWORD error = GetLastError();
            return error == ERROR_HANDLE_EOF || error == ERROR_BROKEN_PIPE || with_errno(FALSE);
        }
    }
    return true;
}

bool os_write(OsFile file, uint64_t offset, Bytes bytes) {
    DWORD count;
    for (size_t done = 0; done < bytes.size; done += count) {
        OVERLAPPED at = position(offset + done);
        if (!with_errno(WriteFile(windows_handle(file), bytes.data + done,
                                  (DWORD)MIN(bytes.size - done, LARGEST_STEP), &count, &at))) {
            return false;
        }
    }
    return true;
}

uint64_t os_copy(OsFile to, uint64_t to_offset, OsFile from, uint64_t from_offset, uint64_t size) {
    (void)to, (void)to_offset, (void)from, (void)from_offset, (void)size;
    return 0;
}

void os_reserve(OsFile file, uint64_t size) {
    FILE_ALLOCATION_INFO allocation = {.AllocationSize.QuadPart = (LONGLONG)size};
    SetFileInformationByHandle(windows_handle(file), FileAllocationInfo, &allocation,
                               sizeof allocation);
}

void os_start_sync(OsFile file, uint64_t offset, uint64_t size) {
    (void)file, (void)offset, (void)size;
}

bool os_sync(OsFile file) {
    return with_errno(FlushFileBuffers(windows_handle(file)));
}

bool os_close(OsFile file) {
    return with_errno(CloseHandle(windows_handle(file)));
}

/* A new file takes its folder's permissions, as Windows users expect. */
void os_copy_permissions(const char *path, OsFile file) {
    (void)path;
    (void)file;
}

/* A virus scanner or a browser holds a file that has just been written, for a moment. */
bool os_rename(const char *from, const char *to) {
    enum { LONGEST_WAIT = 256 };
    WidePath wide[2];
    const wchar_t *wide_from = widen(from, &wide[0]);
    const wchar_t *wide_to = widen(to, &wide[1]);
    for (DWORD wait = 1;; wait *= 2) {
        if (with_errno(MoveFileExW(wide_from, wide_to,
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))) {
            return true;
        }
        if (wait > LONGEST_WAIT || (errno != EBUSY && errno != EACCES)) {
            return false;
        }
        Sleep(wait);
    }
}

bool os_link(const char *existing, const char *name) {
    WidePath wide[2];
    return with_errno(CreateHardLinkW(widen(name, &wide[0]), widen(existing, &wide[1]), NULL));
}

bool os_remove(const char *path) {
    WidePath wide;
    return with_errno(DeleteFileW(widen(path, &wide)));
}

bool os_make_folder(const char *path) {
    WidePath wide;
    return with_errno(CreateDirectoryW(widen(path, &wide), NULL));
}

bool os_remove_folder(const char *path) {
    WidePath wide;
    return with_errno(RemoveDirectoryW(widen(path, &wide)));
}

/* Each rename is written through, and a folder cannot be flushed. */
void os_sync_folder(const char *path) {
    (void)path;
}

OsFile os_lock_folder(const char *path) {
    FileInfo info = os_file_info(path);
    char name[64];
    snprintf(name, sizeof name, "crashspr-%llx-%llx", (unsigned long long)info.device,
             (unsigned long long)info.number);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (!mutex) {
        return OS_NO_FILE;
    }
    WaitForSingleObject(mutex, INFINITE);
    return (OsFile)mutex;
}

void os_unlock_folder(OsFile lock) {
    ReleaseMutex(windows_handle(lock));
    CloseHandle(windows_handle(lock));
}
