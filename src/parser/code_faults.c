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

/* The usual slips, by what is found and what should be; NULL for any other. */
static const char *usual_cure(const Parser *parser, const bool *is_expected) {
    const Token *token = &parser->token;
    int64_t found = token->kind == TOKEN_CODE ? token->number : -1;
    bool is_in_body = parser->open_braces > 0;
    if (is_in_body && (token_ends_statement(token) || code_starts_declaration(token, 1))) {
        return "a '}' is missing before this";
    }
    if (is_expected[WORD_AMOUNT]) {
        return found == WORD_OPEN_INDEX
                   ? "an entry's name has exactly five characters, as in [CoinT]"
               : found == WORD_VAR
                   ? "a counting loop is `do (var i = 0) { } while ({ i += 1.0 }; i < n)`"
                   : "write a number, a name or an expression here";
    }
    if (is_expected[WORD_UPDATE]) {
        return "a statement is a call or an assignment, such as `x += 1.0`";
    }
    if (is_expected[WORD_INLINE]) {
        return "statements stand only in a sub or a state's block; check the braces above";
    }
    if (is_expected[WORD_BREAK] ? !is_expected[WORD_DO]
                                : is_expected[WORD_SEMICOLON] && !is_expected[WORD_COMMA]) {
        return "a body is { statements }, or one simple statement and a ';'";
    }
    if (is_expected[WORD_PLAIN]) {
        return "only a whole number without a unit can stand here";
    }
    if (found == WORD_ASSIGN && is_expected[WORD_CLOSE]) {
        return "write == to compare";
    }
    if (found >= WORD_SUB && found <= WORD_ACCEVIF && is_expected[WORD_NAME] &&
        !is_expected[WORD_CLOSE_BRACE]) {
        return "this is a keyword; choose another name";
    }
    if (is_expected[WORD_OPEN] && found == WORD_OPEN_BRACE) {
        return "round brackets come before the body, even if they are empty";
    }
    if (is_expected[WORD_OPEN_BRACE] && parser->open_braces == 1) {
        return "a state holds code () { }, trans { }, event (e, args) { }, and stateflag and "
               "statusc with a plain number";
    }
    return NULL;
}

static bool is_on_line_of(Span earlier, Span span) {
    return span.source == earlier.source && span.offset >= earlier.offset &&
           !memchr(span.source->text + earlier.offset, '\n', span.offset - earlier.offset);
}

static void cure_in_code(Parser *parser, const bool *is_expected) {
    Diag *diag = parser->diag;
    const Token *token = &parser->token;
    bool is_name = token->kind == TOKEN_CODE && token->number == WORD_NAME;
    Suggestion suggestion = {.word = is_name ? span_text(diag->arena, token->span) : ""};
    for (size_t i = WORD_SUB; i <= WORD_ACCEVIF && is_name; i++) {
        if (is_expected[i]) {
            suggestion_offer(&suggestion, texts[i]);
        }
    }
    Directive directive = parser->statement->directive;
    const char *cure = usual_cure(parser, is_expected);
    if (suggestion.best) {
        diag_cure(diag, "did you mean '%s'?", suggestion.best);
    } else if (is_name && is_expected[WORD_INLINE] &&
               directive_info(directive_find(suggestion.word))->languages & LANGUAGE_GOOC) {
        diag_cure(diag, "write #%s", suggestion.word);
    } else if (directive != DIRECTIVE_CODE &&
               is_on_line_of(parser->statement->word, parser->previous)) {
        cure_with_usage(diag, directive, LANGUAGE_GOOC);
    } else {
        diag_cure(diag, "%s", cure ? cure : "check this line and the end of the one before it");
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
