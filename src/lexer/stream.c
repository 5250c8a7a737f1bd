#include "lexer/stream.h"

#include "lexer/faults.h"
#include "lexer/preprocess.h"

void stream_open(Stream *stream, Run *run, ScriptSettings *settings, const Source *source,
                 Language language) {
    *stream = (Stream){.run = run, .settings = settings, .total_bytes = source->size};
    stream->files[0] = (OpenFile){source, os_file_info(source->path),
                                  scanner_open(run->arena, source), language, 0};
}

void stream_close(Stream *stream) {
    for (size_t i = 0; i <= stream->depth; i++) {
        scanner_close(stream->files[i].scanner);
    }
}

void stop_at_limit(Stream *stream, Span span, const char *what, size_t limit) {
    diag_report(stream->run->diag, CHECK_LIMIT, span, "more than %zu %s", limit, what);
    diag_cure(stream->run->diag, "that is the limit; split or simplify the file");
    stream->has_stopped = true;
}

static void skip_line(Stream *stream) {
    Token rest;
    scanner_next(stream_file(stream)->scanner, SCAN_REST_OF_LINE, &rest);
    if (rest.kind == TOKEN_OPEN_COMMENT) {
        report_bad_token(stream->run->diag, rest.kind, stream_span(stream, &rest));
    }
}

void stream_skip_statement(Stream *stream) {
    stream->in_statement = true;
    stream->names_left = 0;
    skip_line(stream);
}

void stream_resume_at(Stream *stream, uint32_t offset) {
    stream->in_statement = false;
    scanner_seek(stream_file(stream)->scanner, offset);
}

static void hold(Stream *stream, const Token *token) {
    stream->held_token = *token;
    stream->has_held_token = true;
}

bool take_operand(Stream *stream, const Token *directive, TokenKind kind, Token *operand) {
    const OpenFile *file = stream_file(stream);
    Diag *diag = stream->run->diag;
    scanner_next(file->scanner, kind == TOKEN_NAME ? SCAN_WORD : SCAN_TOKENS, operand);
    if (operand->kind == TOKEN_NOTHING) {
        scanner_next(file->scanner, SCAN_TOKENS, operand);
    }
    if (operand->kind == kind) {
        return true;
    }
    if (operand->kind >= TOKEN_BAD_NUMBER) {
        report_bad_token(diag, operand->kind, stream_span(stream, operand));
    } else {
        bool is_missing = operand->kind == TOKEN_DIRECTIVE || operand->kind == TOKEN_END_OF_FILE;
        diag_report(diag, CHECK_SYNTAX, stream_span(stream, is_missing ? directive : operand),
                    "#%s needs %s", directive_info((Directive)directive->number)->name,
                    kind == TOKEN_STRING   ? "a string in double quotes"
                    : kind == TOKEN_NUMBER ? "a number"
                                           : "a word without quotes");
        cure_with_usage(diag, (Directive)directive->number, file->language);
    }
    if (operand->kind == TOKEN_DIRECTIVE) {
        hold(stream, operand);
    } else {
        skip_line(stream);
    }
    return false;
}

static bool starts_line(Stream *stream, const Token *token) {
    const char *text = stream_file(stream)->source->text;
    size_t at = token->offset;
    /* Bytes above ASCII can only be pasted spaces here. */
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t' || text[at - 1] & 0x80)) {
        at--;
    }
    return at == 0 || text[at - 1] == '\n' || text[at - 1] == '/';
}

/* Each of the next functions returns whether `token` is now ready for the grammar. */

static bool end_statement_before(Stream *stream, Token *token) {
    if (!stream->in_statement) {
        return false;
    }
    hold(stream, token);
    stream->in_statement = false;
    token->kind = TOKEN_END_OF_STATEMENT;
    return true;
}

static bool begin_statement(Stream *stream, Directive directive, Token *token) {
    stream->in_statement = true;
    stream->directive = directive;
    stream->names_left = directive_info(directive)->name_count;
    stream->is_skipping = directive == DIRECTIVE_CODE || directive == DIRECTIVE_UNKNOWN;
    token->kind = TOKEN_DIRECTIVE;
    token->number = directive;
    return true;
}

static bool refuse_token(Stream *stream, Token *token) {
    report_bad_token(stream->run->diag, token->kind, stream_span(stream, token));
    stream_skip_statement(stream);
    token->kind = TOKEN_REFUSED;
    return true;
}

/* A misspelt #endif in a skipped block would swallow the rest of the file. */
static bool looks_conditional(Stream *stream, const Token *token) {
    const char *text = span_text(stream->run->arena, stream_span(stream, token));
    return token->number == DIRECTIVE_UNKNOWN &&
           directive_info(directive_suggest(text + 1, LANGUAGE_SPR))->role == ROLE_CONDITIONAL;
}

