/* Steps that several commands share. */
#ifndef CRASHSPR_CLI_COMMON_H
#define CRASHSPR_CLI_COMMON_H

#include "cli/cli.h"
#include "compile/input.h"

/* The script flags and --against. Returns false after an error. */
bool cli_compile_options(Cli *cli, CompileOptions *options);
/* Opens the first operand with those flags and --entry. Call input_close() in either case. */
bool cli_open_input(Cli *cli, Input *input);

/* "2 animations, 9 frames, 88 bytes (Crash 1, spr dialect)"; a binary file has no dialect. */
const char *describe_script(Arena *arena, const Script *script, bool is_text);
/* "6 chunks, 20 entries, 2 pages (Crash 1)". */
const char *describe_level(Arena *arena, const Level *level);
/* Appends a line of results, made safe for a terminal. */
void cli_say(Cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
