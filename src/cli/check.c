#include "archive/level_set.h"
#include "base/text.h"
#include "cli/common.h"
#include "cli/progress.h"
#include "compile/code.h"
#include "compile/entries.h"
#include "level/verify.h"
#include "recipe/recipe.h"

/* `summary` says what the file holds, or is NULL if it could not be read. */
static void print_verdict(Cli *cli, const Run *run, const char *path, const char *summary) {
    size_t errors = run->diag->error_count;
    size_t warnings = run->diag->warning_count;
    const char *verdict =
        errors     ? arena_printf(run->arena, "%zu error%s", errors, plural(errors))
        : warnings ? arena_printf(run->arena, "ok with %zu warning%s", warnings, plural(warnings))
                   : "ok";
    cli_say(cli, "%s: %s%s%s", path, verdict, summary ? ": " : "", summary ? summary : "");
}

typedef struct {
    Cli *cli;
    size_t done, total;
} LevelChecker;

static void check_level(void *context, Run *run, const SetLevel *member, const Level *level) {
    LevelChecker *checker = context;
    if (level) {
        level_verify(run, level);
    }
    if (level || run->diag->error_count) {
        print_verdict(checker->cli, run, member->path,
                      level ? describe_level(run->arena, level) : NULL);
    } else {
        cli_say(checker->cli, "%s: skipped: prototype format", member->path);
    }
    ShowProgress *show_progress = cli_progress(checker->cli);
    if (show_progress && checker->total > 1) {
        show_progress("levels", ++checker->done, checker->total);
    }
}

static void check_levels(Cli *cli, Run *run, GameChoice game, const char *path) {
    char character = cli->options.settings.level;
    LevelSet *set = level_set_open(run, path);
    if (set && (!character || set->kind == SET_LEVEL || level_set_keep(run, set, character))) {
        level_set_walk(run, set, game, check_level, &(LevelChecker){cli, 0, set->levels.count});
    } else {
        print_verdict(cli, run, path, NULL);
    }
    level_set_close(set);
}

static void check_page(Run *run, const Page *page, const char *path) {
    if (chunk_checksum(page->bytes) != get_u32(page->bytes + CHUNK_SUM_AT)) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, path),
                    "the page's checksum is stale");
        diag_cure(run->diag, "that is usual after hex editing; 'crashspr pack' writes a fresh one");
    }
}

/* What the file holds, or NULL if it could not be read. */
static const char *check_file(Run *run, const CompileOptions *options, const char *path) {
    if (file_kind_of(run, path) == FILE_RECIPE) {
        ScriptSettings settings = options->settings;
        size_t count = recipe_read(run, &settings, path).steps.count;
        return arena_printf(run->arena, "a recipe of %zu step%s; 'build --dry-run' tries it", count,
                            plural(count));
    }
    Input input;
    if (!input_open(run, options, path, NULL, &input)) {
        return NULL;
    }
    if (input.kind == FILE_PAGE) {
        check_page(run, &input.pages.items[0], path);
        return arena_printf(run->arena, "texture page %s", eid_name(input.pages.items[0].eid).text);
    }
    if (input.scripts.count == 0) {
        return arena_printf(run->arena, "entry %s of type %u", eid_name(input.entry.eid).text,
                            (unsigned)input.entry.type);
    }
    Script *script = &input.scripts.items[0];
    if (input.kind != FILE_SCRIPT) {
        script_check_records(run->diag, script, options->existing_pages);
    } else {
        report_skipped_code(run->diag, SEVERITY_NOTE, script, "only the animations are checked");
    }
    return arena_printf(run->arena, "%s%s",
                        describe_script(run->arena, script, input.kind == FILE_SCRIPT),
                        describe_code(run->arena, script->program));
}

void command_check(Cli *cli) {
    CompileOptions options;
    if (!cli_compile_options(cli, &options)) {
        return;
    }
    cli->results_survive_errors = true;
    for (size_t i = 0; i < cli->options.operands.count; i++) {
        const char *path = cli->options.operands.items[i];
        Run *run = run_new(cli->run);
        if (kind_holds_levels(file_kind_of(run, path))) {
            check_levels(cli, run, options.settings.game, path);
        } else {
            print_verdict(cli, run, path, check_file(run, &options, path));
        }
        run_absorb(cli->run, run);
    }
}
