#include "recipe/build.h"

#include "recipe/apply.h"
#include "recipe/destination.h"

/* The levels of a batch are read side by side, then prepared in turn, which needs no locks round
 * the shared art, and then laid out and written side by side. A batch bounds the memory: it takes
 * no more levels once it has that many bytes, so a very large level is built alone. */
enum { BATCH_LEVELS = 4, BATCH_BYTES = 32 << 20 };

typedef struct {
    Run *run;
    const SetLevel *member;
    ScriptSettings settings;
    Level *level;
    /* NULL if there is nothing to finish. */
    LevelEdit *edit;
    BuiltLevel result;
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
    Destination destination;
    ReadRecipe recipes[GAME_CRASH3 + 1];
    BuildMemory memory;
    Job jobs[BATCH_LEVELS];
} Builder;

static size_t start_batch(Builder *builder, size_t first) {
    const LevelSet *set = builder->destination.source;
    size_t count = 0;
    for (uint64_t size = 0; count < BATCH_LEVELS && first + count < set->levels.count; count++) {
        const SetLevel *member = &set->levels.items[first + count];
        size += member->size;
        if (count && size > BATCH_BYTES) {
            break;
        }
        Job *job = &builder->jobs[count];
        *job = (Job){run_new(builder->run), member, builder->options->settings,
                     .result = {member->name, member->is_prototype, .omissions = "", .plan = ""}};
        job->settings.region = job->settings.region ? job->settings.region : set->region;
    }
    return count;
}

static void read_level(void *context, size_t number) {
    Builder *builder = context;
    Job *job = &builder->jobs[number];
    if (!job->member->is_prototype) {
        job->level =
            level_set_read(job->run, builder->destination.source, job->member, &job->settings.game);
    }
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
    job->result.game = job->level->game;
    job->result.character = job->settings.level = job->level->character;
    const Recipe *recipe = read_recipe(builder, job);
    job->edit = run->diag->error_count ? NULL : edit_begin(run, job->level);
    if (job->edit) {
        job->result.omissions =
            recipe_apply(run, recipe, &job->settings, job->level, job->edit, &builder->memory);
    }
}

static void finish(void *context, size_t number) {
    Builder *builder = context;
    Job *job = &builder->jobs[number];
    if (!job->edit || !edit_finish(job->edit, builder->options->rebuild_prelude)) {
        return;
    }
    Buffer plan = {.arena = job->run->arena};
    edit_describe(job->edit, &plan);
    job->result.plan = buffer_text(&plan);
    job->result.summary = edit_summary(job->edit);
    if (job->result.summary.changes_level && !builder->run->diag->error_count) {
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
                           edit_nsd(job->edit), &(GameChoice){0});
    }
    if (after) {
        options->inspect(options->context, run, &job->result, job->level, after);
    }
}

static BuiltLevel collect(Builder *builder, Job *job) {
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
    level_close(job->level);
    run_absorb(builder->run, job->run);
    return result;
}

static void build_all(Builder *builder, BuiltLevels *results) {
    size_t total = builder->destination.source->levels.count;
    while (results->count < total) {
        size_t count = start_batch(builder, results->count);
        os_run_parallel(count, count, read_level, builder);
        for (size_t i = 0; i < count; i++) {
            prepare(builder, &builder->jobs[i]);
        }
        os_run_parallel(count, count, finish, builder);
        for (size_t i = 0; i < count; i++) {
            BuiltLevel result = collect(builder, &builder->jobs[i]);
            *ARRAY_PUSH(builder->run->arena, results) = result;
        }
        if (builder->options->show_progress) {
            builder->options->show_progress("levels", results->count, total);
        }
    }
}

static void report_unused_lines(const Builder *builder, const BuiltLevels *results) {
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

BuiltLevels build_levels(Run *run, const BuildOptions *options, Outputs *outputs) {
    Builder builder = {.run = run, .options = options};
    BuiltLevels results = {0};
    (void)outputs;
    DiscTargets targets = {options->cue_sheet, options->patch, options->show_progress};
    LevelSet *set = level_set_open(run, options->from);
    if (set && (!options->only_level || level_set_keep(run, set, options->only_level)) &&
        destination_open(run, set, options->to, targets, &builder.destination)) {
        builder.memory = build_memory_new(run, set, options->recipe, &options->settings);
        build_all(&builder, &results);
        report_unused_lines(&builder, &results);
    }
    if (builder.destination.copy && options->disc_summary && !run->diag->error_count) {
        disc_copy_finish(builder.destination.copy, options->disc_summary);
    }
    level_set_close(set);
    return results;
}
