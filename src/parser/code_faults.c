#include "parser/code_faults.h"

#include "base/text.h"
#include "lexer/faults.h"

#define WORD(id, text) text,
static const char *const texts[] = {CODE_WORDS(WORD)};

static const char *describe_expected(Arena *arena, const bool *is_expected) {
    if (is_expected[WORD_AMOUNT]) {
        return "a value";
    }
    if (is_expected[WORD_BREAK]) {
        return is_expected[WORD_DO]
                   ? (is_expected[WORD_CLOSE] ? "a statement or ')'" : "a statement or '}'")
                   : "'{'";
    }
    if (is_expected[WORD_MARK_TRANSARGS]) {
        return "code, trans, event, stateflag, statusc or '}'";
    }
    if (is_expected[WORD_INLINE]) {
        return "var, expr, array, sub, state or event";
    }
    /* After a value any operator may follow, but that is seldom what was left out. */
    bool follows_value = is_expected[WORD_PLUS] && is_expected[WORD_TIMES];
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        bool is_operator = i >= WORD_PLUS || i == WORD_QUESTION;
        if (is_expected[i] && !(follows_value && is_operator) && i != WORD_ONCE &&
            i != WORD_NOFIRST && i != WORD_MARK_MIPS && i != WORD_MARK_ARGS && i != WORD_UPDATE) {
            buffer_printf(&list, i <= WORD_NAME ? "%s%s" : "%s'%s'", list.size ? " or " : "",
                          texts[i]);
        }
    }
    return buffer_text(&list);
}

static void cure_in_code(Parser *parser, const bool *is_expected) {
    Diag *diag = parser->diag;
    const Token *token = &parser->token;
    bool is_word = token->kind == TOKEN_CODE;
    Suggestion suggestion = {.word = is_word ? span_text(diag->arena, token->span) : ""};
    for (size_t i = WORD_SUB; i <= WORD_ACCEVIF && is_word && token->number == WORD_NAME; i++) {
        if (is_expected[i]) {
            suggestion_offer(&suggestion, texts[i]);
        }
    }
    if (suggestion.best) {
        diag_cure(diag, "did you mean '%s'?", suggestion.best);
    } else if (parser->open_braces > 0 &&
               (token_ends_statement(token) || code_starts_declaration(token, 1))) {
        diag_cure(diag, "a '}' is missing before this");
    } else if (is_word && token->number == WORD_AMOUNT && is_expected[WORD_PLAIN]) {
        diag_cure(diag, "only a whole number without a unit can stand here");
    } else if (is_word && token->number == WORD_ASSIGN && is_expected[WORD_EQUAL]) {
        diag_cure(diag, "write == to compare");
    } else if (is_word && token->number >= WORD_SUB && token->number <= WORD_ACCEVIF &&
               is_expected[WORD_NAME] && !is_expected[WORD_NIL]) {
        diag_cure(diag, "'%s' is a keyword; choose another name", suggestion.word);
    } else if (is_expected[WORD_BREAK] ? !is_expected[WORD_DO]
                                       : is_expected[WORD_SEMICOLON] && !is_expected[WORD_COMMA]) {
        diag_cure(diag, "a body is { statements }, or one simple statement and a ';'");
    } else if (is_expected[WORD_INLINE]) {
        diag_cure(diag,
                  "statements stand only in a sub or a state's block; check the braces above");
    } else if (parser->statement->directive != DIRECTIVE_CODE) {
        cure_with_usage(diag, parser->statement->directive, LANGUAGE_GOOC);
    } else {
        diag_cure(diag, "check this line and the end of the one before it");
    }
}

void refuse_in_code(Parser *parser, const bool *is_expected) {
    Diag *diag = parser->diag;
    const Token *token = &parser->token;
    if (parser->is_recovering || parser->input.includes.has_stopped) {
        parser_recover(parser);
        return;
    }
    const char *expected = describe_expected(diag->arena, is_expected);
    expected = *expected ? expected : "the characters of levels";
    if (token->kind == TOKEN_END_OF_FILE || token->kind == TOKEN_BOUNDARY) {
        Span last = parser->previous;
        diag_report(diag, CHECK_SYNTAX, (Span){last.source, last.offset + last.length, 0},
                    "expected %s, but the code ends", expected);
    } else {
        diag_report(diag, CHECK_SYNTAX, token->span, "expected %s, not '%s'", expected,
                    span_text(diag->arena, token->span));
    }
    cure_in_code(parser, is_expected);
    parser_recover(parser);
}

void report_bad_code_token(Diag *diag, const Token *token) {
    const char *text = span_text(diag->arena, token->span);
    if (token->kind == TOKEN_BAD_NUMBER) {
        diag_report(diag, CHECK_SYNTAX, token->span, "'%s' is not a number", text);
        diag_cure(diag, "write 12, 0x0C or 1.5; the units are m, s, S, V, deg, hz and G");
    } else if (*text == '"' || *text == '.') {
        diag_report(diag, CHECK_SYNTAX, token->span, "%s cannot stand in code",
                    *text == '.' ? "a dot" : "a string");
        diag_cure(diag, "%s",
                  *text == '.' ? "another object's field is written parent->x"
                               : "define it with #text, and show it with playtext");
    } else {
        report_bad_token(diag, token);
    }
}

bool code_starts_declaration(const Token *token, size_t open_braces) {
    const char *at = token->span.source->text + token->span.offset;
    bool starts_line = token->span.offset == 0 || at[-1] == '\n';
    switch (token->kind == TOKEN_CODE ? token->number : WORD_NAME) {
    case WORD_EXPR:
    case WORD_ARRAY:
    case WORD_INLINE:
        return true;
    case WORD_SUB:
    case WORD_STATE:
        return starts_line;
    case WORD_VAR:
    case WORD_EVENT:
        return starts_line && open_braces == 0;
    default:
        return false;
    }
}
