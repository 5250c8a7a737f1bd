#include "recipe/build.h"

#include "recipe/apply.h"
#include "recipe/destination.h"
#include "recipe/turns.h"

/* Levels are read, laid out and written side by side. The recipe is applied to one at a time and in
 * order, since it shares art between them, and their results are collected likewise. */
enum { APPLYING, COLLECTING, STEP_COUNT };

/* Each thread holds one level, so these bound the memory. A larger level is built alone. */
enum { MOST_THREADS = 4, BYTES_IN_MEMORY = 48 << 20 };

typedef struct {
    Run *run;
    const SetLevel *member;
    ScriptSettings settings;
    Level *level;
    /* NULL if there is nothing to finish. */
    LevelEdit *edit;
    BuiltLevel result;
    /* False once the build has failed. */
    bool is_wanted;
    ChangedPair sectors;
} Job;

/* A recipe as it reads for one game, with its #allow lines. */
typedef struct {
    bool holds_for_all_levels;
    Recipe recipe;
    CheckSet allowed;
} ReadRecipe;

typedef struct {
    Run *run;
    const BuildOptions *options;
    /* With the disc's region. */
    ScriptSettings settings;
    Destination destination;
    ReadRecipe recipes[GAME_CRASH3 + 1];
    BuildMemory memory;
    BuiltLevels results;
    Turns turns;
    /* Held for either step, which both use the run and all that lies in its arena. */
    OsMutex *mutex;
} Builder;

static Job start_job(const Builder *builder, size_t number) {
    const LevelSet *set = builder->destination.source;
    const SetLevel *member = &set->levels.items[number];
    Job job = {run_new(builder->run), member, builder->settings,
               .result = {member->name, member->is_prototype, .omissions = "", .plan = ""}};
    if (!member->is_prototype) {
        job.level = level_set_read(job.run, set, member, &job.settings.game);
    }
    return job;
}

/* The recipe is read into the build's own memory, since the coverage points into its text. */
static const Recipe *read_recipe(Builder *builder, Job *job) {
    ReadRecipe *known = &builder->recipes[job->level->game];
    if (!known->holds_for_all_levels) {
        Diag diag = {.arena = builder->run->arena,
                     .allowed = job->run->diag->allowed,
                     .warnings_are_errors = job->run->diag->warnings_are_errors};
        Run reader = *builder->run;
        reader.diag = &diag;
        known->recipe = recipe_read(&reader, &job->settings, builder->options->recipe);
        known->allowed = diag.allowed;
        known->holds_for_all_levels = !known->recipe.is_conditional && !diag.error_count;
        diag_absorb(job->run->diag, &diag);
    }
    job->run->diag->allowed = known->allowed;
    return &known->recipe;
}

static void prepare(Builder *builder, Job *job) {
    Run *run = job->run;
    if (!job->level) {
        return;
    }
    job->is_wanted = !builder->run->diag->error_count;
    job->result.game = job->level->game;
    job->result.character = job->settings.level = job->level->character;
    const Recipe *recipe = read_recipe(builder, job);
    job->edit = run->diag->error_count ? NULL : edit_begin(run, job->level);
    if (job->edit) {
        job->result.omissions =
            recipe_apply(run, recipe, &job->settings, job->level, job->edit, &builder->memory);
    }
}

static void finish(const Builder *builder, Job *job) {
    if (!job->edit || !edit_finish(job->edit, builder->options->rebuild_prelude)) {
        return;
    }
    Buffer plan = {.arena = job->run->arena};
    edit_describe(job->edit, &plan);
    job->result.plan = buffer_text(&plan);
    job->result.summary = edit_summary(job->edit);
    if (job->result.summary.changes_level && job->is_wanted) {
        job->sectors =
            destination_put(job->run, &builder->destination, job->member, job->level, job->edit);
    }
}

