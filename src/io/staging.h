/* The files that a run and its descendants are about to replace, and each step taken so far, so
 * that another thread can undo them all at any moment. Nothing here reports: io/output.h does, and
 * a failure sets errno. */
#ifndef CRASHSPR_IO_STAGING_H
#define CRASHSPR_IO_STAGING_H

#include "base/os.h"

typedef struct OutputFile {
    /* As the user spelt it. */
    const char *name;
    /* With links followed. NULL for a scratch file. */
    const char *target;
    /* NULL for a device or pipe, which cannot be replaced and gets `content` at the commit. */
    const char *temporary;
    Bytes content;
    OsFile handle;
    bool is_in_place;
    /* Set in the first file of a pair. */
    struct OutputFile *second;
    bool is_second;

    /* Of a pair; whoever writes it sets this first. */
    const char *journal;
    const char *backup;
    bool is_installed;
    /* Undoing it failed. */
    bool is_stranded;
} OutputFile;

typedef ARRAY_OF(OutputFile *) OutputFiles;
typedef struct Staging Staging;

Staging *staging_new(Arena *arena);
/* Undoes what was not finished. */
void staging_free(Staging *staging);

/* Makes the folders of both names and opens a temporary file beside `target`. The name of that file
 * is the same for one target throughout a run, so this fails with EEXIST if the file system takes
 * two outputs to be one. A scratch file is never installed. */
OutputFile *staging_create(Staging *staging, const char *name, const char *target, bool is_scratch);
/* Fails with EEXIST if that name was given before. */
bool staging_add_device(Staging *staging, const char *name, Bytes content);
bool staging_close(Staging *staging, OutputFile *file);

/* The rest is for one thread, once all others are done. */
OutputFiles staging_files(const Staging *staging);

/* Waits for other runs that write in these folders, keeps them out until staging_reset(), and
 * removes the temporary files of runs that were killed. */
void staging_hold(Staging *staging, StringList folders);
/* Waits for such a run without keeping any out. */
void staging_await(const Staging *staging, const char *folder);

/* No other thread undoes anything between these two. */
void staging_lock(Staging *staging);
void staging_unlock(Staging *staging);
/* Gives the old content, if any, another name until the end. */
bool staging_keep_old(Staging *staging, OutputFile *file, const char *backup);
/* Then renames the file into place. */
bool staging_install(Staging *staging, OutputFile *file);

/* One of these two ends the work. Old contents that could not be removed keep their `backup`. */
void staging_finish(Staging *staging);
void staging_undo(Staging *staging);
/* Frees the files and lets go of the folders. */
void staging_reset(Staging *staging);

/* For the program's end, on any thread: undoes the work and blocks any more of it. */
void staging_abandon(void *staging);

#endif
