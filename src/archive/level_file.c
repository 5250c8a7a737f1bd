/* Finding a level's two files and bringing them into memory. */
#include "archive/level.h"

#include "base/limits.h"
#include "base/path.h"
#include "io/file.h"
#include "io/inputs.h"
#include "io/pair.h"
#include "io/staging.h"

const char *level_nsd_path(Arena *arena, const char *nsf_path) {
    bool is_lower_case = strcmp(path_extension(nsf_path), ".nsf") == 0;
    const char *usual = path_with_extension(arena, nsf_path, is_lower_case ? ".nsd" : ".NSD");
    const char *folder = path_folder(arena, usual);
    const char *found = path_find(arena, folder, path_name(usual));
    if (found) {
        return found;
    }
    /* An interrupted write may have left it as an old content only. */
    found = path_find(arena, folder, arena_printf(arena, "%s" OLD_SUFFIX, path_name(usual)));
    return found ? path_with_extension(arena, found, "") : usual;
}

static bool read_index(Run *run, const char *nsf_path, const char *nsd_path, Bytes *nsd) {
    if (inputs_add(run->inputs, nsd_path).exists) {
        return file_read(run, nsd_path, LIMIT_NSD_BYTES, (Span){0}, nsd);
    }
    Span span = span_of_file(run->arena, nsf_path);
    if (path_has_extension(nsf_path, ".nsf")) {
        diag_report(run->diag, CHECK_ARCHIVE, span, "the level's NSD is missing");
        diag_cure(run->diag, "a level is two files: put '%s' beside it", path_name(nsd_path));
    } else {
        diag_report(run->diag, CHECK_ARCHIVE, span, "this is not a level");
        diag_cure(run->diag, "name an NSF here, with its NSD beside it");
    }
    return false;
}

/* What looks interrupted may be a write that is under way, so that is waited for. */
static FilePair locate(Run *run, FilePair pair) {
    FilePair readable;
    PairState state = pair_locate(run->arena, pair, &readable);
    if (state != PAIR_WHOLE) {
        staging_await(run->staging, path_folder(run->arena, pair_resolve(run->arena, pair).first));
        state = pair_locate(run->arena, pair, &readable);
    }
    if (state == PAIR_IN_DOUBT) {
        pair_report_doubt(run, pair, SEVERITY_WARNING);
    } else if (state == PAIR_INTERRUPTED) {
        diag_report_as(run->diag, SEVERITY_WARNING, CHECK_ARCHIVE,
                       span_of_file(run->arena, pair.first),
                       "a write of this level was interrupted; reading it as it was before");
        diag_cure(run->diag, "run the interrupted command again before the level goes on a disc");
    }
    return readable;
}

static bool is_as_read(Run *run, const char *path) {
    FileInfo seen = inputs_add(run->inputs, path);
    return !seen.is_regular || same_version(seen, os_file_info(path));
}

/* Another run may have replaced the level between our reading of its two files. */
static bool read_one_version(Run *run, FilePair pair, FilePair readable) {
    FilePair now;
    pair_locate(run->arena, pair, &now);
    if (strcmp(now.first, readable.first) == 0 && is_as_read(run, readable.first) &&
        is_as_read(run, readable.second)) {
        return true;
    }
    diag_report(run->diag, CHECK_FILE, span_of_file(run->arena, pair.first),
                "the level changed while it was being read");
    diag_cure(run->diag, "run the command again");
    return false;
}

Level *level_open(Run *run, const char *nsf_path, GameChoice *game) {
    if (path_has_extension(nsf_path, ".nsd")) {
        diag_report(run->diag, CHECK_ARCHIVE, span_of_file(run->arena, nsf_path),
                    "this is a level's index, not the level");
        diag_cure(run->diag, "name the NSF beside it");
        return NULL;
    }
    FilePair pair = {nsf_path, level_nsd_path(run->arena, nsf_path)};
    FilePair readable = locate(run, pair);
    Bytes nsf;
    Bytes nsd;
    bool is_mapped;
    if (!file_map(run, readable.first, LIMIT_ARCHIVE_BYTES, &nsf, &is_mapped)) {
        return NULL;
    }
    Level *level =
        read_index(run, nsf_path, readable.second, &nsd) && read_one_version(run, pair, readable)
            ? level_read(run, nsf_path, nsf, pair.second, nsd, game)
            : NULL;
    if (level) {
        level->is_mapped = is_mapped;
    } else if (is_mapped) {
        os_unmap(nsf);
    }
    return level;
}

Level *level_open_to_replace(Run *run, const char *nsf_path, GameChoice *game) {
    FilePair pair = {nsf_path, level_nsd_path(run->arena, nsf_path)};
    FilePair real = pair_resolve(run->arena, pair);
    const char *folders[] = {path_folder(run->arena, real.first),
                             path_folder(run->arena, real.second)};
    staging_hold(run->staging, (StringList){folders, 2, 2});
    return pair_repair(run, pair) ? level_open(run, nsf_path, game) : NULL;
}

void level_close(Level *level) {
    if (level && level->is_mapped) {
        os_unmap(level->nsf);
        level->is_mapped = false;
    }
}
