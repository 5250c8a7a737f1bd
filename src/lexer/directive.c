#include "lexer/directive.h"

#include "base/text.h"

enum {
    LANGUAGE_SCRIPTS = LANGUAGE_SPR | LANGUAGE_GOOC,
    LANGUAGE_ALL = LANGUAGE_SCRIPTS | LANGUAGE_RECIPE,
};

#define ROW(id, name, languages, mode, operands)                                                   \
    {name, LANGUAGE_##languages, SCAN_##mode, operands},
static const DirectiveInfo directives[] = {
    GRAMMAR_DIRECTIVES(ROW) PREPROCESSOR_DIRECTIVES(ROW){"", LANGUAGE_GOOC, SCAN_DIRECTIVES, ""},
    {"", LANGUAGE_EVENTS, SCAN_EVENTS, "TICK set ACTION, TICK start ACTION or TICK INPUT = N"},
    {"", 0, SCAN_DIRECTIVES, ""}};

#define WORD(id, name) name,
static const char *const keywords[] = {KEYWORDS(WORD)};

const DirectiveInfo *directive_info(Directive directive) {
    return &directives[directive];
}

Directive directive_find(const char *name) {
    for (size_t i = 0; i < DIRECTIVE_CODE; i++) {
        if (text_equal_ignoring_case(name, directives[i].name)) {
            return (Directive)i;
        }
    }
    return DIRECTIVE_UNKNOWN;
}

Directive directive_suggest(const char *name, Language language) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < DIRECTIVE_CODE; i++) {
        if (directives[i].languages & language) {
            suggestion_offer(&suggestion, directives[i].name);
        }
    }
    return suggestion.best ? directive_find(suggestion.best) : DIRECTIVE_UNKNOWN;
}

Keyword keyword_find(const char *word) {
    Keyword keyword = 0;
    while (keyword < KEYWORD_NONE && !text_equal_ignoring_case(word, keywords[keyword])) {
        keyword++;
    }
    return keyword;
}

static bool has_word(const char *form, const char *word) {
    for (const char *at = form; (at = strstr(at, word)); at++) {
        if (at > form && strchr(" ([|", at[-1]) && strchr(" )],|", at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

const char *keyword_suggest(const char *word, Directive directive) {
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < KEYWORD_NONE; i++) {
        if (has_word(directives[directive].operands, keywords[i])) {
            suggestion_offer(&suggestion, keywords[i]);
        }
    }
    return suggestion.best;
}

bool word_starts_code(const char *word) {
    static const char *const starts[] = {"var", "expr", "array", "event", "sub", "inline", "state"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (strcmp(word, starts[i]) == 0) {
            return true;
        }
    }
    return false;
}
