/* A library for LD_PRELOAD that makes one step of writing fail, or kills the program there.
 *
 *   FAULT_AT=N       the step, counted from 1
 *   FAULT=kill       end the program before that step, or half way through a write
 *   FAULT=fail       fail that step alone
 *   FAULT=fail-rest  fail it and every later one
 *   FAULT_MARK=FILE  is created if the step is reached
 *   FAULT_NO_LINKS=1 act like a file system without hard links */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool is_due(void) {
    static long step;
    long at = strtol(setting("FAULT_AT"), NULL, 10);
    return ++step == at || (step > at && strcmp(setting("FAULT"), "fail-rest") == 0);
}

static int strike(void) {
    close(creat(setting("FAULT_MARK"), 0666));
    if (strcmp(setting("FAULT"), "kill") == 0) {
        raise(SIGKILL);
    }
    errno = ENOSPC;
    return -1;
}

/* The C library's declarations name their parameters in its own reserved way. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
FILE *fopen64(const char *path, const char *mode) {
    return *mode == 'w' && is_due() && strike() ? NULL : REAL(fopen64)(path, mode);
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *file) {
    if (file == stderr || !is_due()) {
        return REAL(fwrite)(data, size, count, file);
    }
    REAL(fwrite)(data, size * count / 2, 1, file);
    strike();
    return 0;
}

int fclose(FILE *file) {
    bool is_output = (fcntl(fileno(file), F_GETFL) & O_ACCMODE) != O_RDONLY;
    int result = REAL(fclose)(file);
    return is_output && is_due() ? strike() : result;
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
