#include "base/os.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/watch.h"
#include "diag/render.h"
#include "io/staging.h"

#include <stdlib.h>

enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_DIFFERENT };

static bool wants_colour(const Options *options) {
    if (options->color && strcmp(options->color, "auto") != 0) {
        return strcmp(options->color, "always") == 0;
    }
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && *no_color) && os_is_terminal(stderr);
}

static void print_messages(const Cli *cli) {
    Buffer text = {.arena = cli->run->arena};
    if (cli->options.json_diagnostics) {
        diag_render_json(cli->run->diag, &text);
    } else {
        diag_render_text(cli->run->diag, wants_colour(&cli->options), &text);
    }
    fputs(buffer_text(&text), stderr);
}

/* The results go out as the last step of the commit, so a closed pipe undoes the files too. */
static int finish(Cli *cli) {
    bool has_failed = cli->run->diag->error_count > 0;
    bool output_is_piped = cli->options.output && strcmp(cli->options.output, "-") == 0;
    Buffer *results = &cli->results;
    if (results->size && !output_is_piped) {
        outputs_add(&cli->outputs, "-", buffer_bytes(results));
    }
    bool done = outputs_commit(&cli->outputs);
    print_messages(cli);
    if (has_failed && cli->results_survive_errors) {
        fputs(buffer_text(results), stdout);
    }
    return !done ? STATUS_FAILED : cli->found_differences ? STATUS_DIFFERENT : STATUS_DONE;
}

static int refuse_usage(const Cli *cli, const Command *command) {
    fprintf(stderr, "crashspr: error: %s\nTry 'crashspr %s%s--help'.\n",
            text_printable(cli->run->arena, cli->usage_error), command ? command->name : "",
            command ? " " : "");
    return STATUS_USAGE;
}

int main(int argc, char **argv) {
    /* A signal may need this run's files until the very end, so it is never freed. */
    Run *program = run_new(NULL);
    argv = os_start(program->arena, &argc, argv);
    for (bool is_first = true;; is_first = false) {
        /* Commands settle some options as they go, so each round starts from the arguments. */
        Run *run = run_new(program);
        Cli cli = {.run = run, .outputs.run = run, .results.arena = run->arena};
        const Command *command = NULL;
        bool has_work = parse_arguments(&cli, argc, argv, &command);
        bool watches = has_work && cli.options.watch;
        if (is_first) {
            os_prepare_ending(program->arena,
                              (OsEnding){staging_abandon, program->staging, watches});
        }
        if (has_work) {
            command->run(&cli);
        }
        if (watches) {
            watch_check_inputs(run);
        }
        int status = cli.usage_error ? refuse_usage(&cli, command) : finish(&cli);
        bool is_quiet = cli.options.json_diagnostics;
        run_free(run);
        if (!watches || status == STATUS_USAGE || !watch_wait(program, is_quiet)) {
            return status;
        }
    }
}
