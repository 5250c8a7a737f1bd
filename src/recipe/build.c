#include "recipe/build.h"

#include "archive/level_set.h"
#include "base/path.h"
#include "io/file.h"
#include "recipe/apply.h"

/* The levels of a batch are prepared in turn, which needs no locks round the shared art, and are
 * then laid out and written side by side. The batch's size bounds the memory. */
enum { BATCH_SIZE = 4 };

typedef struct {
    Run *run;
    Outputs outputs;
    const char *source;
    Level *level;
    /* NULL if there is nothing to finish. */
    LevelEdit *edit;
    BuiltLevel result;
} Job;

typedef struct {
    Run *run;
    const BuildOptions *options;
    const LevelSet *set;
    BuildMemory memory;
    Job jobs[BATCH_SIZE];
} Builder;

/* The recipe is read into the build's own memory, since the coverage points into its text. */
static Recipe read_recipe(const Builder *builder, Job *job, ScriptSettings *settings) {
    Diag diag = {.arena = builder->run->arena,
                 .allowed = job->run->diag->allowed,
                 .warnings_are_errors = job->run->diag->warnings_are_errors};
    Run reader = *builder->run;
    reader.diag = &diag;
    Recipe recipe = recipe_read(&reader, settings, builder->options->recipe);
    diag_absorb(job->run->diag, &diag);
    job->run->diag->allowed = diag.allowed;
    return recipe;
}

static void prepare(Builder *builder, Job *job, const SetLevel *member) {
    ScriptSettings settings = builder->options->settings;
    Run *run = run_new(builder->run);
    *job = (Job){.run = run,
                 .outputs.run = run,
                 .source = member->path,
                 .result = {.path = member->name, .omissions = "", .plan = ""}};
    job->result.is_prototype = member->is_prototype;
    job->level =
        job->result.is_prototype ? NULL : level_set_read(run, builder->set, member, &settings.game);
    if (!job->level) {
        return;
    }
    job->result.game = job->level->game;
    job->result.character = settings.level = job->level->character;
    Recipe recipe = read_recipe(builder, job, &settings);
    job->edit = run->diag->error_count ? NULL : edit_begin(run, job->level);
    if (job->edit) {
        job->result.omissions =
            recipe_apply(run, &recipe, &settings, job->level, job->edit, &builder->memory);
    }
}

/* Whether `path`, which need not exist yet, is the folder or lies inside it. Links are followed. */
static bool lies_within(Arena *arena, const char *path, const char *folder) {
    FileInfo wanted = os_file_info(folder);
    bool is_resolved = false;
    for (const char *previous = ""; strcmp(path, previous) != 0; path = path_folder(arena, path)) {
        const char *real = is_resolved ? NULL : os_real_path(arena, path);
        is_resolved |= real != NULL;
        previous = path = real ? real : path;
        if (same_file(os_file_info(path), wanted)) {
            return true;
        }
    }
    return false;
}

static bool refuse_to_write_source(Run *run, const BuildOptions *options, const char *path) {
    if (!lies_within(run->arena, path, options->from)) {
        return false;
    }
    diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                "this output lies in the source folder, which is never written");
    diag_cure(run->diag, "give -o a folder outside '%s'", options->from);
    return true;
}

static void finish(void *context, size_t number) {
    Builder *builder = context;
    const BuildOptions *options = builder->options;
    Job *job = &builder->jobs[number];
    if (!job->edit || !edit_finish(job->edit, options->rebuild_prelude)) {
        return;
    }
    Buffer plan = {.arena = job->run->arena};
    edit_describe(job->edit, &plan);
    job->result.plan = buffer_text(&plan);
    job->result.summary = edit_summary(job->edit);
    if (options->to && job->result.summary.changes_level && !builder->run->diag->error_count) {
        const char *path = path_join(job->run->arena, options->to, job->result.path);
        if (!refuse_to_write_source(job->run, options, path)) {
            edit_stage(job->edit, &job->outputs, path);
        }
    }
}

/* A message about a script or the recipe does not show by itself which level drew it. */
static void name_the_level(Job *job) {
    Diag *diag = job->run->diag;
    for (size_t i = 0; job->edit && i < diag->messages.count; i++) {
        diag->latest = &diag->messages.items[i];
        const char *path = diag->latest->place.path;
        if (diag->latest->severity != SEVERITY_NOTE && (!path || strcmp(path, job->source) != 0)) {
            diag_note(diag, (Span){0}, "first met while building %s", job->source);
        }
    }
}

static void inspect(const BuildOptions *options, Job *job) {
    Run *run = job->run;
    const Level *after = job->level;
    if (job->result.summary.changes_level) {
        const Pieces *pieces = edit_nsf(job->edit);
        Buffer nsf = {.arena = run->arena};
        for (size_t i = 0; i < pieces->count; i++) {
            buffer_append(&nsf, pieces->items[i].data, pieces->items[i].size);
        }
        after = level_read(run, after->path, buffer_bytes(&nsf), after->nsd_path,
                           edit_nsd(job->edit), &(GameChoice){0});
    }
    if (after) {
        options->inspect(options->context, run, &job->result, job->level, after);
    }
}

static BuiltLevel collect(Builder *builder, Job *job, Outputs *outputs) {
    BuiltLevel result = job->result;
    result.omissions = arena_string(builder->run->arena, result.omissions);
    result.plan = arena_string(builder->run->arena, result.plan);
    if (builder->options->inspect && job->edit && !job->run->diag->error_count) {
        inspect(builder->options, job);
    }
    name_the_level(job);
    level_close(job->level);
    outputs_absorb(outputs, &job->outputs);
    run_absorb(builder->run, job->run);
    return result;
}

BuiltLevels build_levels(Run *run, const BuildOptions *options, Outputs *outputs) {
    Arena *arena = run->arena;
    Builder builder = {.run = run,
                       .options = options,
                       .memory = {.coverage.known.arena = arena,
                                  .art.arena = arena,
                                  .reskins.known.arena = arena}};
    BuiltLevels results = {0};
    if (options->to && refuse_to_write_source(run, options, options->to)) {
        return results;
    }
    LevelSet *set = level_set_open(run, options->from);
    if (!set || (options->only_level && !level_set_keep(run, set, options->only_level))) {
        level_set_close(set);
        return results;
    }
    builder.set = set;
    bool has_real_level = false;
    for (size_t first = 0; first < set->levels.count; first += BATCH_SIZE) {
        size_t count = MIN(set->levels.count - first, BATCH_SIZE);
        for (size_t i = 0; i < count; i++) {
            prepare(&builder, &builder.jobs[i], &set->levels.items[first + i]);
            has_real_level |= !builder.jobs[i].result.is_prototype;
        }
        os_run_parallel(count, BATCH_SIZE, finish, &builder);
        for (size_t i = 0; i < count; i++) {
            BuiltLevel result = collect(&builder, &builder.jobs[i], outputs);
            *ARRAY_PUSH(arena, &results) = result;
        }
        if (options->show_progress) {
            options->show_progress(results.count, set->levels.count);
        }
    }
    if (!has_real_level) {
        diag_report(run->diag, CHECK_UNUSED_LINE, span_of_file(arena, options->recipe),
                    "the recipe applied to no level: all are in a prototype's format");
        diag_cure(run->diag, "give --from the whole extracted disc of a retail game");
    }
    if (!run->diag->error_count && !options->only_level) {
        coverage_report(&builder.memory.coverage, run->diag);
    }
    level_set_close(set);
    return results;
}
