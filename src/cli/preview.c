#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"
#include "compile/entries.h"
#include "preview/report.h"

/* A fault in a script's lines can be shown. One that kept the file from being read cannot. */
static bool script_was_read(const Diag *diag, const char *path) {
    for (size_t i = 0; i < diag->messages.count; i++) {
        const Message *message = &diag->messages.items[i];
        const Place *place = &message->place;
        if ((message->check == CHECK_FILE || message->check == CHECK_LIMIT) && !place->line &&
            place->path && strcmp(place->path, path) == 0) {
            return false;
        }
    }
    return true;
}

/* Returns whether there is something to show, faulty or not. */
static bool open_and_check(Cli *cli, Run *run, const CompileOptions *options, Input *input) {
    const char *path = cli->options.operands.items[0];
    bool is_sound = input_open(run, options, path, cli->options.entry, input);
    if (input->kind == FILE_SCRIPT) {
        return script_was_read(run->diag, path);
    }
    const PageList *pages = input->level ? &input->pages : options->existing_pages;
    for (size_t i = 0; is_sound && i < input->scripts.count; i++) {
        script_check_records(run->diag, &input->scripts.items[i], pages);
    }
    return is_sound;
}

/* A run with an error writes no file, and showing errors is part of a preview's job. */
static void make_errors_warnings(Diag *diag) {
    for (size_t i = 0; i < diag->messages.count; i++) {
        Message *message = &diag->messages.items[i];
        message->severity = MIN(message->severity, SEVERITY_WARNING);
    }
    diag->warning_count += diag->error_count;
    diag->error_count = 0;
}

static void write_report(Cli *cli, const Report *report, size_t errors) {
    Arena *arena = cli->run->arena;
    const char *path = NULL;
    if (report->is_cut_short) {
        Span span = span_of_file(arena, cli->options.operands.items[0]);
        diag_report_as(cli->run->diag, SEVERITY_WARNING, CHECK_LIMIT, span,
                       "there is too much to draw, so the preview leaves some out");
        diag_cure(cli->run->diag, "pick one entry of a level with --entry, or split the script");
    }
    for (size_t i = 0; i < report->files.count; i++) {
        path = path_join(arena, cli->options.output, report->files.items[i].name);
        if (!outputs_add(&cli->outputs, path, report->files.items[i].content)) {
            return;
        }
    }
    size_t missing = report->missing_page_count;
    cli_say(cli, "%s: %zu animation%s, %zu page%s%s%s", path, report->animation_count,
            plural(report->animation_count), report->page_count, plural(report->page_count),
            missing ? arena_printf(arena, " (%zu not supplied: see --against)", missing) : "",
            errors ? arena_printf(arena, "; it shows %zu error%s", errors, plural(errors)) : "");
}

void command_preview(Cli *cli) {
    CompileOptions options;
    if (strcmp(cli->options.output, "-") == 0) {
        usage_error(cli, "a preview is several files, so -o must name a folder");
        return;
    }
    if (!cli_compile_options(cli, &options)) {
        return;
    }
    Run *run = run_new(cli->run);
    Input input;
    Report report = {0};
    bool can_show = open_and_check(cli, run, &options, &input);
    size_t errors = run->diag->error_count;
    can_show &= !(errors && run->diag->warnings_are_errors);
    if (can_show) {
        bool holds_pages = input.kind == FILE_PAGE || (input.level && !cli->options.entry);
        report = report_build(cli->run->arena, path_name(cli->options.operands.items[0]), &input,
                              run->diag, holds_pages);
        make_errors_warnings(run->diag);
    }
    input_close(&input);
    run_absorb(cli->run, run);
    if (can_show) {
        write_report(cli, &report, errors);
    }
}
