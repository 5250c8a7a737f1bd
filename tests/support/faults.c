/* A library for LD_PRELOAD that makes one step of writing fail, or kills the program there.
 *
 *   FAULT_AT=N       the step, counted from 1
 *   FAULT=kill       end the program before that step, or half way through a write
 *   FAULT=fail       fail that step alone
 *   FAULT=fail-rest  fail it and every later one
 *   FAULT=NUMBER     send that signal before the step
 *   FAULT_MARK=FILE  is created if the step is reached
 *   FAULT_NO_LINKS=1 act like a file system without hard links */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_chosen(void) {
    static atomic_long steps;
    long step = ++steps;
    long at = strtol(setting("FAULT_AT"), NULL, 10);
    return step == at || (step > at && strcmp(setting("FAULT"), "fail-rest") == 0);
}

/* After a signal the step goes on, as it would, while the program's other thread wakes up. */
static bool is_due(void) {
    enum { WAKING_MICROSECONDS = 5000 };
    if (!is_chosen()) {
        return false;
    }
    REAL(close)(creat(setting("FAULT_MARK"), 0666));
    int number = (int)strtol(setting("FAULT"), NULL, 10);
    if (number) {
        kill(getpid(), number);
        usleep(WAKING_MICROSECONDS);
    }
    return !number;
}

static int strike(void) {
    if (strcmp(setting("FAULT"), "kill") == 0) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}

/* The C library's declarations name their parameters in its own reserved way. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int open64(const char *path, int flags, ...) {
    return flags & O_CREAT && is_due() ? strike() : REAL(open64)(path, flags, 0666);
}

ssize_t pwrite64(int file, const void *data, size_t size, off64_t offset) {
    if (!is_due()) {
        return REAL(pwrite64)(file, data, size, offset);
    }
    REAL(pwrite64)(file, data, size / 2, offset);
    return strike();
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *file) {
    return file == stdout && is_due() && strike() ? 0 : REAL(fwrite)(data, size, count, file);
}

int close(int file) {
    bool is_output = (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDWR;
    int result = REAL(close)(file);
    return is_output && is_due() ? strike() : result;
}

int mkdir(const char *path, mode_t mode) {
    return is_due() ? strike() : REAL(mkdir)(path, mode);
}

int fsync(int file) {
    (void)file;
    return is_due() ? strike() : 0;
}

int rename(const char *from, const char *to) {
    return is_due() ? strike() : REAL(rename)(from, to);
}

int link(const char *existing, const char *name) {
    if (*setting("FAULT_NO_LINKS")) {
        errno = EPERM;
        return -1;
    }
    return is_due() ? strike() : REAL(link)(existing, name);
}

int unlink(const char *path) {
    return is_due() ? strike() : REAL(unlink)(path);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
