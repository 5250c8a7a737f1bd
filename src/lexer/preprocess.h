/* The directives that the stream obeys itself: conditionals, #include, #game and #allow. */
#ifndef CRASHSPR_LEXER_PREPROCESS_H
#define CRASHSPR_LEXER_PREPROCESS_H

#include "lexer/stream.h"

/* Reads the directive's operands and obeys it. */
void obey_conditional(Stream *stream, const Token *directive);
void obey_setting(Stream *stream, const Token *directive);

/* Reports the conditionals that the current file has left open, and drops them. */
void close_conditionals(Stream *stream);

/* Reads the one operand of such a directive. Returns false after reporting anything else. */
bool take_operand(Stream *stream, const Token *directive, TokenKind kind, Token *operand);

/* Reports `limit` and ends the stream. */
void stop_at_limit(Stream *stream, Span span, const char *what, size_t limit);

static inline bool stream_is_active(const Stream *stream) {
    size_t count = stream->conditional_count;
    return count == 0 || stream->conditionals[count - 1].is_active;
}

#endif
