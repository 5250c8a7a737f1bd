/* #include, #game and #allow. */
#include "base/path.h"
#include "diag/encoding.h"
#include "io/file.h"
#include "lexer/mistaken.h"
#include "lexer/preprocess.h"

static const char *find_include(Stream *stream, const char *name) {
    Arena *arena = stream->run->arena;
    const StringList *folders = &stream->settings->include_folders;
    const char *path =
        path_find(arena, path_folder(arena, stream_file(stream)->source->path), name);
    for (size_t i = 0; !path && i < folders->count; i++) {
        path = path_find(arena, folders->items[i], name);
    }
    return path;
}

static void report_missing_include(Diag *diag, const char *name, Span span) {
    if (path_has_extension(name, ".gooh")) {
        diag_report_as(diag, SEVERITY_NOTE, CHECK_INCLUDE, span,
                       "'%s' is missing and skipped; gooc's headers hold no animations", name);
    } else {
        diag_report(diag, CHECK_INCLUDE, span, "cannot find '%s'", name);
        diag_cure(diag, "the name is relative to this file; -I DIR adds a folder to look in");
    }
}

static bool may_include(Stream *stream, const char *path, FileInfo info, Span span) {
    Diag *diag = stream->run->diag;
    if (!info.is_regular) {
        diag_report(diag, CHECK_INCLUDE, span, "'%s' is a folder or a device", path);
        diag_cure(diag, "name a text file");
        return false;
    }
    for (size_t i = 0; i <= stream->depth; i++) {
        if (same_file(info, stream->files[i].info)) {
            diag_report(diag, CHECK_INCLUDE, span, "'%s' ends up including itself", path);
            diag_cure(diag, "remove this #include, or move what both need into a third file");
            return false;
        }
    }
    stream->total_bytes += (size_t)MIN(info.size, LIMIT_SCRIPT_BYTES);
    if (stream->depth == LIMIT_INCLUDE_DEPTH) {
        stop_at_limit(stream, span, "includes inside one another", LIMIT_INCLUDE_DEPTH);
    } else if (stream->total_bytes > LIMIT_INCLUDED_BYTES) {
        stop_at_limit(stream, span, "bytes in a script and its includes", LIMIT_INCLUDED_BYTES);
    }
    return !stream->has_stopped;
}

static Language language_of_include(const char *path, Language includer) {
    Dialect dialect = dialect_of_path(path);
    if (includer == LANGUAGE_RECIPE || dialect == DIALECT_UNKNOWN) {
        return includer;
    }
    return dialect == DIALECT_GOOC ? LANGUAGE_GOOC : LANGUAGE_SPR;
}

static void obey_include(Stream *stream, const Token *name) {
    Run *run = stream->run;
    Span span = stream_span(stream, name);
    if (++stream->include_count > LIMIT_INCLUDES) {
        stop_at_limit(stream, span, "includes", LIMIT_INCLUDES);
        return;
    }
    const char *path = find_include(stream, name->text);
    if (!path) {
        report_missing_include(run->diag, name->text, span);
        return;
    }
    FileInfo info = os_file_info(path);
    Bytes content;
    if (!may_include(stream, path, info, span) ||
        !file_read(run, path, LIMIT_SCRIPT_BYTES, span, &content) ||
        report_mistaken_file(run->diag, path, content)) {
        return;
    }
    const Source *source = source_decode(run->diag, path, content);
    if (source) {
        Language language = language_of_include(path, stream_file(stream)->language);
        stream->files[++stream->depth] = (OpenFile){source, info, scanner_open(run->arena, source),
                                                    language, stream->conditional_count};
    }
}

static void obey_game(Stream *stream, const Token *number) {
    Diag *diag = stream->run->diag;
    Span span = stream_span(stream, number);
    GameChoice *choice = &stream->settings->game;
    if (number->number < GAME_CRASH1 || number->number > GAME_CRASH3) {
        diag_report(diag, CHECK_RANGE, span, "there is no such game");
        diag_cure(diag, "write #game 1, 2 or 3");
    } else if (choice->game == GAME_UNKNOWN && stream->game_assumed_at.source &&
               number->number != settings_game(stream->settings)) {
        diag_report(diag, CHECK_GAME, span, "#game comes after #ifver has assumed another game");
        diag_cure(diag, "move #game to the top of the script");
        diag_note(diag, stream->game_assumed_at, "the game is tested here");
    } else {
        const char *reason = arena_printf(diag->arena, "#game in %s", path_name(span.source->path));
        game_choose(diag, choice, (Game)number->number, reason, span);
    }
}

static void allow_check(Stream *stream, const Token *name) {
    Diag *diag = stream->run->diag;
    Span span = stream_span(stream, name);
    CheckId check;
    if (!check_find(name->text, &check)) {
        diag_report(diag, CHECK_SYNTAX, span, "there is no check named '%s'", name->text);
        const char *meant = diag->latest ? check_suggest(name->text) : NULL;
        if (meant) {
            diag_cure(diag, "did you mean '%s'?", meant);
        } else {
            diag_cure(diag, "a check's name stands in brackets at the end of its message");
        }
    } else if (check_info(check)->waiver == WAIVE_NEVER) {
        diag_report(diag, CHECK_SYNTAX, span, "'%s' cannot be waived", name->text);
        diag_cure(diag, "only warnings, tex-size, segment, missing-page and layout-change can");
    } else {
        check_set_add(&diag->allowed, check);
    }
}

void obey_setting(Stream *stream, const Token *directive) {
    Token operand;
    if (directive->number == DIRECTIVE_INCLUDE) {
        if (take_operand(stream, directive, TOKEN_STRING, &operand)) {
            obey_include(stream, &operand);
        }
    } else if (directive->number == DIRECTIVE_GAME) {
        if (take_operand(stream, directive, TOKEN_NUMBER, &operand)) {
            obey_game(stream, &operand);
        }
    } else if (take_operand(stream, directive, TOKEN_NAME, &operand)) {
        while (operand.kind == TOKEN_NAME) {
            allow_check(stream, &operand);
            scanner_next(stream_file(stream)->scanner, SCAN_WORD_ON_LINE, &operand);
        }
    }
}
