/* The tokens that the grammar sees: includes followed, conditionals applied, object code skipped,
 * and each statement closed by TOKEN_END_OF_STATEMENT. */
#ifndef CRASHSPR_LEXER_STREAM_H
#define CRASHSPR_LEXER_STREAM_H

#include "base/bytes.h"
#include "base/limits.h"
#include "io/run.h"
#include "lexer/directive.h"
#include "lexer/scanner.h"
#include "lexer/settings.h"

typedef struct {
    const Source *source;
    FileInfo info;
    Scanner *scanner;
    Language language;
    /* How many conditionals were open when the file began. */
    size_t outer_conditionals;
} OpenFile;

typedef struct {
    Span span;
    bool is_active;
    /* A branch was taken, or the whole conditional lies in a skipped block. */
    bool is_settled;
    bool has_else;
    /* The region or the game rules this branch out, or all later ones, whatever the level. */
    bool is_ruled_out;
    bool rules_out_rest;
} Conditional;

typedef struct {
    Run *run;
    /* #game writes its choice here. */
    ScriptSettings *settings;
    /* Something was read as the default game, so #game comes too late to change it. */
    Span game_assumed_at;
    bool is_conditional;
    SpanList skipped_for_level;

    OpenFile files[LIMIT_INCLUDE_DEPTH + 1];
    size_t depth;
    size_t include_count;
    size_t total_bytes;
    Conditional conditionals[LIMIT_CONDITIONAL_DEPTH];
    size_t conditional_count;

    /* The statement being read. */
    bool in_statement;
    Directive directive;
    unsigned names_left;
    /* In object code, or after a directive that was refused. */
    bool is_skipping;
    /* A token that was read too early, because it ended the statement before it. */
    bool has_held_token;
    Token held_token;
    /* Past a limit nothing more is read. */
    bool has_stopped;
} Stream;

void stream_open(Stream *stream, Run *run, ScriptSettings *settings, const Source *source,
                 Language language);
void stream_next(Stream *stream, Token *token);
/* After a syntax error: drops the rest of the line, and makes sure that
 * TOKEN_END_OF_STATEMENT comes before the next statement. */
void stream_skip_statement(Stream *stream);
/* Drops the statement just begun, and goes on from that offset in the same file. */
void stream_resume_at(Stream *stream, uint32_t offset);
void stream_close(Stream *stream);

/* The file that the latest token came from. */
static inline OpenFile *stream_file(Stream *stream) {
    return &stream->files[stream->depth];
}

static inline Span stream_span(Stream *stream, const Token *token) {
    return (Span){stream_file(stream)->source, token->offset, token->length};
}

#endif
