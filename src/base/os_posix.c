#include "base/os.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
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
