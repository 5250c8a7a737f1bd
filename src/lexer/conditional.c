/* #if..., #elif..., #else and #endif. */
#include "lexer/faults.h"
#include "lexer/preprocess.h"

static bool region_matches(Stream *stream, const Token *operand) {
    const char *region = stream->settings->region;
    if (strcmp(operand->text, "ntsc-u") != 0 && strcmp(operand->text, "ntsc-j") != 0 &&
        strcmp(operand->text, "pal") != 0) {
        diag_report(stream->run->diag, CHECK_UNKNOWN_REGION, stream_span(stream, operand),
                    "no build has this region, so it never matches");
        diag_cure(stream->run->diag, "the regions are \"ntsc-u\", \"ntsc-j\" and \"pal\"");
    }
    return strcmp(operand->text, region ? region : "ntsc-u") == 0;
}

static bool game_matches(Stream *stream, const Token *operand) {
    if (!stream->game_assumed_at.source) {
        stream->game_assumed_at = stream_span(stream, operand);
    }
    return operand->number == settings_game(stream->settings);
}

static bool level_matches(Stream *stream, const Token *operand) {
    if (strchr(operand->text, '-')) {
        diag_report(stream->run->diag, CHECK_SYNTAX, stream_span(stream, operand),
                    "'-' is no level character");
        diag_cure(stream->run->diag, "there are no ranges; list each character, as in #iflev 9ab");
    }
    return strchr(operand->text, stream->settings->level ? stream->settings->level : '0');
}

/* The name says it all: an optional "el", "if", an optional "n", and the subject. */
static bool condition_holds(Stream *stream, const Token *directive) {
    const char *subject = strstr(directive_info((Directive)directive->number)->name, "if") + 2;
    bool is_negated = *subject == 'n';
    subject += is_negated;
    TokenKind kind = *subject == 'r' ? TOKEN_STRING : *subject == 'v' ? TOKEN_NUMBER : TOKEN_NAME;
    Token operand;
    if (!take_operand(stream, directive, kind, &operand)) {
        return false;
    }
    bool matches = kind == TOKEN_STRING   ? region_matches(stream, &operand)
                   : kind == TOKEN_NUMBER ? game_matches(stream, &operand)
                                          : level_matches(stream, &operand);
    return matches != is_negated;
}

static void enter_branch(Conditional *open, const char *name, bool holds) {
    bool tests_level = strstr(name, "lev") != NULL;
    open->is_active = holds && !open->is_settled;
    open->is_settled |= holds;
    open->is_ruled_out = open->rules_out_rest || (!tests_level && !holds);
    open->rules_out_rest |= !tests_level && holds;
}

static void open_conditional(Stream *stream, const Token *directive, const char *name) {
    Span span = stream_span(stream, directive);
    size_t depth = stream->conditional_count;
    if (depth == LIMIT_CONDITIONAL_DEPTH) {
        stop_at_limit(stream, span, "conditionals inside one another", LIMIT_CONDITIONAL_DEPTH);
        return;
    }
    Conditional *open = &stream->conditionals[depth];
    *open = (Conditional){.span = span,
                          .is_settled = !stream_is_active(stream),
                          .rules_out_rest = depth && open[-1].is_ruled_out};
    enter_branch(open, name, condition_holds(stream, directive));
    stream->is_conditional = true;
    stream->conditional_count++;
}

void obey_conditional(Stream *stream, const Token *directive) {
    Diag *diag = stream->run->diag;
    const char *name = directive_info((Directive)directive->number)->name;
    if (name[0] == 'i') {
        open_conditional(stream, directive, name);
        return;
    }
    bool is_else = directive->number == DIRECTIVE_ELSE;
    bool is_end = directive->number == DIRECTIVE_ENDIF;
    bool holds = is_else || is_end || condition_holds(stream, directive);
    if (stream->conditional_count == stream_file(stream)->outer_conditionals) {
        diag_report(diag, CHECK_SYNTAX, stream_span(stream, directive),
                    "#%s has no open conditional in this file", name);
        diag_cure(diag, "remove it, or add the #ifreg, #ifver or #iflev that it belongs to");
        return;
    }
    Conditional *open = &stream->conditionals[stream->conditional_count - 1];
    if (is_end) {
        stream->conditional_count--;
        return;
    }
    if (open->has_else) {
        diag_report(diag, CHECK_SYNTAX, stream_span(stream, directive), "#%s comes after #else",
                    name);
        diag_cure(diag, "#else is the last branch; an #endif may be missing above");
        diag_note(diag, open->span, "the conditional starts here");
    }
    enter_branch(open, name, holds);
    open->has_else |= is_else;
}

void close_conditionals(Stream *stream) {
    const OpenFile *file = stream_file(stream);
    while (stream->conditional_count > file->outer_conditionals) {
        const Conditional *open = &stream->conditionals[--stream->conditional_count];
        diag_report_as(stream->run->diag,
                       file->language == LANGUAGE_GOOC ? SEVERITY_WARNING : SEVERITY_ERROR,
                       CHECK_UNCLOSED_IF, open->span, "this conditional has no #endif");
        diag_cure(stream->run->diag, "add #endif; without it the branch runs to the file's end");
    }
}