/* A message about a script or the recipe does not show by itself which level drew it. */
static void name_the_level(Job *job) {
    Diag *diag = job->run->diag;
    for (size_t i = 0; job->edit && i < diag->messages.count; i++) {
        diag->latest = &diag->messages.items[i];
        const char *path = diag->latest->place.path;
        if (diag->latest->severity != SEVERITY_NOTE &&
            (!path || strcmp(path, job->member->path) != 0)) {
            diag_note(diag, (Span){0}, "first met while building %s", job->member->path);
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
                           edit_nsd(job->edit), &job->settings.game);
    }
    if (after) {
        options->inspect(options->context, run, &job->result, job->level, after);
    }
}

static void collect(Builder *builder, Job *job) {
    BuiltLevel result = job->result;
    result.omissions = arena_string(builder->run->arena, result.omissions);
    result.plan = arena_string(builder->run->arena, result.plan);
    if (builder->options->inspect && job->edit && !job->run->diag->error_count) {
        inspect(builder->options, job);
    }
    if (job->sectors.files[0].file && !builder->run->diag->error_count) {
        disc_copy_add(builder->destination.copy, &job->sectors);
    }
    name_the_level(job);
    diag_absorb(builder->run->diag, job->run->diag);
    *ARRAY_PUSH(builder->run->arena, &builder->results) = result;
    if (builder->options->disc.show_progress) {
        builder->options->disc.show_progress("levels", builder->results.count,
                                             builder->turns.job_count);
    }
}

static void take_turn(Builder *builder, Job *job, size_t number, size_t step) {
    turn_await(&builder->turns, number, step);
    os_mutex_lock(builder->mutex);
    (step == APPLYING ? prepare : collect)(builder, job);
    os_mutex_unlock(builder->mutex);
    turn_end(&builder->turns, number, step);
}

static void build_next_level(void *context, size_t call) {
    (void)call;
    Builder *builder = context;
    size_t number = turns_start_job(&builder->turns);
    Job job = start_job(builder, number);
    take_turn(builder, &job, number, APPLYING);
    finish(builder, &job);
    take_turn(builder, &job, number, COLLECTING);
    level_close(job.level);
    run_free(job.run);
}

static void build_all(Builder *builder) {
    const LevelSet *set = builder->destination.source;
    uint64_t largest = 1;
    for (size_t i = 0; i < set->levels.count; i++) {
        largest = MAX(largest, set->levels.items[i].size);
    }
    size_t threads = (size_t)MIN(MAX(BYTES_IN_MEMORY / largest, 1), MOST_THREADS);
    builder->mutex = os_mutex_new(builder->run->arena);
    builder->turns = turns_new(builder->run->arena, set->levels.count, STEP_COUNT);
    os_run_parallel(set->levels.count, threads, build_next_level, builder);
    turns_free(&builder->turns);
    os_mutex_free(builder->mutex);
}

static void report_unused_lines(const Builder *builder) {
    const BuiltLevels *results = &builder->results;
    Run *run = builder->run;
    bool has_real_level = false;
    for (size_t i = 0; i < results->count; i++) {
        has_real_level |= !results->items[i].is_prototype;
    }
    if (!has_real_level) {
        diag_report(run->diag, CHECK_UNUSED_LINE,
                    span_of_file(run->arena, builder->options->recipe),
                    "the recipe applied to no level: all are in a prototype's format");
        diag_cure(run->diag, "give --from the whole disc of a retail game");
    }
    if (!run->diag->error_count && !builder->options->only_level) {
        coverage_report(&builder->memory.coverage, run->diag);
    }
}

BuiltLevels build_levels(Run *run, const BuildOptions *options) {
    Builder builder = {.run = run, .options = options, .settings = options->settings};
    LevelSet *set = level_set_open(run, options->from);
    if (set && (!options->only_level || level_set_keep(run, set, options->only_level)) &&
        destination_open(run, set, options->to, options->disc, &builder.destination)) {
        builder.settings.region = options->settings.region ? options->settings.region : set->region;
        builder.memory = build_memory_new(run, set, options->recipe, &builder.settings);
        build_all(&builder);
        report_unused_lines(&builder);
    }
    if (builder.destination.copy && options->disc_summary && !run->diag->error_count) {
        disc_copy_finish(builder.destination.copy, options->disc_summary);
    }
    level_set_close(set);
    return builder.results;
}
