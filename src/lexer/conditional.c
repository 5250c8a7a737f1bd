#include "lexer/conditional.h"

#include "lexer/directive.h"

#include <string.h>

/* The operand's kind tells the subject: a region's string, a game's number or level characters. */
static bool matches(Conditionals *all, const Token *operand) {
    const ScriptSettings *settings = all->settings;
    if (operand->kind == TOKEN_NUMBER) {
        all->game_assumed_at = all->game_assumed_at.source ? all->game_assumed_at : operand->span;
        return operand->number == settings_game(settings);
    }
    const char *text = operand->text;
    if (operand->kind == TOKEN_STRING) {
        if (strcmp(text, "ntsc-u") != 0 && strcmp(text, "ntsc-j") != 0 &&
            strcmp(text, "pal") != 0) {
            *ARRAY_PUSH(all->diag->arena, &all->unknown_regions) = operand->span;
        }
        return strcmp(text, settings->region ? settings->region : "ntsc-u") == 0;
    }
    if (strchr(text, '-')) {
        diag_report(all->diag, CHECK_SYNTAX, operand->span, "'-' is no level character");
        diag_cure(all->diag, "there are no ranges; list each character, as in #iflev 9ab");
    }
    return strchr(text, settings->level ? settings->level : '0');
}

static void enter_branch(Conditional *open, const char *name, bool holds) {
    bool tests_level = strstr(name, "lev") != NULL;
    open->is_skipped = !holds || open->is_settled;
    open->is_settled |= holds;
    open->is_ruled_out = open->rules_out_rest || (!tests_level && !holds);
    open->rules_out_rest |= !tests_level && holds;
}

bool conditionals_obey(Conditionals *all, const Token *directive, const Token *operand,
                       size_t outer) {
    const char *name = directive_info((Directive)directive->number)->name;
    bool is_else = directive->number == DIRECTIVE_ELSE;
    bool holds = is_else || (operand && matches(all, operand) != (strstr(name, "ifn") != NULL));
    Conditional *open = &all->open[all->depth];
    if (*name == 'i') {
        if (all->depth == LIMIT_CONDITIONAL_DEPTH) {
            return false;
        }
        all->depth++;
        open[1] = (Conditional){.span = directive->span,
                                .is_settled = open->is_skipped,
                                .rules_out_rest = open->is_ruled_out};
        enter_branch(open + 1, name, holds);
    } else if (all->depth == outer) {
        diag_report(all->diag, CHECK_SYNTAX, directive->span,
                    "#%s has no open conditional in this file", name);
        diag_cure(all->diag, "remove it, or add the #ifreg, #ifver or #iflev that it belongs to");
    } else if (directive->number == DIRECTIVE_ENDIF) {
        all->depth--;
    } else {
        if (open->has_else) {
            diag_report(all->diag, CHECK_SYNTAX, directive->span, "#%s comes after #else", name);
            diag_cure(all->diag, "#else is the last branch; an #endif may be missing above");
            diag_note(all->diag, open->span, "the conditional starts here");
        }
        enter_branch(open, name, holds);
        open->has_else |= is_else;
    }
    return true;
}

static void report_unclosed(Diag *diag, Severity severity, Span span) {
    diag_report_as(diag, severity, CHECK_UNCLOSED_IF, span, "this conditional has no #endif");
    diag_cure(diag, "add #endif; without it the branch runs to the file's end");
}

void conditionals_end_file(Conditionals *all, size_t outer, bool is_gooc) {
    for (; all->depth > outer; all->depth--) {
        if (is_gooc) {
            *ARRAY_PUSH(all->diag->arena, &all->unclosed) = all->open[all->depth].span;
        } else {
            report_unclosed(all->diag, SEVERITY_ERROR, all->open[all->depth].span);
        }
    }
}

void conditionals_end_script(const Conditionals *all) {
    for (size_t i = 0; i < all->unknown_regions.count; i++) {
        diag_report(all->diag, CHECK_UNKNOWN_REGION, all->unknown_regions.items[i],
                    "no build has this region, so it never matches");
        diag_cure(all->diag, "the regions are \"ntsc-u\", \"ntsc-j\" and \"pal\"");
    }
    for (size_t i = 0; i < all->unclosed.count; i++) {
        report_unclosed(all->diag, SEVERITY_WARNING, all->unclosed.items[i]);
    }
}
