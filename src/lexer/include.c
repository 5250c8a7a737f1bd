#include "lexer/include.h"

#include "base/path.h"
#include "diag/encoding.h"
#include "io/file.h"

/* About what the trees of object code take for each byte of its text. */
enum { CODE_BYTES_PER_BYTE = 50 };

void includes_stop(Includes *includes, Span span, const char *what, size_t limit) {
    diag_report(includes->run->diag, CHECK_LIMIT, span, "more than %zu %s", limit, what);
    diag_cure(includes->run->diag, "that is the limit; split or simplify the file");
    includes->has_stopped = true;
    while (includes_leave(includes)) {
    }
}

bool includes_begin(Includes *includes, const char *path, Bytes content, Language language) {
    Source *source = source_decode(includes->run->diag, path, content);
    if (!source) {
        return false;
    }
    if (includes->settings->reads_code) {
        arena_expect(includes->run->arena, source->size * CODE_BYTES_PER_BYTE);
    }
    source->waivers = includes->waivers;
    if (includes->file.scanner) {
        includes->open[includes->depth++] = includes->file;
    } else {
        includes->total_bytes = source->size;
    }
    includes->file =
        (OpenFile){os_file_info(path), scanner_open(includes->run->arena, source), language, 0};
    return true;
}

bool includes_leave(Includes *includes) {
    scanner_close(includes->file.scanner);
    if (includes->depth == 0) {
        return false;
    }
    includes->file = includes->open[--includes->depth];
    return true;
}

static const char *find_include(const Includes *includes, const char *name, Span span) {
    Run *run = includes->run;
    const StringList *folders = &includes->settings->include_folders;
    const char *path = file_find(run, path_folder(run->arena, span.source->path), name);
    for (size_t i = 0; !path && i < folders->count; i++) {
        path = file_find(run, folders->items[i], name);
    }
    return path;
}

/* A script may read its own header, so it is `is_entered` only by an ordinary #include. */
static bool may_include(Includes *includes, const char *path, Span span, bool is_entered) {
    Diag *diag = includes->run->diag;
    FileInfo info = os_file_info(path);
    if (!info.is_regular) {
        diag_report(diag, CHECK_INCLUDE, span, "'%s' is a folder or a device", path);
        diag_cure(diag, "name a text file");
        return false;
    }
    for (size_t i = 0; is_entered && i <= includes->depth; i++) {
        if (same_file(info, i < includes->depth ? includes->open[i].info : includes->file.info)) {
            diag_report(diag, CHECK_INCLUDE, span, "'%s' ends up including itself", path);
            diag_cure(diag, "remove this #include, or move what both need into a third file");
            return false;
        }
    }
    includes->total_bytes += (size_t)MIN(info.size, LIMIT_SCRIPT_BYTES);
    if (includes->depth == LIMIT_INCLUDE_DEPTH) {
        includes_stop(includes, span, "includes inside one another", LIMIT_INCLUDE_DEPTH);
    } else if (includes->total_bytes > LIMIT_INCLUDED_BYTES) {
        includes_stop(includes, span, "bytes in a script and its includes", LIMIT_INCLUDED_BYTES);
    }
    return !includes->has_stopped;
}

static Language language_of_include(const char *path, Language includer) {
    Dialect dialect = dialect_of_path(path);
    if (includer == LANGUAGE_RECIPE || dialect == DIALECT_UNKNOWN) {
        return includer;
    }
    return dialect == DIALECT_GOOC ? LANGUAGE_GOOC : LANGUAGE_SPR;
}

/* A header is worked out from the script that it would be made of. */
static void enter_missing(Includes *includes, const Token *name, size_t open_conditionals) {
    Run *run = includes->run;
    const ScriptSettings *settings = includes->settings;
    if (!path_has_extension(name->text, ".gooh")) {
        diag_report(run->diag, CHECK_INCLUDE, name->span, "cannot find '%s'", name->text);
        diag_cure(run->diag, "the name is relative to this file; -I DIR adds a folder to look in");
        return;
    }
    const char *script_name = path_with_extension(run->arena, name->text, ".gooc");
    const char *script = find_include(includes, script_name, name->span);
    if (!script) {
        diag_report_as(run->diag, SEVERITY_NOTE, CHECK_INCLUDE, name->span,
                       settings->reads_code
                           ? "'%s' is missing and skipped, and there is no '%s' to make it from"
                           : "'%s' is missing and skipped; gooc's headers hold no animations",
                       name->text, script_name);
    } else if (settings->reads_code && settings->make_header &&
               may_include(includes, script, name->span, false) &&
               includes_begin(includes, path_with_extension(run->arena, script, ".gooh"),
                              settings->make_header(run, settings, script), LANGUAGE_GOOC)) {
        includes->file.outer_conditionals = open_conditionals;
    }
}

void includes_enter(Includes *includes, const Token *name, size_t open_conditionals) {
    if (++includes->include_count > LIMIT_INCLUDES) {
        includes_stop(includes, name->span, "includes", LIMIT_INCLUDES);
        return;
    }
    const char *path = find_include(includes, name->text, name->span);
    Bytes text;
    if (!path) {
        enter_missing(includes, name, open_conditionals);
    } else if (may_include(includes, path, name->span, true) &&
               file_read_script(includes->run, path, name->span, &text) &&
               includes_begin(includes, path, text,
                              language_of_include(path, includes->file.language))) {
        includes->file.outer_conditionals = open_conditionals;
    }
}
