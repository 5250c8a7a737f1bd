#include "io/output.h"

#include "base/path.h"
#include "io/input.h"

#include <errno.h>

typedef struct StagedFile {
    const char *name;
    const char *target;
    /* NULL for a device or pipe, which cannot be replaced and is written at the commit. */
    const char *temporary;
    const char *backup;
    bool existed;
    Bytes content;
} StagedFile;

static bool refuse_write(Run *run, const char *path, int error) {
    diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path), "cannot write: %s",
                strerror(error));
    diag_cure(run->diag, error == ENOSPC || error == EFBIG
                             ? "make room on the disk"
                             : "check that you may write there and that no program holds the file");
    return false;
}

static bool make_folders(Outputs *outputs, const char *folder) {
    Arena *arena = outputs->run->arena;
    if (os_file_info(folder).exists) {
        return true;
    }
    const char *parent = path_folder(arena, folder);
    if (strcmp(parent, folder) == 0 || !make_folders(outputs, parent)) {
        return false;
    }
    if (!os_make_folder(folder)) {
        return errno == EEXIST;
    }
    *ARRAY_PUSH(arena, &outputs->new_folders) = folder;
    return true;
}

static bool write_all(FILE *file, Bytes content) {
    return (!content.size || fwrite(content.data, content.size, 1, file) == 1) && fflush(file) == 0;
}

static bool write_file(const char *path, const char *permissions_of, Bytes content) {
    FILE *file = os_open(path, "wb");
    if (!file) {
        return false;
    }
    if (permissions_of) {
        os_copy_permissions(permissions_of, file);
    }
    bool written = write_all(file, content);
    return fclose(file) == 0 && written;
}

static bool may_replace(Outputs *outputs, const char *path, FileInfo info) {
    Run *run = outputs->run;
    for (size_t i = 0; info.is_regular && i < run->inputs.count; i++) {
        if (same_file(info, run->inputs.items[i].info)) {
            diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                        "this output is also an input");
            diag_cure(run->diag, "choose another name or folder for the output");
            return false;
        }
    }
    for (size_t i = 0; i < outputs->files.count; i++) {
        if (strcmp(outputs->files.items[i].name, path) == 0) {
            diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, path),
                        "two outputs have this name");
            diag_cure(run->diag, "give each output a name of its own");
            return false;
        }
    }
    return !info.is_folder || refuse_write(run, path, EISDIR);
}

bool outputs_add(Outputs *outputs, const char *path, Bytes content) {
    Run *run = outputs->run;
    bool is_standard_output = strcmp(path, "-") == 0;
    FileInfo info = is_standard_output ? (FileInfo){.exists = true} : os_file_info(path);
    if (run->diag->error_count || !may_replace(outputs, path, info)) {
        return false;
    }
    StagedFile *file = ARRAY_PUSH(run->arena, &outputs->files);
    *file = (StagedFile){.name = path, .target = path, .existed = info.exists, .content = content};
    if (info.exists && !info.is_regular) {
        return true;
    }
    const char *real = os_real_path(run->arena, path);
    file->target = real ? real : path;
    file->temporary = arena_printf(run->arena, "%s.crashspr-new", file->target);
    return (make_folders(outputs, path_folder(run->arena, path)) &&
            write_file(file->temporary, real, content)) ||
           refuse_write(run, path, errno);
}

/* The old content keeps a second name until every file is in place. */
static bool install(Arena *arena, StagedFile *file, bool is_last) {
    if (!file->temporary) {
        return strcmp(file->name, "-") == 0 ? write_all(stdout, file->content)
                                            : write_file(file->target, NULL, file->content);
    }
    if (file->existed && !is_last) {
        const char *backup = arena_printf(arena, "%s.crashspr-old", file->target);
        os_remove(backup);
        if (!os_link(file->target, backup) && !os_rename(file->target, backup)) {
            return false;
        }
        file->backup = backup;
    }
    return os_rename(file->temporary, file->target);
}

static void undo(Outputs *outputs, size_t installed) {
    for (size_t i = outputs->files.count; i-- > 0;) {
        StagedFile *file = &outputs->files.items[i];
        if (file->temporary) {
            os_remove(file->temporary);
        }
        if (file->backup && !os_rename(file->backup, file->target)) {
            diag_note(outputs->run->diag, (Span){0}, "the old content is in '%s'", file->backup);
            file->backup = NULL;
        } else if (i < installed && !file->existed) {
            os_remove(file->target);
        }
    }
    for (size_t i = outputs->new_folders.count; i-- > 0;) {
        os_remove_folder(outputs->new_folders.items[i]);
    }
}

bool outputs_commit(Outputs *outputs) {
    Run *run = outputs->run;
    size_t count = outputs->files.count;
    size_t installed = 0;
    while (!run->diag->error_count && installed < count) {
        StagedFile *file = &outputs->files.items[installed];
        if (install(run->arena, file, installed + 1 == count)) {
            installed++;
        } else {
            refuse_write(run, file->name, errno);
        }
    }
    if (run->diag->error_count) {
        undo(outputs, installed);
    }
    for (size_t i = 0; i < count; i++) {
        if (outputs->files.items[i].backup) {
            os_remove(outputs->files.items[i].backup);
        }
    }
    *outputs = (Outputs){.run = run};
    return !run->diag->error_count;
}
