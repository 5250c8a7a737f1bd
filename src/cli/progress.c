#include "cli/progress.h"

static void show_on_terminal(const char *things, uint64_t done, uint64_t total) {
    if (done < total) {
        fprintf(stderr, "\r\033[K%llu of %llu %s", (unsigned long long)done,
                (unsigned long long)total, things);
    } else {
        fputs("\r\033[K", stderr);
    }
    fflush(stderr);
}

ShowProgress *cli_progress(const Cli *cli) {
    return !cli->options.json_diagnostics && os_is_terminal(stderr) ? show_on_terminal : NULL;
}
