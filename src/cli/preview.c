#include "base/path.h"
#include "base/text.h"
#include "cli/common.h"
#include "compile/entries.h"
#include "level/verify.h"
#include "preview/report.h"
#include "recipe/build.h"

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

/* Marks the faulty frames of entries, and reports on them or on their whole level. */
static void check_binary(Run *run, ReportSubject *subject, const Input *input,
                         const PageList *pages) {
    bool verifies_level = subject->level && subject->is_whole;
    Diag unheard = {.arena = run->arena, .allowed = run->diag->allowed};
    for (size_t i = 0; i < input->scripts.count; i++) {
        script_check_records(verifies_level ? &unheard : run->diag, &input->scripts.items[i],
                             pages);
    }
    if (verifies_level) {
        subject->findings = level_verify(run, subject->level);
    }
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

typedef struct {
    Report report;
    size_t error_count;
} Preview;

static void show(Preview *preview, Diag *faults, const ReportSubject *subject) {
    if (!faults->error_count || !faults->warnings_are_errors) {
        report_add(&preview->report, subject);
        preview->error_count += faults->error_count;
        make_errors_warnings(faults);
    }
}

static void preview_file(Cli *cli, const CompileOptions *options, Preview *preview) {
    const char *path = cli->options.operands.items[0];
    Run *run = run_new(cli->run);
    Input input;
    bool is_sound = input_open(run, options, path, cli->options.entry, &input);
    ReportSubject subject = {.title = path_name(input.level ? input.level->path : path),
                             .input = &input,
                             .faults = run->diag,
                             .level = input.level,
                             .is_whole =
                                 input.kind == FILE_PAGE || (input.level && !cli->options.entry)};
    if (is_sound && input.kind != FILE_SCRIPT) {
        check_binary(run, &subject, &input, input.level ? &input.pages : options->existing_pages);
    }
    if (input.kind == FILE_SCRIPT ? script_was_read(run->diag, path) : is_sound) {
        show(preview, run->diag, &subject);
    }
    input_close(&input);
    run_absorb(cli->run, run);
}

/* Drops each warning from number `first` on that one before `first` has given in the same words. */
static void drop_repeated_warnings(Diag *diag, size_t first) {
    size_t count = diag->messages.count;
    Message *messages = diag->messages.items;
    diag->messages.count = first;
    for (size_t i = first; i < count; i++) {
        bool is_repeated = false;
        for (size_t k = 0; messages[i].severity == SEVERITY_WARNING && k < first; k++) {
            is_repeated |= strcmp(messages[k].text, messages[i].text) == 0;
        }
        if (is_repeated) {
            diag->warning_count--;
        } else {
            messages[diag->messages.count++] = messages[i];
        }
    }
}

/* The faults of the level as it would be are on its page. Only the recipe's own are printed, since
 * the others name no file that exists. */
static void preview_built_level(void *preview, Run *level_run, const BuiltLevel *result,
                                const Level *before, const Level *after) {
    Run *run = run_new(level_run);
    Input input = {0};
    ReportSubject subject = {.title = result->path,
                             .input = &input,
                             .faults = run->diag,
                             .level = after,
                             .is_whole = true,
                             .before = before,
                             .omissions = result->omissions,
                             .changes = level_diff(run->arena, before, after)};
    run->diag->warnings_are_errors = false;
    diag_absorb(run->diag, level_run->diag);
    input_take_level(run, after, NULL, &input);
    size_t of_recipe = run->diag->messages.count;
    check_binary(run, &subject, &input, &input.pages);
    drop_repeated_warnings(run->diag, of_recipe);
    show(preview, run->diag, &subject);
    run_free(run);
}

static void preview_recipe(Cli *cli, Preview *preview) {
    const Options *flags = &cli->options;
    BuildOptions options = {.recipe = flags->operands.items[0],
                            .from = flags->from,
                            .settings = flags->settings,
                            .only_level = flags->settings.level,
                            .inspect = preview_built_level,
                            .context = preview};
    options.settings.level = 0;
    build_levels(cli->run, &options);
}

static const char *describe_levels(Arena *arena, const Report *report) {
    size_t levels = report->web_pages.count;
    size_t changes = 0;
    for (size_t i = 0; i < levels; i++) {
        changes += report->web_pages.items[i].change_count;
    }
    return arena_printf(arena, "%zu level%s, %zu change%s, ", levels, plural(levels), changes,
                        plural(changes));
}

static void write_report(Cli *cli, Report *report, size_t errors) {
    Arena *arena = cli->run->arena;
    report_finish(report, cli->options.watch);
    if (report->is_cut_short) {
        Span span = span_of_file(arena, cli->options.operands.items[0]);
        diag_report_as(cli->run->diag, SEVERITY_WARNING, CHECK_LIMIT, span,
                       "there is too much to draw, so the preview leaves some out");
        diag_cure(cli->run->diag, "pick one entry of a level with --entry, or split the script");
    }
    for (size_t i = 0; i < report->files.count; i++) {
        const char *path = path_join(arena, cli->options.output, report->files.items[i].name);
        if (!outputs_add(&cli->outputs, path, report->files.items[i].content)) {
            return;
        }
    }
    size_t missing = report->missing_page_count;
    cli_say(cli, "%s: %s%zu animation%s, %zu page%s%s%s",
            path_join(arena, cli->options.output, "index.html"),
            cli->options.from ? describe_levels(arena, report) : "", report->animation_count,
            plural(report->animation_count), report->page_count, plural(report->page_count),
            missing ? arena_printf(arena, " (%zu not supplied: see --against)", missing) : "",
            errors ? arena_printf(arena, "; it shows %zu error%s", errors, plural(errors)) : "");
}

/* A recipe needs --from, and nothing else can use it. */
static bool suits_from(Cli *cli) {
    const char *path = cli->options.operands.items[0];
    FileKind kind = file_kind_of(cli->run, path);
    if (kind == FILE_RECIPE && !cli->options.from) {
        usage_error(cli,
                    "a recipe is shown on its levels; add --from with a level, a folder or a disc");
        return false;
    }
    if (cli->options.from &&
        (path_has_extension(path, ".spr") || path_has_extension(path, ".gooc"))) {
        usage_error(cli,
                    "--from is for a recipe; to show a script with a level's pages, use --against");
        return false;
    }
    return true;
}

void command_preview(Cli *cli) {
    CompileOptions options;
    if (strcmp(cli->options.output, "-") == 0) {
        usage_error(cli, "a preview is several files, so -o must name a folder");
        return;
    }
    if (cli->options.from && (cli->options.entry || cli->options.against.count)) {
        usage_error(
            cli, "with --from the recipe decides what is shown; leave out --entry and --against");
        return;
    }
    if (!suits_from(cli)) {
        return;
    }
    Preview preview = {.report.arena = cli->run->arena};
    if (cli->options.from) {
        preview_recipe(cli, &preview);
    } else if (cli_compile_options(cli, &options)) {
        preview_file(cli, &options, &preview);
    }
    if (preview.report.web_pages.count && !cli->run->diag->error_count) {
        write_report(cli, &preview.report, preview.error_count);
    }
}
