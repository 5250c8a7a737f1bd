/* Any file that a command is asked to look at, read into the one model. */
#ifndef CRASHSPR_COMPILE_INPUT_H
#define CRASHSPR_COMPILE_INPUT_H

#include "archive/level.h"
#include "compile/compile.h"
#include "compile/files.h"

typedef struct {
    /* FILE_LEVEL also for the level that -l picks from a folder or disc. */
    FileKind kind;
    Game game;
    /* One for a script, a GOOL entry or a bare item; one for each GOOL entry of a level. Those
     * from binary files are not yet checked: see script_check_records(). */
    ARRAY_OF(Script) scripts;
    /* Pages made from art or held by the file come first, then those that existed already. */
    PageList pages;
    /* Set for the kinds of the same names. */
    Entry entry;
    Level *level;
} Input;

/* Returns false after an error; a faulty script still leaves what could be read. `only_entry`
 * may name one entry of a level. Call input_close() in either case. */
bool input_open(Run *run, const CompileOptions *options, const char *path, const char *only_entry,
                Input *input);
void input_close(Input *input);
/* Adds the game, scripts and pages of a level that is open already, and stays the caller's. */
void input_take_level(Run *run, const Level *level, const char *only_entry, Input *input);

/* Reads the files of --against into `options`: their pages, and a level's game and character. */
bool read_existing_pages(Run *run, const StringList *paths, CompileOptions *options);

/* Reports that the level has no GOOL entry of this name, and suggests a like one. */
void report_no_entry(Run *run, const Level *level, const char *name, Span span);

#endif
