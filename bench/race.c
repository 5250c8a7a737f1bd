/* race RUNS PREPARE COMMAND... [, COMMAND...]...
 * Runs the commands in turn, RUNS times each, so that all meet the same conditions, and prints
 * each one's median milliseconds and largest resident megabytes. PREPARE is a shell command that
 * runs untimed before each; it may be empty. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RUNS = 500, MOST_COMMANDS = 8 };

typedef struct {
    char **words;
    double times[MOST_RUNS];
    long kilobytes;
} Racer;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void run_once(Racer *racer, size_t round) {
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        int silence = open("/dev/null", O_WRONLY);
        dup2(silence, STDOUT_FILENO);
        dup2(silence, STDERR_FILENO);
        execvp(racer->words[0] ? racer->words[0] : "", racer->words);
        _exit(127);
    }
    int status = 1;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "race: %s failed\n", racer->words[0]);
        exit(1);
    }
    racer->times[round] = now() - start;
    racer->kilobytes = usage.ru_maxrss > racer->kilobytes ? usage.ru_maxrss : racer->kilobytes;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    size_t runs = argc > 3 ? strtoul(argv[1], NULL, 10) : 0;
    if (runs < 1 || runs > MOST_RUNS) {
        fputs("usage: race RUNS PREPARE COMMAND... [, COMMAND...]...\n", stderr);
        return 2;
    }
    Racer prepare = {.words = (char *[]){(char[]){"sh"}, (char[]){"-c"}, argv[2], NULL}};
    Racer racers[MOST_COMMANDS] = {{.words = argv + 3}};
    size_t count = 1;
    for (int i = 3; i < argc && count < MOST_COMMANDS; i++) {
        if (strcmp(argv[i], ",") == 0) {
            argv[i] = NULL;
            racers[count++].words = argv + i + 1;
        }
    }
    for (size_t turn = 0; turn < runs * count; turn++) {
        if (*argv[2]) {
            run_once(&prepare, 0);
        }
        run_once(&racers[turn % count], turn / count);
    }
    for (size_t i = 0; i < count; i++) {
        qsort(racers[i].times, runs, sizeof(double), by_value);
        printf("%.2f %ld ", racers[i].times[runs / 2], racers[i].kilobytes / 1024);
    }
    putchar('\n');
    return 0;
}
