#include "io/pair.h"

#include "base/path.h"

#include <errno.h>
#include <inttypes.h>

static const char *resolve(Arena *arena, const char *path) {
    const char *real = os_link_target(arena, path) ? path_resolve(arena, path) : NULL;
    return real ? real : path;
}

FilePair pair_resolve(Arena *arena, FilePair pair) {
    return (FilePair){resolve(arena, pair.first), resolve(arena, pair.second)};
}

static const char *with_suffix(Arena *arena, const char *path, const char *suffix) {
    return arena_printf(arena, "%s%s", path, suffix);
}

/* A file's line in the journal. Renaming changes none of it, and writing or copying does. */
static const char *stamp(Arena *arena, const char *path) {
    FileInfo info = os_file_info(path);
    return arena_printf(arena, "file %" PRIu64 " of %" PRIu64 " bytes, written at %" PRIu64 "\n",
                        info.number, info.size, info.modified);
}

bool pair_write_journal(Arena *arena, const char *journal, FilePair fresh) {
    const char *text = with_suffix(arena, stamp(arena, fresh.first), stamp(arena, fresh.second));
    OsFile file = os_create(journal);
    if (file == OS_NO_FILE) {
        return false;
    }
    bool is_written = os_write(file, 0, (Bytes){(const uint8_t *)text, strlen(text)});
    return os_close(file) && is_written;
}

static const char *read_journal(Arena *arena, const char *first) {
    char text[256];
    size_t size = 0;
    OsFile file = os_open_to_read(with_suffix(arena, first, JOURNAL_SUFFIX));
    if (file != OS_NO_FILE) {
        os_read(file, 0, text, sizeof text, &size);
        os_close(file);
    }
    return arena_copy(arena, text, size);
}

/* The name of a file's old content, or NULL if it has not been replaced. */
static const char *old_content(Arena *arena, const char *path) {
    const char *old = with_suffix(arena, path, OLD_SUFFIX);
    FileInfo info = os_file_info(old);
    return info.exists && !same_file(info, os_file_info(path)) ? old : NULL;
}

PairState pair_locate(Arena *arena, FilePair pair, FilePair *readable) {
    *readable = pair;
    FilePair real = pair_resolve(arena, pair);
    FilePair old = {old_content(arena, real.first), old_content(arena, real.second)};
    if (!old.first && !old.second) {
        return PAIR_WHOLE;
    }
    const char *journal = read_journal(arena, real.first);
    bool first_is_new = strstr(journal, stamp(arena, real.first)) != NULL;
    bool second_is_new = strstr(journal, stamp(arena, real.second)) != NULL;
    if (first_is_new && second_is_new) {
        return PAIR_WHOLE;
    }
    if ((old.first && !first_is_new && os_file_info(real.first).exists) ||
        (old.second && !second_is_new && os_file_info(real.second).exists)) {
        return PAIR_IN_DOUBT;
    }
    *readable =
        (FilePair){old.first ? old.first : pair.first, old.second ? old.second : pair.second};
    return PAIR_INTERRUPTED;
}

void pair_report_doubt(Run *run, FilePair pair, Severity severity) {
    FilePair real = pair_resolve(run->arena, pair);
    const char *old = old_content(run->arena, real.first);
    diag_report_as(run->diag, severity, CHECK_INTERRUPTED_WRITE,
                   span_of_file(run->arena, pair.first),
                   "an interrupted write left '%s', and the level has been changed or copied since",
                   old ? old : with_suffix(run->arena, real.second, OLD_SUFFIX));
    diag_cure(run->diag, "if you restored the level, delete its files that end in " OLD_SUFFIX
                         "; if not, take that ending off them to get it back as it was");
}

static bool restore(const char *readable, const char *name, const char *real) {
    return readable == name || os_rename(readable, real);
}

static bool discard(Arena *arena, const char *path, const char *suffix) {
    const char *name = with_suffix(arena, path, suffix);
    return !os_file_info(name).exists || os_remove(name);
}

bool pair_repair(Run *run, FilePair pair) {
    Arena *arena = run->arena;
    FilePair real = pair_resolve(arena, pair);
    FilePair readable;
    if (pair_locate(arena, pair, &readable) == PAIR_IN_DOUBT) {
        pair_report_doubt(run, pair, SEVERITY_ERROR);
        return false;
    }
    if (restore(readable.second, pair.second, real.second) &&
        restore(readable.first, pair.first, real.first) && discard(arena, real.first, OLD_SUFFIX) &&
        discard(arena, real.second, OLD_SUFFIX) && discard(arena, real.first, JOURNAL_SUFFIX)) {
        return true;
    }
    int error = errno;
    diag_report(run->diag, CHECK_FILE, span_of_file(arena, pair.first),
                "cannot clear up after an interrupted write: %s", strerror(error));
    diag_cure(run->diag, "check that you may write there and that no program holds the level");
    return false;
}
