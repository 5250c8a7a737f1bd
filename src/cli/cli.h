/* What main() hands to a command. A command reports faults through `run`, stages files in
 * `outputs` and appends to `results`; main() prints, commits and picks the exit status. */
#ifndef CRASHSPR_CLI_CLI_H
#define CRASHSPR_CLI_CLI_H

#include "base/buffer.h"
#include "io/output.h"
#include "lexer/settings.h"

/* The value of a flag that takes one or two whole numbers, each at most NUMBER_FLAG_MOST. */
typedef struct {
    bool is_given;
    unsigned values[2];
} NumberFlag;

enum { NUMBER_FLAG_MOST = 0xFFFFFF };

typedef struct {
    /* The arguments that are not flags. main() has verified their number. */
    StringList operands;
    ScriptSettings settings;
    /* The flags, as flags.c describes them. */
    StringList against, loads, removals;
    const char *output, *color, *entry, *art, *from, *patch;
    const char *emit, *into, *pages, *dependency_file, *dependency_target;
    const char *tag, *layer, *chars;
    const char *ticks, *events;
    NumberFlag size, margin, spacing, key, frames;
    bool json, json_diagnostics, code, watch, objects, exit_code;
    bool write_dependencies, phony_dependencies;
    bool in_place, dry_run, new_level, rebuild_prelude;
    bool keep_palette, keep_order, allow_shared, dither;
} Options;

typedef struct {
    Run *run;
    Options options;
    Outputs outputs;
    /* For standard output. After an error it is dropped, unless it reports on the errors. */
    Buffer results;
    bool results_survive_errors;
    /* Set by `diff --exit-code`: a run without errors ends with status 3. */
    bool found_differences;
    /* Set by usage_error(): the run ends with status 2. */
    const char *usage_error;
} Cli;

void usage_error(Cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

void command_check(Cli *cli);
void command_compile(Cli *cli);
void command_decompile(Cli *cli);
void command_pack(Cli *cli);
void command_unpack(Cli *cli);
void command_list(Cli *cli);
void command_preview(Cli *cli);
void command_reskin(Cli *cli);
void command_build(Cli *cli);
void command_play(Cli *cli);
void command_export(Cli *cli);
void command_diff(Cli *cli);

#endif
