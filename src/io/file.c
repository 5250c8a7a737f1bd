#include "io/file.h"

#include "base/buffer.h"

#include <errno.h>

bool same_file(FileInfo a, FileInfo b) {
    return a.exists && b.exists && a.device == b.device && a.number == b.number;
}

/* Pipes have no size, so read until the end or one byte past the limit. */
static bool read_stream(Arena *arena, FILE *file, size_t expected, size_t limit, Bytes *content) {
    Buffer buffer = {.arena = arena};
    for (size_t step = expected + 1; buffer.size <= limit; step = MAX(buffer.size, 4096)) {
        step = MIN(step, limit + 1 - buffer.size);
        size_t got = fread(buffer_extend(&buffer, step), 1, step, file);
        buffer.size -= step - got;
        if (got < step) {
            break;
        }
    }
    *content = buffer_bytes(&buffer);
    return !ferror(file);
}

static bool refuse_unreadable(Run *run, const char *path, Span span, int error) {
    diag_report(run->diag, CHECK_FILE, span, "cannot read '%s': %s", path, strerror(error));
    diag_cure(run->diag, error == ENOENT   ? "check the name and the folder"
                         : error == EISDIR ? "name a file inside that folder"
                                           : "check that you may read the file");
    return false;
}

bool file_read(Run *run, const char *path, size_t limit, Span named_at, Bytes *content) {
    Span span = named_at.source ? named_at : span_of_file(run->arena, path);
    FileInfo info = os_file_info(path);
    if (info.is_folder) {
        return refuse_unreadable(run, path, span, EISDIR);
    }
    if (info.size <= limit) {
        FILE *file = os_open(path, "rb");
        if (!file) {
            return refuse_unreadable(run, path, span, errno);
        }
        bool complete = read_stream(run->arena, file, (size_t)info.size, limit, content);
        int error = errno;
        fclose(file);
        if (!complete) {
            return refuse_unreadable(run, path, span, error);
        }
    }
    if (info.size > limit || content->size > limit) {
        diag_report(run->diag, CHECK_LIMIT, span, "'%s' is larger than %zu bytes", path, limit);
        diag_cure(run->diag, "that is the limit for its kind; check that this is the right file");
        return false;
    }
    *ARRAY_PUSH(run->arena, &run->inputs) = (InputFile){path, info};
    return true;
}

bool file_map(Run *run, const char *path, size_t limit, Bytes *content, bool *is_mapped) {
    FileInfo info = os_file_info(path);
    *is_mapped = info.is_regular && info.size <= limit && os_map(path, (size_t)info.size, content);
    if (!*is_mapped) {
        return file_read(run, path, limit, (Span){0}, content);
    }
    *ARRAY_PUSH(run->arena, &run->inputs) = (InputFile){path, info};
    return true;
}
