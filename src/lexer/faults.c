#include "lexer/faults.h"

#include "base/text.h"
#include "lexer/code_words.h"

#include <ctype.h>
#include <string.h>

char *span_text(Arena *arena, Span span) {
    enum { LONGEST = 60 };
    return arena_printf(arena, "%.*s%s", (int)MIN(span.length, LONGEST),
                        span.source->text + span.offset, span.length > LONGEST ? "..." : "");
}

static const char *cure_for_character(uint32_t c) {
    if (c == ',' || c == ';') {
        return "separate operands with spaces alone; a comment starts with //";
    }
    if (c == '#') {
        return "a directive's name follows # with no space; a comment starts with //";
    }
    if (c == '\'' || (c >= 0x2018 && c <= 0x201F) || (c >= 0x91 && c <= 0x94)) {
        return "strings take straight double quotes (\")";
    }
    if (c == 0x2212 || (c >= 0x2010 && c <= 0x2015) || c == 0x96) {
        return "this dash only looks like a minus sign; type -";
    }
    if (c >= 0xFF01 && c <= 0xFF5E) {
        return "this is a full-width character; type it again with the input method off";
    }
    return "remove it; names hold only letters A to Z, digits and _";
}

/* The first dot or slash of art/coin.png or ../coin.png, but not that of .5 or 4 / 2. */
static bool is_in_unquoted_path(Span span) {
    const char *at = span.source->text + span.offset;
    if (*at != '.' && *at != '/' && *at != '\\') {
        return false;
    }
    return isalpha((unsigned char)at[1]) || at[1] == '.' || at[1] == '/' || at[1] == '\\';
}

void report_arithmetic(Diag *diag, Span span) {
    diag_report(diag, CHECK_SYNTAX, span, "'%s' cannot stand here: numbers are not calculated",
                span_text(diag->arena, span));
    diag_cure(diag, "write the result as one number");
}

void cure_if_colour(Diag *diag, const char *text) {
    if (strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6) {
        diag_cure(diag, "a colour starts with 0x: write 0x%s", text);
    }
}

static void report_bad_name(Diag *diag, Span span, char *text) {
    diag_report(diag, CHECK_SYNTAX, span, "'%s' is no name: a name cannot hold a hyphen", text);
    for (char *hyphen = text; (hyphen = strchr(hyphen, '-'));) {
        *hyphen = '_';
    }
    diag_cure(diag, "use _ for the hyphen, as in %s", text);
}

static void report_bad_character(Diag *diag, Span span, const char *text) {
    uint32_t c;
    if (strchr("+-*/%()", *text) && !is_in_unquoted_path(span)) {
        report_arithmetic(diag, span);
        return;
    }
    if (utf8_decode(text, span.length, &c) && c >= 0x80) {
        diag_report(diag, CHECK_SYNTAX, span, "unexpected character '%s' (U+%04X)", text,
                    (unsigned)c);
    } else {
        diag_report(diag, CHECK_SYNTAX, span, "unexpected character '%s'", text);
    }
    diag_cure(diag, "%s",
              is_in_unquoted_path(span) ? "if this is a file's name, put it in double quotes"
                                        : cure_for_character(c));
}

static void report_bad_number(Diag *diag, Span span, const char *text) {
    static const char DIGITS[] = "0123456789";
    diag_report(diag, CHECK_SYNTAX, span, "'%s' is not a whole number", text);
    const char *cross = text + strspn(text, DIGITS);
    if ((*cross == 'x' || *cross == 'X') && cross[1] && !cross[1 + strspn(cross + 1, DIGITS)]) {
        diag_cure(diag, "a size is two numbers: write %.*s %s", (int)(cross - text), text,
                  cross + 1);
    } else {
        diag_cure(diag,
                  "write it in decimal, as 0x1F or as 0b101; a name cannot start with a digit");
        cure_if_colour(diag, text);
    }
}

void report_bad_token(Diag *diag, const Token *token) {
    Span span = token->span;
    char *text = span_text(diag->arena, span);
    switch (token->kind) {
    case TOKEN_BAD_NAME:
        report_bad_name(diag, span, text);
        break;
    case TOKEN_BAD_COLOUR:
        diag_report(diag, CHECK_SYNTAX, span, "'%s' is no colour: # starts a directive", text);
        cure_if_colour(diag, text + 1);
        break;
    case TOKEN_BAD_NUMBER:
        report_bad_number(diag, span, text);
        break;
    case TOKEN_BAD_EID:
        diag_report(diag, CHECK_SYNTAX, span, "'%s' is not an entry's name", text);
        diag_cure(diag, "write exactly five of 0-9, a-z, A-Z, _ and ! in brackets, as in [CoinT]");
        break;
    case TOKEN_OPEN_STRING:
        diag_report(diag, CHECK_SYNTAX, span, "this string does not end on its line");
        diag_cure(diag, "close it with \"; a backslash just before that is written \\\\");
        break;
    case TOKEN_OPEN_COMMENT:
        diag_report(diag, CHECK_SYNTAX, span, "this comment never ends");
        diag_cure(diag, "close it with */");
        break;
    default:
        report_bad_character(diag, span, text);
    }
}

void report_foreign_directive(Diag *diag, Directive directive, Language language, Span span) {
    const char *text = span_text(diag->arena, span);
    unsigned languages = directive_info(directive)->languages;
    if (directive == DIRECTIVE_UNKNOWN) {
        Directive meant = directive_suggest(text + 1, language);
        diag_report(diag, CHECK_UNKNOWN_DIRECTIVE, span, "there is no directive '%s'", text);
        if (meant == DIRECTIVE_UNKNOWN) {
            diag_cure(diag,
                      "the language reference lists the directives; a comment starts with //");
        } else {
            diag_cure(diag, "did you mean '#%s'?", directive_info(meant)->name);
        }
    } else if (language == LANGUAGE_RECIPE) {
        diag_report(diag, CHECK_UNKNOWN_DIRECTIVE, span, "'%s' cannot stand in a recipe", text);
        diag_cure(diag, "move it to a script, and name that with #script");
    } else if (languages == LANGUAGE_GOOC) {
        diag_report(diag, CHECK_SYNTAX, span, "'%s' is object code, which .spr does not have",
                    text);
        diag_cure(diag, "keep code in a .gooc file, or pass --dialect gooc");
    } else {
        const char *home = languages == LANGUAGE_RECIPE ? ".level recipe" : ".spr script";
        diag_report(diag, CHECK_UNKNOWN_DIRECTIVE, span, "'%s' only exists in a %s", text, home);
        diag_cure(diag, "move this line to a %s", home);
    }
}

void cure_with_usage(Diag *diag, Directive directive, Language language) {
    const DirectiveInfo *info = directive_info(directive);
    const char *texture = !directive_is_frame(directive) ? ""
                          : language == LANGUAGE_GOOC
                              ? " rgb color-mode blend-mode clut-x clut-y tex-x tex-y tex-w tex-h"
                              : " rgb color-mode blend-mode tex-x tex-y clut-x clut-y tex-w tex-h";
    diag_cure(diag, "write %s%s%s%s", *info->name ? "#" : "", info->name, texture, info->operands);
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
