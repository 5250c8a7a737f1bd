#include "io/file.h"

#include "base/limits.h"
#include "base/path.h"
#include "io/inputs.h"

#include <errno.h>

static Span place(Run *run, const char *path, Span named_at) {
    return named_at.source ? named_at : span_of_file(run->arena, path);
}

static bool refuse_unreadable(Run *run, const char *path, Span named_at, int error) {
    diag_report(run->diag, CHECK_FILE, place(run, path, named_at), "cannot read '%s': %s", path,
                strerror(error));
    diag_cure(run->diag, error == ENOENT    ? "check the name and the folder"
                         : error == EISDIR  ? "name a file inside that folder"
                         : error == ENOTDIR ? "part of that path is a file; for a level on a disc, "
                                              "name the disc and pick it with -l"
                                            : "check that you may read the file");
    return false;
}

FileKind file_kind_of(Run *run, const char *path) {
    return inputs_kind(run->inputs, path)->kind;
}

const char *kind_name(Run *run, const char *path) {
    return inputs_kind(run->inputs, path)->name;
}

bool file_refuse_kind(Run *run, const char *path, Span named_at, const char *wanted) {
    const KindInfo *kind = inputs_kind(run->inputs, path);
    if (!inputs_add(run->inputs, path).exists) {
        return refuse_unreadable(run, path, named_at, ENOENT);
    }
    diag_report(run->diag, CHECK_FILE, place(run, path, named_at), "%s is %s, not %s",
                named_at.source ? arena_printf(run->arena, "'%s'", path) : "this", kind->name,
                wanted);
    diag_cure(run->diag, "%s", kind->cure);
    return false;
}

bool file_read(Run *run, const char *path, size_t limit, Span named_at, Bytes *content) {
    FileInfo info = inputs_add(run->inputs, path);
    bool is_too_large = info.is_regular && info.size > limit;
    if (!is_too_large && !inputs_read(run->inputs, path, limit + 1, content)) {
        return refuse_unreadable(run, path, named_at, errno);
    }
    if (is_too_large || content->size > limit) {
        diag_report(run->diag, CHECK_LIMIT, place(run, path, named_at),
                    "'%s' is larger than %zu bytes", path, limit);
        diag_cure(run->diag, "that is the limit for its kind; check that this is the right file");
        return false;
    }
    return true;
}

bool file_load(Run *run, const char *path, size_t limit, Span named_at, File *file) {
    *file = (File){.path = path, .kind = file_kind_of(run, path)};
    return file_read(run, path, limit, named_at, &file->content);
}

bool file_read_script(Run *run, const char *path, Span named_at, Bytes *content) {
    FileInfo info = inputs_add(run->inputs, path);
    FileKind kind = file_kind_of(run, path);
    /* Only its name makes a file an item. */
    bool may_be_text = kind == FILE_SCRIPT || kind == FILE_RECIPE || kind == FILE_ITEM;
    if (info.exists && !info.is_folder && !may_be_text) {
        return file_refuse_kind(run, path, (Span){0}, "a script");
    }
    return file_read(run, path, LIMIT_SCRIPT_BYTES, named_at, content);
}

bool file_map(Run *run, const char *path, size_t limit, Bytes *content, bool *is_mapped) {
    FileInfo info = inputs_add(run->inputs, path);
    *is_mapped = info.is_regular && info.size <= limit && os_map(path, (size_t)info.size, content);
    return *is_mapped || file_read(run, path, limit, (Span){0}, content);
}

const char *file_find(Run *run, const char *folder, const char *name) {
    const char *found = path_find(run->arena, folder, name);
    if (!found && *name) {
        inputs_add(run->inputs, path_join(run->arena, folder, name));
    }
    return found;
}

bool file_list_folder(Run *run, const char *folder, const char *suffix, StringList *names) {
    return inputs_list_folder(run->inputs, run->arena, folder, suffix, names);
}

bool large_file_open(Run *run, const char *path, Span named_at, LargeFile *file) {
    *file = (LargeFile){0};
    FileInfo info = inputs_add(run->inputs, path);
    if (info.is_folder) {
        return refuse_unreadable(run, path, named_at, EISDIR);
    }
    if (info.exists && !info.is_regular) {
        diag_report(run->diag, CHECK_FILE, place(run, path, named_at),
                    "'%s' is a device or pipe, and a disc image is not read in order", path);
        diag_cure(run->diag, "copy it to an ordinary file first");
        return false;
    }
    OsFile handle = os_open_to_read(path);
    if (handle == OS_NO_FILE) {
        return refuse_unreadable(run, path, named_at, errno);
    }
    *file = (LargeFile){path, info, handle};
    return true;
}

bool large_file_read(Run *run, const LargeFile *file, uint64_t offset, void *to, size_t size) {
    size_t got;
    if (!os_read(file->handle, offset, to, size, &got)) {
        return refuse_unreadable(run, file->path, (Span){0}, errno);
    }
    if (got < size) {
        diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, file->path),
                    "the file ends too soon");
        diag_cure(run->diag, "check that it is whole, and that no program is writing it");
    }
    return got == size;
}

void large_file_close(LargeFile *file) {
    if (file->path) {
        os_close(file->handle);
    }
    *file = (LargeFile){0};
}
