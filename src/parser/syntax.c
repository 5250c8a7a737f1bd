#include "parser/syntax.h"

#include "diag/encoding.h"
#include "io/file.h"
#include "lexer/mistaken.h"
#include "parser/grammar.h"

Syntax parse_bytes(Run *run, ScriptSettings *settings, const char *path, Bytes content,
                   Language language) {
    if (report_mistaken_file(run->diag, path, content)) {
        return (Syntax){0};
    }
    const Source *source = source_decode(run->diag, path, content);
    Builder builder = {0};
    if (source) {
        stream_open(&builder.stream, run, settings, source, language);
        /* The result says nothing after a recovery; the count of errors decides. */
        (void)grammar_parse(&builder);
        stream_close(&builder.stream);
    }
    /* What was read before a limit would only draw follow-up errors. */
    if (builder.stream.has_stopped) {
        return (Syntax){0};
    }
    builder.syntax.is_conditional = builder.stream.is_conditional;
    builder.syntax.skipped_for_level = builder.stream.skipped_for_level;
    return builder.syntax;
}

Syntax parse_file(Run *run, ScriptSettings *settings, const char *path, Language language) {
    Bytes content;
    if (!file_read(run, path, LIMIT_SCRIPT_BYTES, (Span){0}, &content)) {
        return (Syntax){0};
    }
    return parse_bytes(run, settings, path, content, language);
}

Span statement_span(const Statement *statement) {
    size_t count = statement->operand_count;
    return count ? span_join(statement->span,
                             operand_span(statement, &statement->operands[count - 1]))
                 : statement->span;
}
