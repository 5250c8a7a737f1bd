/* Every file that a run and its descendants have read or looked for. It keeps their bytes, so that
 * each is read once, and serves dependency files, watching, and the rule that no output replaces
 * an input. Any thread may use it. Nothing here reports: io/file.h does. */
#ifndef CRASHSPR_IO_INPUTS_H
#define CRASHSPR_IO_INPUTS_H

#include "base/os.h"
#include "io/kind.h"

typedef struct InputTable InputTable;

InputTable *inputs_new(Arena *arena);
void inputs_free(InputTable *table);
/* Forgets everything. The bytes that were handed out go too. */
void inputs_clear(InputTable *table);
/* For after files were written: what is asked for from now on is read afresh. */
void inputs_expire(InputTable *table);

/* Lists a file without reading it, whether it exists or not. Gives it as it was first seen. */
FileInfo inputs_add(InputTable *table, const char *path);
/* Lists a folder whose names that end in `suffix`, in any letter case, matter. Gives them sorted,
 * in `arena`. A failure sets errno. */
bool inputs_list_folder(InputTable *table, Arena *arena, const char *path, const char *suffix,
                        StringList *names);
/* Gives the file, or at least its first `size` bytes, with a NUL after them. A failure sets errno.
 */
bool inputs_read(InputTable *table, const char *path, size_t size, Bytes *content);
/* Reads no more than it must. What cannot be read goes by its name. */
const KindInfo *inputs_kind(InputTable *table, const char *path);

/* Whether one of the inputs is this file. */
bool inputs_have(InputTable *table, FileInfo file);
/* The files that exist, each once, in the order of their first use. */
StringList inputs_paths(InputTable *table, Arena *arena);
/* An input that reading has used up, such as a pipe, or NULL. */
const char *inputs_used_up(InputTable *table);
/* An input that has changed, appeared or gone since it was listed or since the last call, or
 * NULL. The name lasts until the table is cleared. */
const char *inputs_poll(InputTable *table);

#endif
