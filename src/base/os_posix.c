#include "base/os.h"

#include "base/os_jobs.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

char **os_start(Arena *arena, int *argc, char **argv) {
    (void)arena;
    (void)argc;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

bool os_is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void *os_allocate_large(size_t size) {
    size = align_up(size, OS_LARGE_PAGE);
    char *mapped = mmap(NULL, size + OS_LARGE_PAGE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return NULL;
    }
    size_t lead = -(uintptr_t)mapped % OS_LARGE_PAGE;
    if (lead) {
        munmap(mapped, lead);
    }
    munmap(mapped + lead + size, OS_LARGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    madvise(mapped + lead, size, MADV_HUGEPAGE);
#endif
    return mapped + lead;
}

void os_free_large(void *memory, size_t size) {
    munmap(memory, align_up(size, OS_LARGE_PAGE));
}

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
    return (FileInfo){.exists = true,
                      .is_folder = S_ISDIR(status.st_mode),
                      .is_regular = S_ISREG(status.st_mode),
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

bool os_sync(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

void os_copy_permissions(const char *path, FILE *file) {
    struct stat status;
    if (stat(path, &status) == 0) {
        fchmod(fileno(file), status.st_mode & 0777);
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

void os_hold_folder(const char *path) {
    int folder = open(path, O_RDONLY);
    if (folder >= 0 && flock(folder, LOCK_EX) != 0) {
        close(folder);
    }
}

size_t os_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(count, 1);
}

static void *start_thread(void *jobs) {
    jobs_work(jobs);
    return NULL;
}

/* A thread that cannot start leaves its share to the others. */
void os_work_on_threads(Jobs *jobs, size_t thread_count) {
    pthread_t thread;
    if (thread_count > 1 && pthread_create(&thread, NULL, start_thread, jobs) == 0) {
        os_work_on_threads(jobs, thread_count - 1);
        pthread_join(thread, NULL);
    } else {
        jobs_work(jobs);
    }
}
