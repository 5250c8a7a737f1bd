#include "base/os.h"

#include "base/os_jobs.h"

#include <errno.h>
#include <iconv.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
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

bool os_from_utf16(Arena *arena, bool is_big_endian, Bytes *text) {
    size_t in_left = text->size;
    size_t out_left = 2 * in_left;
    char *in = arena_copy(arena, text->data, in_left);
    char *start = arena_alloc(arena, out_left + 1, 1);
    char *out = start;
    iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) {
        return false;
    }
    bool is_whole = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    iconv_close(converter);
    *text = (Bytes){(const uint8_t *)start, (size_t)(out - start)};
    return is_whole;
}

static bool start_with_stack(pthread_t *thread, size_t stack_bytes, void *(*start)(void *),
                             void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    bool has_started = pthread_create(thread, &attributes, start, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* atexit() passes no argument, so this cannot be anything but static. */
static OsEnding ending;

static void clean_up(void) {
    ending.clean_up(ending.context);
}

/* Signals are taken by a thread and not by a handler, which could not wait for a mutex. */
static void *await_signal(void *signals) {
    int number;
    if (sigwait(signals, &number) == 0) {
        clean_up();
        if (number == SIGINT && ending.interrupt_is_success) {
            _exit(0);
        }
        pthread_sigmask(SIG_UNBLOCK, signals, NULL);
        raise(number);
    }
    return NULL;
}

void os_prepare_ending(Arena *arena, OsEnding how) {
    enum { STACK_BYTES = 256 << 10 };
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    ending = how;
    atexit(clean_up);
    sigset_t *signals = ARENA_NEW(arena, sigset_t, 1);
    sigemptyset(signals);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        /* What nohup or the shell has switched off stays off. */
        struct sigaction action;
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(signals, fatal[i]);
        }
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, signals, NULL);
    if (!start_with_stack(&thread, STACK_BYTES, await_signal, signals)) {
        pthread_sigmask(SIG_UNBLOCK, signals, NULL);
    }
}

uint32_t os_process(void) {
    return (uint32_t)getpid();
}

bool os_process_has_ended(uint32_t process) {
    return process <= INT32_MAX && kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

const char *os_host_name(Arena *arena) {
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    return arena_string(arena, name);
}

uint64_t os_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void os_sleep(unsigned milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}

struct OsMutex {
    pthread_mutex_t mutex;
};

OsMutex *os_mutex_new(Arena *arena) {
    OsMutex *mutex = ARENA_NEW(arena, OsMutex, 1);
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&mutex->mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return mutex;
}

void os_mutex_free(OsMutex *mutex) {
    pthread_mutex_destroy(&mutex->mutex);
}

void os_mutex_lock(OsMutex *mutex) {
    pthread_mutex_lock(&mutex->mutex);
}

void os_mutex_unlock(OsMutex *mutex) {
    pthread_mutex_unlock(&mutex->mutex);
}

size_t os_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(count, 1);
}

static void *start_thread(void *context) {
    Jobs *jobs = context;
    jobs->take_all(jobs);
    return NULL;
}

/* A thread that cannot start leaves its share to the others. */
void os_work_on_threads(Jobs *jobs, size_t thread_count) {
    /* As much as the main thread has. macOS would give 512 kB, and musl 128 kB. */
    enum { STACK_BYTES = 8 << 20 };
    pthread_t thread;
    if (thread_count > 1 && start_with_stack(&thread, STACK_BYTES, start_thread, jobs)) {
        os_work_on_threads(jobs, thread_count - 1);
        pthread_join(thread, NULL);
    } else {
        jobs->take_all(jobs);
    }
}
