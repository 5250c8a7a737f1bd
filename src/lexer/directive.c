#include "lexer/directive.h"

#include "base/text.h"

enum {
    LANGUAGE_SCRIPTS = LANGUAGE_SPR | LANGUAGE_GOOC,
    LANGUAGE_ALL = LANGUAGE_SCRIPTS | LANGUAGE_RECIPE,
};

#define DIRECTIVE_ROW(id, name, role, languages, names, operands)                                  \
    [DIRECTIVE_##id] = {name, ROLE_##role, LANGUAGE_##languages, names, operands},

static const DirectiveInfo directives[] = {
    [DIRECTIVE_CODE] = {"", ROLE_CODE, LANGUAGE_GOOC, 0, ""},
    [DIRECTIVE_EVENT] = {"", ROLE_PLAIN, LANGUAGE_EVENTS, ANY_NAMES,
                         "TICK set ACTION, TICK start ACTION or TICK INPUT = N"},
    [DIRECTIVE_UNKNOWN] = {"", ROLE_PLAIN, 0, ANY_NAMES, ""},
    DIRECTIVE_TABLE(DIRECTIVE_ROW)};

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