static bool take_directive(Stream *stream, Token *token) {
    const OpenFile *file = stream_file(stream);
    Directive directive = (Directive)token->number;
    const DirectiveInfo *info = directive_info(directive);
    if (info->role == ROLE_CONDITIONAL) {
        obey_conditional(stream, token);
        return false;
    }
    if (!stream_is_active(stream) && !looks_conditional(stream, token)) {
        if (info->languages == LANGUAGE_RECIPE &&
            !stream->conditionals[stream->conditional_count - 1].is_ruled_out) {
            *ARRAY_PUSH(stream->run->arena, &stream->skipped_for_level) =
                stream_span(stream, token);
        }
        return false;
    }
    if (end_statement_before(stream, token)) {
        return true;
    }
    if (!(info->languages & file->language)) {
        report_foreign_directive(stream->run->diag, directive, file->language,
                                 stream_span(stream, token));
        return begin_statement(stream, DIRECTIVE_UNKNOWN, token);
    }
    if (info->role == ROLE_SETTING) {
        stream->is_skipping = false;
        obey_setting(stream, token);
        return false;
    }
    if (directive == DIRECTIVE_GOOL) {
        /* An entry's name may start with a digit or hold '!'. */
        Token name;
        scanner_next(file->scanner, SCAN_WORD, &name);
        if (name.kind != TOKEN_NOTHING) {
            hold(stream, &name);
        }
    }
    return begin_statement(stream, info->role == ROLE_CODE ? DIRECTIVE_CODE : directive, token);
}

static bool is_code_keyword(const char *word) {
    static const char *const keywords[] = {"var", "expr",   "array", "event",
                                           "sub", "inline", "state"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcmp(word, keywords[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* A name that no directive asked for: object code, a directive without its #, or a stray word
 * that is left for the statement to refuse. */
static bool take_surplus_name(Stream *stream, Token *token) {
    Diag *diag = stream->run->diag;
    Language language = stream_file(stream)->language;
    bool is_keyword = is_code_keyword(token->text);
    bool is_first = !stream->in_statement || starts_line(stream, token);
    bool lacks_hash = is_first && directive_info(directive_find(token->text))->languages & language;
    if (!is_keyword && !lacks_hash && !(is_first && language == LANGUAGE_GOOC)) {
        return true;
    }
    if (end_statement_before(stream, token)) {
        return true;
    }
    if (lacks_hash) {
        diag_report(diag, CHECK_SYNTAX, stream_span(stream, token),
                    "'%s' is no directive as it stands", token->text);
        diag_cure(diag,
                  language == LANGUAGE_SPR && is_keyword
                      ? "write #%s for an animator; object code belongs in a .gooc file"
                      : "write #%s",
                  token->text);
    } else if (language != LANGUAGE_GOOC) {
        diag_report(diag, CHECK_SYNTAX, stream_span(stream, token),
                    "'%s' starts object code, which only .gooc has", token->text);
        diag_cure(diag, "keep code in a .gooc file, or pass --dialect gooc");
    } else {
        return begin_statement(stream, DIRECTIVE_CODE, token);
    }
    return begin_statement(stream, DIRECTIVE_UNKNOWN, token);
}

static bool take_name(Stream *stream, Token *token) {
    if (!stream->in_statement || stream->names_left == 0) {
        return take_surplus_name(stream, token);
    }
    stream->names_left -= stream->names_left != ANY_NAMES;
    if (directive_info(stream->directive)->role == ROLE_ANIMATOR &&
        strcmp(token->text, "when") == 0) {
        token->kind = TOKEN_WHEN;
    }
    return true;
}

static bool take_end_of_file(Stream *stream, Token *token) {
    if (end_statement_before(stream, token) || stream->has_stopped) {
        return true;
    }
    close_conditionals(stream);
    if (stream->depth == 0) {
        return true;
    }
    stream->depth--;
    stream->is_skipping = false;
    return false;
}

static bool take_script_token(Stream *stream, Token *token) {
    switch (token->kind) {
    case TOKEN_DIRECTIVE:
        return take_directive(stream, token);
    case TOKEN_NAME:
        return take_name(stream, token);
    case TOKEN_END_OF_FILE:
        return take_end_of_file(stream, token);
    default:
        return token->kind < TOKEN_BAD_NUMBER || refuse_token(stream, token);
    }
}

/* An events file has no directives: each line is a statement, and # starts a comment. */
static bool take_event_token(Stream *stream, Token *token, bool was_held) {
    const OpenFile *file = stream_file(stream);
    if (token->kind == TOKEN_END_OF_FILE) {
        return take_end_of_file(stream, token);
    }
    if (file->source->text[token->offset] == '#') {
        skip_line(stream);
        return false;
    }
    if (!stream->in_statement) {
        hold(stream, token);
        return begin_statement(stream, DIRECTIVE_EVENT, token);
    }
    if (!was_held && starts_line(stream, token)) {
        return end_statement_before(stream, token);
    }
    return token->kind < TOKEN_BAD_NUMBER || refuse_token(stream, token);
}

void stream_next(Stream *stream, Token *token) {
    for (bool is_ready = false; !is_ready;) {
        const OpenFile *file = stream_file(stream);
        bool was_held = stream->has_held_token;
        stream->has_held_token = false;
        if (stream->has_stopped) {
            token->kind = TOKEN_END_OF_FILE;
        } else if (was_held) {
            *token = stream->held_token;
        } else {
            bool skips = stream->is_skipping || !stream_is_active(stream);
            scanner_next(file->scanner, skips ? SCAN_DIRECTIVES : SCAN_TOKENS, token);
        }
        is_ready = file->language == LANGUAGE_EVENTS ? take_event_token(stream, token, was_held)
                                                     : take_script_token(stream, token);
    }
}
