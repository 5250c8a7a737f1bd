#include "base/os_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* macOS refuses to read or write 2 GB at once. */
enum { LARGEST_STEP = 1 << 30 };

/* Where each argument of these calls fits one register. */
#if defined(__linux__) && defined(__LP64__) && defined(SYS_sync_file_range)
#define HAS_LINUX_CALLS
#endif

bool os_is_separator(char c) {
    return c == '/';
}

bool os_is_absolute(const char *path) {
    return path[0] == '/';
}

FileInfo os_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileInfo){0};
    }
#ifdef __APPLE__
    struct timespec modified = status.st_mtimespec;
#else
    struct timespec modified = status.st_mtim;
#endif
    return (FileInfo){.exists = true,
                      .is_folder = S_ISDIR(status.st_mode),
                      .is_regular = S_ISREG(status.st_mode),
                      .is_read_only = !(status.st_mode & 0222),
                      .modified =
                          (uint64_t)modified.tv_sec * 1000000000 + (uint64_t)modified.tv_nsec,
                      .size = (uint64_t)status.st_size,
                      .device = (uint64_t)status.st_dev,
                      .number = status.st_ino};
}

const char *os_real_path(Arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_string(arena, real) : NULL;
    free(real);
    return copy;
}

const char *os_link_target(Arena *arena, const char *path) {
    char target[4096];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? arena_copy(arena, target, (size_t)length) : NULL;
}

bool os_may_write(const char *path) {
    return access(path, W_OK) == 0 || errno != EACCES;
}

bool os_list_folder(Arena *arena, const char *path, StringList *names) {
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *item; (item = readdir(folder));) {
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0) {
            *ARRAY_PUSH(arena, names) = arena_string(arena, item->d_name);
        }
    }
    closedir(folder);
    return true;
}

bool os_map(const char *path, size_t size, Bytes *view) {
    int file = open(path, O_RDONLY);
    if (file < 0) {
        return false;
    }
    struct stat status;
    bool has_size = fstat(file, &status) == 0 && (uint64_t)status.st_size == size;
    void *data = has_size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    *view = (Bytes){data, size};
    return data != MAP_FAILED;
}

void os_unmap(Bytes view) {
    munmap((void *)(uintptr_t)view.data, view.size); // NOLINT(performance-no-int-to-ptr)
}

FILE *os_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

OsFile os_open_to_read(const char *path) {
    return open(path, O_RDONLY);
}

OsFile os_create(const char *path) {
    return open(path, O_RDWR | O_CREAT | O_EXCL, 0666);
}

bool os_read(OsFile file, uint64_t offset, void *to, size_t size, size_t *got) {
    for (*got = 0; *got < size;) {
        char *at = (char *)to + *got;
        size_t step = MIN(size - *got, LARGEST_STEP);
        ssize_t count = offset == OS_ONWARD ? read((int)file, at, step)
                                            : pread((int)file, at, step, (off_t)(offset + *got));
        if (count <= 0) {
            return count == 0;
        }
        *got += (size_t)count;
    }
    return true;
}

bool os_write(OsFile file, uint64_t offset, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count = pwrite((int)file, bytes.data + done, MIN(bytes.size - done, LARGEST_STEP),
                               (off_t)(offset + done));
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

#ifdef HAS_LINUX_CALLS
uint64_t os_copy(OsFile to, uint64_t to_offset, OsFile from, uint64_t from_offset, uint64_t size) {
    uint64_t done = 0;
    for (long count = 1; count > 0 && done < size; done += (uint64_t)MAX(count, 0)) {
        count = syscall(SYS_copy_file_range, from, &from_offset, to, &to_offset, size - done, 0L);
    }
    return done;
}

void os_reserve(OsFile file, uint64_t size) {
    enum { KEEP_SIZE = 1 };
    syscall(SYS_fallocate, file, (long)KEEP_SIZE, 0L, size);
}

void os_start_sync(OsFile file, uint64_t offset, uint64_t size) {
    enum { START_WRITING = 2 };
    syscall(SYS_sync_file_range, file, offset, size, (long)START_WRITING);
}
#else
uint64_t os_copy(OsFile to, uint64_t to_offset, OsFile from, uint64_t from_offset, uint64_t size) {
    (void)to, (void)to_offset, (void)from, (void)from_offset, (void)size;
    return 0;
}

void os_reserve(OsFile file, uint64_t size) {
    (void)file, (void)size;
}

void os_start_sync(OsFile file, uint64_t offset, uint64_t size) {
    (void)file, (void)offset, (void)size;
}
#endif

bool os_sync(OsFile file) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync() leaves the data in the drive's cache. */
    if (fcntl((int)file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync((int)file) == 0;
}

bool os_close(OsFile file) {
    return close((int)file) == 0;
}

void os_copy_permissions(const char *path, OsFile file) {
    struct stat status;
    if (stat(path, &status) == 0) {
        /* Only the superuser can give a file away, but anyone may keep its group. */
        bool keeps_group = fchown((int)file, status.st_uid, status.st_gid) == 0 ||
                           fchown((int)file, (uid_t)-1, status.st_gid) == 0;
        (void)keeps_group;
        fchmod((int)file, status.st_mode & 0777);
    }
}

bool os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool os_link(const char *existing, const char *name) {
    return link(existing, name) == 0;
}

bool os_remove(const char *path) {
    return unlink(path) == 0;
}

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool os_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

void os_sync_folder(const char *path) {
    int folder = open(path, O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

OsFile os_lock_folder(const char *path) {
    int folder = open(path, O_RDONLY);
    if (folder >= 0 && flock(folder, LOCK_EX) != 0) {
        close(folder);
        return OS_NO_FILE;
    }
    return folder;
}

void os_unlock_folder(OsFile lock) {
    close((int)lock);
}
