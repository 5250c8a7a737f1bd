#include "cli/progress.h"

/* Blanks wipe the line, since not every terminal takes escape codes. */
static void show_on_terminal(const char *things, uint64_t done, uint64_t total) {
    char line[48] = "";
    if (done < total) {
        snprintf(line, sizeof line, "%llu of %llu %s", (unsigned long long)done,
                 (unsigned long long)total, things);
    }
    fprintf(stderr, "\r%-*s\r", (int)sizeof line, line);
    fflush(stderr);
}

ShowProgress *cli_progress(const Cli *cli) {
    return !cli->options.json_diagnostics && os_is_terminal(stderr) ? show_on_terminal : NULL;
}
